package dev.sluice.runtime.ops.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.platform.service.OrphanedServices;
import dev.sluice.runtime.release.WorkInFlight;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.TestRuntime;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class RestoredHomeTest {
    @Test
    void aCopyOfARunningHomeFinishesItsWorkBesideTheOriginalsServices(@TempDir Path scratch) {
        String file = scratch.resolve("running.tar.gz").toString();
        try (var sink = new HttpSink();
                TestRuntime original = WorkInFlight.settings().start();
                TestRuntime copy = TestRuntime.builder().build()) {
            WorkInFlight.ExternalState outside = new WorkInFlight(original, sink, scratch).begin();

            assertThat(original.cli("backup", file).err()).contains("is running", "--pause");
            assertDone(original.cli("backup", file, "--pause"));

            await().atMost(FileProject.TIMEOUT)
                    .until(() -> original.api().call(RuntimeApi.STATUS).services().stream()
                            .allMatch(service -> service.state().equals("running")));
            // Otherwise the target would count the deliveries of both runtimes. The original's services keep their
            // ports.
            original.kill();
            PrivateFiles.deleteFolder(copy.home().root());
            assertDone(copy.cli("restore", file));
            copy.start();
            new WorkInFlight(copy, sink, scratch).finish(outside);

            assertThat(copy.credentials().adminToken())
                    .isEqualTo(original.credentials().adminToken());
            assertThat(original.mongo()
                            .getDatabase("data_acme_markets")
                            .getCollection("waiting")
                            .countDocuments())
                    .isZero();
            assertDone(original.cli("backup", scratch.resolve("killed.tar.gz").toString()));
            assertThat(OrphanedServices.in(original.home())).isEmpty();
        }
    }

    private static void assertDone(Cli command) {
        assertThat(command.exitCode()).as("%s", command).isZero();
    }
}
