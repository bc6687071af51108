package dev.sluice.runtime.platform.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.domain.home.ProcessId;
import dev.sluice.domain.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The fetcher here is a script that does what micromamba does to the folder. Every other test runs what the real one fetched. */
class ProgramInstallerTest {
    private static final String INSTALL =
            "/bin/mkdir -p \"$4/bin\"; echo \"$8\" >\"$4/bin/minio\"; /bin/chmod +x \"$4/bin/minio\"";

    private final List<String> progress = new CopyOnWriteArrayList<>();
    private Path tools;
    private Path cache;
    private ProgramInstaller programs;

    @BeforeEach
    void makeCache(@TempDir Path folder) throws IOException {
        tools = Files.createDirectory(folder.resolve("tools"));
        cache = folder.resolve("the cache");
        programs = new ProgramInstaller(cache, Map.of("PATH", tools.toString()));
    }

    @Test
    void aProgramIsFetchedOnceAtItsVersion() throws Exception {
        tool("micromamba", INSTALL);

        assertThat(obtain()).isEqualTo(obtain()).hasContent("minio-server=2025.01.20.14.49.07");
        assertThat(progress)
                .filteredOn(line -> line.startsWith("Fetching MinIO"))
                .hasSize(1);
    }

    @Test
    void anInstalledSluiceUsesItsOwnFetcher() throws Exception {
        tool("micromamba", "exit 1");
        programs = new ProgramInstaller(cache, Map.of("PATH", tools.toString()), Optional.of(tool("shipped", INSTALL)));

        assertThat(obtain()).exists();
    }

    @Test
    void progressCountsWhatThisFetchHasDownloaded() throws Exception {
        Path channel = Files.createDirectories(cache.resolve("packages/channel"));
        Files.write(channel.resolve("earlier.conda"), new byte[2_000_000]);
        Path goOn = tools.resolve("go on");
        tool("micromamba", """
                /bin/dd if=/dev/zero of="$CONDA_PKGS_DIRS/channel/minio.conda" bs=1000000 count=3
                echo '  Total download: 12MB'
                until [ -e '%s' ]; do /bin/sleep 0.1; done
                """.formatted(goOn) + INSTALL);
        try (ExecutorService thread = Executors.newSingleThreadExecutor()) {
            Future<Path> fetch = thread.submit(this::obtain);
            try {
                await().atMost(Duration.ofSeconds(60))
                        .untilAsserted(() -> assertThat(progress).contains("  MinIO: 3 of 12 MB (25%)"));
            } finally {
                Files.createFile(goOn);
            }
            assertThat(fetch.get()).exists();
        }
    }

    @Test
    void aFailedFetchGivesTheFetchersReasonAndNoPassword() throws Exception {
        tool("micromamba", """
                echo 'critical libmamba Multiple errors occurred:'
                echo '    No answer from http://ann:hunter2@mirror.test/x.'
                exit 1
                """);

        assertThatThrownBy(this::obtain)
                .hasMessageContaining("conda-forge: No answer from http://mirror.test/x. Check the network");
    }

    @Test
    void aProgramOnThePathIsUsed() throws Exception {
        assertThat(tool("minio", "")).isEqualTo(obtain());
    }

    @Test
    void withNoFetcherOneSentenceSaysWhatToInstall() {
        assertThatThrownBy(this::obtain).hasMessageContainingAll("MinIO is not installed", "install micromamba");
    }

    @Test
    void whatAFailedFetchLeftIsNeverUsed() throws Exception {
        tool("conda", INSTALL + "; echo >\"$4/bin/half\"; exit 1");
        assertThatThrownBy(this::obtain).hasMessageContainingAll("conda ended with status 1", "fetch.log");
        assertThat(programs.find(Program.MINIO)).isEmpty();

        tool("conda", INSTALL);

        assertThat(obtain().resolveSibling("half")).doesNotExist();
    }

    @Test
    void anInterruptEndsTheFetcher() throws Exception {
        Path pid = tools.resolve("pid");
        tool("micromamba", INSTALL + "; echo $$ >'" + pid + "'; exec /bin/sleep 120");
        try (ExecutorService thread = Executors.newSingleThreadExecutor()) {
            Future<Path> fetch = thread.submit(this::obtain);
            await().atMost(Duration.ofSeconds(60)).until(() -> pid.toFile().length() > 0);
            fetch.cancel(true);
        }

        assertThat(ProcessId.of(Long.parseLong(Files.readString(pid).strip()))).isEmpty();
        assertThat(programs.find(Program.MINIO)).isEmpty();
    }

    @Test
    void aRecordedPidThatNowBelongsToAnotherProcessIsLeftAlone() throws Exception {
        Process other = new ProcessBuilder("/bin/sleep", "120").start();
        try {
            Path record = Files.writeString(tools.resolve("record"), Json.text(new ProcessId(other.pid(), "long ago")));
            ChildProcess.endRecorded(record);
            assertThat(ProcessId.of(other.pid())).isPresent();

            ChildProcess.endRecorded(Files.writeString(
                    record, Json.text(ProcessId.of(other.pid()).orElseThrow())));
            assertThat(ProcessId.of(other.pid())).isEmpty();
        } finally {
            other.destroy();
        }
    }

    private Path obtain() throws InterruptedException {
        return programs.obtain(Program.MINIO, progress::add);
    }

    private Path tool(String name, String script) throws IOException {
        Path file = Files.writeString(tools.resolve(name), "#!/bin/sh\n" + script + "\n");
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }
}
