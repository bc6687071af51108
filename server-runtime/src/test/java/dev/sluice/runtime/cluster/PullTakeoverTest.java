package dev.sluice.runtime.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.TestRuntime;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class PullTakeoverTest {
    private static final int FILES = 120;

    @Test
    void anotherWorkerGoesOnWhenOneIsKilledAndHearsOfARequestToPull(@TempDir Path folder) throws Exception {
        for (int n = 1; n <= FILES; n++) {
            Files.writeString(folder.resolve(n + ".csv"), FileProject.csv(n, n));
        }
        try (var deployment = new TestDeployment()) {
            TestRuntime api = deployment.start("--roles", "api");
            var files = new FileProject(api).define(FileProject.LOADS_DUPLICATES + """
                    , "processorId": "finance", "sources": {"share":
                        {"connector": "local-folder", "path": "%s", "stillFor": "0s", "schedule": "0 0 29 2 *"}}
                    """.formatted(folder));
            var worker = deployment.start("--roles", "worker", "--queues", "finance");
            await().atMost(FileProject.TIMEOUT)
                    .pollInterval(Duration.ofMillis(20))
                    .until(() -> !files.receipts().isEmpty());
            worker.kill();
            Files.writeString(folder.resolve("last.csv"), FileProject.csv(0, 0));

            deployment.start("--roles", "worker", "--queues", "finance");
            var pulled =
                    api.cli("sources", "pull", "--pipeline", files.pipeline().toString(), "--wait");
            assertThat(pulled.exitCode()).as("%s", pulled).isZero();

            assertThat(files.numbers())
                    .containsExactlyInAnyOrderElementsOf(
                            IntStream.rangeClosed(0, FILES).boxed().toList());
        }
    }
}
