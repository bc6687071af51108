package dev.sluice.runtime.source.files.undo;

import static dev.sluice.runtime.testkit.FileProject.TYPED;
import static dev.sluice.runtime.testkit.FileProject.csv;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.TestPostgres;
import dev.sluice.runtime.testkit.TestRuntime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.bson.Document;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class UndoRecoveryTest {
    private static final int ROWS = 30_000;

    @Test
    void anUndoSurvivesAKillAndRunsWithNothingKeptAreRefused() throws Exception {
        try (TestRuntime runtime = TestRuntime.builder().quickTakeover().start()) {
            var project = new UndoProject(runtime);
            project.define(
                    TYPED,
                    Map.of("documents", UndoProject.MONGO, "table", "{connector: pg, table: rows, keyFields: [n]}"));
            Receipt old = project.files.load(csv(1, ROWS / 2).replace(".5", ".25"));
            Receipt wrong = project.files.load(csv(1, ROWS));

            try (Connection lock =
                    DriverManager.getConnection(TestPostgres.get().url(), TestPostgres.USER, TestPostgres.PASSWORD)) {
                lock.setAutoCommit(false);
                lock.createStatement().execute("SELECT FROM " + project.schema + ".rows WHERE n = 20000 FOR UPDATE");
                project.undo(wrong);
                await().atMost(FileProject.TIMEOUT)
                        .until(() -> project.receipt(wrong).undo().removed() > 0
                                && !project.sql("SELECT pid FROM pg_locks WHERE NOT granted")
                                        .isEmpty());
                runtime.kill();
            }
            runs(runtime)
                    .updateOne(
                            Filters.eq(old.runId()),
                            Updates.set("execution.endedAt", Instant.now().minus(Duration.ofDays(31))));
            runtime.start();

            Receipt undone = project.when(wrong, run -> run.status() == Status.UNDONE);
            assertThat(UndoProject.summary(undone.undo()))
                    .isEqualTo("succeeded removed=45000 restored=15000 kept=0 notUndone=0");
            assertThat(project.sql("SELECT count(*) || ' ' || count(*) FILTER (WHERE close = n + 0.25) FROM $.rows"))
                    .containsExactly("15000 15000");
            assertThat(project.files.rows().countDocuments()).isEqualTo(ROWS / 2);

            await().atMost(FileProject.TIMEOUT)
                    .until(() -> runs(runtime)
                                    .countDocuments(Filters.and(
                                            Filters.eq(old.runId()),
                                            Filters.size("loads.live", 0),
                                            Filters.size("loads.takenBack", 0)))
                            == 1);
            assertRefused(project, old, "older than undo.retentionDays");

            runtime.kill();
            runtime.setting("undo.retentionDays", 0);
            runtime.start();
            // A small file that is slow to begin gets a second try, and its run then cannot tell that nothing was kept.
            assertRefused(project, project.files.load(csv(ROWS + 1, 2 * ROWS)), "undo.retentionDays was 0");
            assertThat(project.sql("SELECT count(*) FROM $.rows")).containsExactly("45000");
        }
    }

    private static void assertRefused(UndoProject project, Receipt run, String why) {
        assertThat(project.undo(run, "--preview").out()).contains(why);
        Cli refused = project.undo(run, "--wait");
        assertThat(refused.exitCode()).as("%s", refused).isEqualTo(1);
        assertThat(refused.err()).contains("cannot be undone", why);
        assertThat(project.receipt(run).status()).isEqualTo(Status.SUCCEEDED);
    }

    private static MongoCollection<Document> runs(TestRuntime runtime) {
        return runtime.mongo().getDatabase("sluice").getCollection("runs");
    }
}
