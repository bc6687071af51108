package dev.sluice.installer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.domain.home.Home;
import dev.sluice.runtime.platform.home.PrivateFiles;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Someone's machine: an empty home folder, the C locale, and a PATH with no Java, Maven or micromamba. */
final class CleanMachine implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofMinutes(10);

    private final Path folder;
    private final Map<String, String> environment = new HashMap<>();
    private final Deque<Process> started = new ArrayDeque<>();

    /** A program that was started, and the file that has all that it printed. */
    record Running(Process process, Path printed) {
        String output() {
            return PrivateFiles.read(printed).orElse("");
        }

        String awaitLine(String pattern) {
            await().atMost(TIMEOUT)
                    .until(() -> output().lines().anyMatch(it -> it.matches(pattern)) || !process.isAlive());
            return output().lines()
                    .filter(line -> line.matches(pattern))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("It ended, and never said " + pattern + ":\n" + output()));
        }

        String awaitSuccess() {
            await().atMost(TIMEOUT).until(() -> !process.isAlive());
            assertThat(process.exitValue()).as(this::output).isZero();
            return output();
        }
    }

    CleanMachine(Path folder) throws IOException {
        this.folder = folder;
        Path bin = Files.createDirectory(folder.resolve("bin"));
        for (String tool : List.of("readlink", "locale", "gzip", "du")) {
            Files.createSymbolicLink(bin.resolve(tool), find(tool));
        }
        environment.put("PATH", bin.toString());
        environment.put("HOME", Files.createDirectory(folder.resolve("ann")).toString());
        environment.put("LC_ALL", "C");
        environment.put("SLUICE_SERVER_PORT", "0");
        environment.put("SLUICE_CACHE", Home.of(System.getenv()).cache().toString());
    }

    /** A program of the machine that runs the tests. */
    static Path find(String name) {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new AssertionError("This test needs " + name + ", which .ci/run installs."));
    }

    Home home() {
        return Home.of(environment);
    }

    void set(String variable, String value) {
        environment.put(variable, value);
    }

    String run(Object... command) {
        return start(command).awaitSuccess();
    }

    Running start(Object... command) {
        try {
            Path printed = Files.createTempFile(folder, "printed", ".txt");
            ProcessBuilder builder = new ProgramRunner(folder, printed).command(command);
            builder.environment().clear();
            builder.environment().putAll(environment);
            started.push(builder.start());
            return new Running(started.getFirst(), printed);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        for (Process process : started) {
            process.destroy();
            process.onExit().join();
        }
        // JUnit warns of each link that it has to delete.
        PrivateFiles.deleteFolder(folder.resolve("bin"));
    }
}
