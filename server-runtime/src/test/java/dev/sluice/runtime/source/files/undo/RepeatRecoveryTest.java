package dev.sluice.runtime.source.files.undo;

import static dev.sluice.runtime.testkit.FileProject.TYPED;
import static dev.sluice.runtime.testkit.FileProject.csv;
import static dev.sluice.runtime.testkit.FileProject.summary;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.api.RunApi.Phase;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.api.TargetCounts;
import dev.sluice.runtime.testkit.TestRuntime;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class RepeatRecoveryTest {
    private static final int ROWS = 6000;

    /** A lock holds each phase at its target until the runtime has been killed there. */
    @Test
    void aReplacementSurvivesAKillInEachPhase() throws Exception {
        try (TestRuntime runtime = TestRuntime.builder().quickTakeover().start()) {
            var project = new UndoProject(runtime);
            project.define(
                    TYPED,
                    Map.of(
                            "documents",
                            UndoProject.MONGO,
                            "plain",
                            "{connector: pg, table: plain}",
                            "keyed",
                            "{connector: pg, table: keyed, keyFields: [n]}"));
            Receipt wrong = project.files.load(csv(1, ROWS, n -> n % 1000 == 0).replace(".5", ".25"));
            project.repair("""
                    {"transformation_fn": "add_key", "transformation_params": {"key": "$.close", "value": "0.5"}}""");
            List<String> replace =
                    project.replacing(wrong, csv(ROWS / 2 + 1, 10 * ROWS, n -> n % 1000 == 0 && n <= ROWS + 1000));

            try (Connection finishing = project.locking("SELECT FROM $.keyed WHERE n = 1 FOR UPDATE");
                    Connection loading =
                            project.locking("SELECT FROM $.keyed WHERE n = " + (ROWS - 1) + " FOR UPDATE");
                    Connection clearing =
                            project.locking("SELECT FROM $.plain WHERE n = " + (ROWS - 1) + " FOR UPDATE");
                    Connection checking = project.locking("LOCK $.sluice_undo")) {
                Receipt right = project.receiptOf(replace);
                project.when(right, run -> run.phase() == Phase.CHECK && run.bytesRead() > 0);
                runtime.kill();
                checking.rollback();
                runtime.start();
                killWhenBlocked(project, right, Phase.CLEAR, clearing);
                killWhenBlocked(project, right, Phase.LOAD, loading);
                killWhenBlocked(project, right, Phase.FINISH, finishing);

                Receipt done = project.when(right, run -> run.status().hasEnded());
                assertThat(summary(done)).isEqualTo("partial 57000=56999+0+1");
                assertThat(done.open()).isEqualTo(1);
                assertThat(done.targets().values()).containsOnly(new TargetCounts(57_002, 0, 0, Map.of()));
            }
            for (String table : List.of("plain", "keyed")) {
                assertThat(project.sql("""
                        SELECT concat_ws(' ', count(*), count(DISTINCT n), count(*) FILTER (WHERE close = n + 0.5),
                                         count(*) FILTER (WHERE close = 0.5)) FROM $.""" + table)).containsExactly("57002 57002 56996 6");
            }
            assertThat(project.files.numbers()).hasSize(57_002).doesNotHaveDuplicates();
            assertThat(project.receipt(wrong).status()).isEqualTo(Status.UNDONE);
        }
    }

    private static void killWhenBlocked(UndoProject project, Receipt run, Phase phase, Connection lock)
            throws SQLException {
        project.when(run, now -> now.phase() == phase);
        project.awaitBlockedBy(lock);
        project.runtime.kill();
        lock.rollback();
        project.runtime.start();
    }
}
