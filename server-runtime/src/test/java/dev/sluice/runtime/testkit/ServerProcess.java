package dev.sluice.runtime.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.platform.service.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** A server that a test runs as someone else would: a child process on loopback, in a folder that is deleted afterwards. */
final class ServerProcess implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(3);

    private final Path folder;
    private final List<Integer> ports = new ArrayList<>();
    private volatile Process process;

    ServerProcess(String name) {
        try {
            folder = Files.createTempDirectory("sluice-" + name + "-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    Path folder() {
        return folder;
    }

    /** Each call gives a different port. */
    int freePort() {
        ports.add(Ports.anyFree(Ports.LOOPBACK, ports::contains));
        return ports.getLast();
    }

    void start(List<String> command, Callable<Boolean> ready) {
        Path log = folder.resolve("server.log");
        try {
            process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        await().atMost(START_LIMIT).ignoreExceptions().until(() -> !process.isAlive() || ready.call());
        assertThat(process.isAlive())
                .withFailMessage(
                        () -> command + " ended: " + PrivateFiles.read(log).orElse(""))
                .isTrue();
    }

    /** Keeps the folder, so that the server can be started again. */
    void kill() {
        if (process != null) {
            List<ProcessHandle> children = process.descendants().toList();
            process.destroyForcibly().onExit().join();
            children.forEach(ProcessHandle::destroyForcibly);
        }
    }

    @Override
    public synchronized void close() {
        kill();
        PrivateFiles.deleteFolder(folder);
    }
}
