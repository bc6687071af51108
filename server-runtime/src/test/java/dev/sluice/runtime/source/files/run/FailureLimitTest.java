package dev.sluice.runtime.source.files.run;

import static dev.sluice.runtime.testkit.FileProject.csv;
import static dev.sluice.runtime.testkit.FileProject.summary;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.TestRuntime;
import org.junit.jupiter.api.Test;

class FailureLimitTest {
    @Test
    void aRunIsHeldPastTheLimitAndResumingPassesIt() {
        try (var runtime = TestRuntime.builder()
                .setting("files.maxFailures", 60)
                .setting("files.holdAfterFirst", 10)
                .start()) {
            FileProject project = new FileProject(runtime).define(FileProject.TYPED);

            assertThat(summary(project.load(csv(1, 500, n -> n <= 10)))).isEqualTo("held 10=0+0+10");
            Receipt held = project.load(csv(1, 500, n -> n % 2 == 0));
            assertThat(summary(held)).isEqualTo("held 200=100+0+100");
            assertThat(held.reason()).contains("More than 60 records failed");

            Cli resumed = runtime.cli("runs", "resume", held.runId(), "--wait");

            assertThat(resumed.exitCode()).isEqualTo(3);
            assertThat(summary(project.settled(held.file()))).isEqualTo("partial 500=250+0+250");
            assertThat(project.numbers()).doesNotHaveDuplicates().hasSize(250);
            assertThat(project.failures("open")).hasSize(260);
        }
    }
}
