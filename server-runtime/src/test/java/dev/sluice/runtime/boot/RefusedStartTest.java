package dev.sluice.runtime.boot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.runtime.platform.home.HomeFormat;
import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.platform.service.OrphanedServices;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RefusedStartTest {
    @Test
    void aTakenPortGetsOneSentenceBeforeAnythingStarts() throws IOException {
        try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                TestRuntime runtime = TestRuntime.builder().build()) {
            String port = String.valueOf(taken.getLocalPort());

            Cli serve = runtime.cliInOwnJvm("serve", "--port", port);

            assertThat(serve.exitCode()).isEqualTo(1);
            assertThat(serve.out()).isEmpty();
            assertThat(serve.err()).hasLineCount(1).contains("Port " + port + " is already in use", "--port");
            assertThat(runtime.home().data()).isEmptyDirectory();
            assertThat(runtime.cli("doctor", "--port", port).out()).containsPattern("port +FAULT +Port " + port);
        }
    }

    @Test
    void aHomeFromANewerReleaseIsLeftUntouched() throws IOException {
        try (TestRuntime runtime =
                TestRuntime.builder().setting("newer.setting", 1).build()) {
            Path root = runtime.home().root();
            Files.writeString(root.resolve("format"), HomeFormat.CURRENT + 1 + "\n");

            Cli serve = runtime.cli("serve");

            assertThat(serve.exitCode()).isEqualTo(1);
            assertThat(serve.err()).hasLineCount(1).contains("A newer Sluice wrote the home");
            assertThat(root.toFile().list()).containsExactlyInAnyOrder("format", "application.yaml");
        }
    }

    @Test
    void aServiceThatCannotStartPointsToItsLogAndTakesTheOthersDown(@TempDir Path tools) throws IOException {
        Map.of("mongod", "exec /bin/sleep 120", "minio", "exec /bin/sleep 120", "temporal", "echo No room; exit 7")
                .forEach((name, script) -> PrivateFiles.write(tools.resolve(name), "#!/bin/sh\n" + script + "\n"));
        for (String name : List.of("mongod", "minio", "temporal")) {
            Files.setPosixFilePermissions(tools.resolve(name), PosixFilePermissions.fromString("rwx------"));
        }
        try (TestRuntime runtime = TestRuntime.builder()
                .environment("PATH", tools.toString())
                .environment("SLUICE_CACHE", tools.toString())
                .build()) {
            Cli bare = runtime.cliInOwnJvm();

            Path log = runtime.home().logs().resolve("temporal.log");
            assertThat(bare.exitCode()).isEqualTo(1);
            assertThat(bare.err())
                    .contains("Running as `sluice serve`", "Temporal ended with status 7", log.toString());
            assertThat(log).hasContent("No room");
            assertThat(OrphanedServices.in(runtime.home())).isEmpty();
        }
    }
}
