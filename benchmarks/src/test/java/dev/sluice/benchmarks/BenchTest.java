package dev.sluice.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.benchmarks.harness.Report;
import dev.sluice.benchmarks.harness.Result;
import dev.sluice.benchmarks.harness.Rounds;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

@Tag("slow")
class BenchTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void everyCaseFindsItsRecordsAtTheTargetAtATinySize() {
        int status = new CommandLine(new Bench())
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute("--tiny");

        assertThat(status).as(err.toString()).isZero();
        assertThat(out.toString()).startsWith("| Case | Sluice | Peer |").contains("×", "Hardware: ");
    }

    @Test
    void aMissedGoalIsMarkedAndFailsTheRun() {
        var report = new Report(true);
        report.add(Result.against("Rate", "Other", new Rounds.Medians(12_345, 10), "/s", Result.Goal.atLeast(1000)));
        assertThat(report.missedAGoal()).isFalse();

        report.add(Result.fasterThan("Load", "Other", new Rounds.Medians(4, 2), "s", Result.Goal.atLeast(1.2)));
        report.print(new PrintWriter(out));

        assertThat(report.missedAGoal()).isTrue();
        assertThat(out.toString())
                .contains("| Rate | 12,300/s | Other: 10/s | 1,230× | 1,000× or more | Yes |")
                .contains("| Load | 4 s | Other: 2 s | 0.5× | 1.2× or more | **No** |");
    }
}
