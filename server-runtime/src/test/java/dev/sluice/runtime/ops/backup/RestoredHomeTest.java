package dev.sluice.runtime.ops.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.platform.service.OrphanedServices;
import dev.sluice.runtime.release.WorkInFlight;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class RestoredHomeTest {
    private static final String PROJECT = "acme/markets";

    @Test
    void aCopyOfARunningHomeFinishesItsWorkBesideTheOriginalsServices(@TempDir Path scratch) throws IOException {
        String file = scratch.resolve("running.tar.gz").toString();
        try (var sink = new HttpSink();
                var pulledSink = new HttpSink();
                TestRuntime original = WorkInFlight.settings().start();
                TestRuntime copy = TestRuntime.builder().build()) {
            WorkInFlight.ExternalState outside = new WorkInFlight(original, sink, scratch).begin();
            for (String city : List.of("Bern", "Graz")) {
                Path shops = Files.writeString(scratch.resolve("shops.csv"), "code,city\n007," + city + "\n");
                assertDone(original.cli(
                        "tables", "put", "shops", shops.toString(), "--key", "code", "--project", PROJECT));
            }

            Path folder = Files.createDirectory(scratch.resolve("in"));
            Files.writeString(folder.resolve("before.csv"), FileProject.csv(1, 1));
            FileProject inside = watch(new FileProject(original), folder, "leave");
            FileProject beyond = watch(new FileProject(original).deliverTo(pulledSink), folder, "leave");
            FileProject deleting =
                    watch(new FileProject(original), Files.createDirectory(scratch.resolve("out")), "delete");
            List.of(inside, beyond, deleting).forEach(project -> assertDone(pull(original, project)));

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
            Files.writeString(folder.resolve("after.csv"), FileProject.csv(2, 2));
            copy.start();
            new WorkInFlight(copy, sink, scratch).finish(outside);

            await().atMost(FileProject.TIMEOUT).untilAsserted(() -> {
                assertThat(lastError(copy, beyond)).contains("restored from a backup", "without keyFields");
                assertThat(lastError(copy, deleting)).contains("would take files away");
            });
            assertThat(lastError(copy, inside)).isNull();
            assertThat(new FileProject(copy, beyond.pipeline()).receipts()).hasSize(1);
            for (FileProject project : List.of(inside, beyond)) {
                assertDone(pull(copy, project));
                assertThat(new FileProject(copy, project.pipeline()).receipts())
                        .map(RunApi.Receipt::name)
                        .containsExactlyInAnyOrder("before.csv", "after.csv");
            }

            assertThat(copy.cli("tables", "show", "shops", "--project", PROJECT, "--json")
                            .out())
                    .contains("{\"code\":\"007\",\"city\":\"Graz\"}");
            assertThat(copy.cli("tables", "show", "shops", "--version", "1", "--project", PROJECT, "--json")
                            .out())
                    .contains("{\"code\":\"007\",\"city\":\"Bern\"}");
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

    private static FileProject watch(FileProject project, Path folder, String afterwards) {
        return project.define(FileProject.TYPED + """
                , "sources": {"share": {"connector": "local-folder", "path": "%s", "afterwards": "%s",
                                        "stillFor": "0s", "every": "9999h"}}
                """.formatted(folder, afterwards));
    }

    private static Cli pull(TestRuntime runtime, FileProject project) {
        return runtime.cli("sources", "pull", "--pipeline", project.pipeline().toString(), "--wait");
    }

    private static String lastError(TestRuntime runtime, FileProject project) {
        return runtime.api()
                .call(SourceApi.LIST, new SourceApi.Scope(null, project.pipeline()))
                .sources()
                .getFirst()
                .lastPull()
                .error();
    }

    private static void assertDone(Cli command) {
        assertThat(command.exitCode()).as("%s", command).isZero();
    }
}
