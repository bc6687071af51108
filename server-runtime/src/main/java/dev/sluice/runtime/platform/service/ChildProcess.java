package dev.sluice.runtime.platform.service;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.sluice.domain.home.ProcessId;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.platform.SetupException;
import dev.sluice.runtime.platform.home.PrivateFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A child process with a PID file, so that it can be ended even after its parent was killed. */
record ChildProcess(Process process, Path pidFile) implements AutoCloseable {
    private static final Duration EXIT_TIMEOUT = Duration.ofSeconds(15);
    private static final Duration POLL = Duration.ofMillis(20);

    /** The child runs in {@code folder} with exactly {@code environment}, and its output is appended to {@code log}. */
    static ChildProcess start(
            List<String> command, Map<String, String> environment, Path folder, Path log, Path pidFile) {
        // The shell execs the program only once the PID file is written, and exits if this process dies first.
        ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", "read -r _ && exec \"$@\"", "sluice")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        builder.command().addAll(command);
        builder.environment().clear();
        builder.environment().putAll(environment);
        try {
            Process process = builder.start();
            try (OutputStream goAhead = process.getOutputStream()) {
                ProcessId.of(process.pid()).ifPresent(id -> PrivateFiles.write(pidFile, Json.text(id)));
                goAhead.write('\n');
            }
            return new ChildProcess(process, pidFile);
        } catch (IOException e) {
            throw new SetupException(command.getFirst() + " could not be started: " + e.getMessage(), e);
        }
    }

    /** The process in the PID file, if it is still running. */
    static Optional<ProcessId> recorded(Path pidFile) {
        return PrivateFiles.read(pidFile).flatMap(text -> {
            try {
                return Optional.ofNullable(Json.MAPPER.readValue(text, ProcessId.class))
                        .filter(ProcessId::alive);
            } catch (JsonProcessingException e) {
                return Optional.empty();
            }
        });
    }

    static void endRecorded(Path pidFile) {
        recorded(pidFile).ifPresent(ChildProcess::end);
        PrivateFiles.delete(pidFile);
    }

    /** Sends SIGTERM, and SIGKILL if that is not enough. An interrupt does not cut this short. */
    static void end(ProcessId id) {
        id.handle().ifPresent(ProcessHandle::destroy);
        if (!awaitExit(id, EXIT_TIMEOUT)) {
            id.handle().ifPresent(ProcessHandle::destroyForcibly);
            if (!awaitExit(id, EXIT_TIMEOUT)) {
                throw new SetupException("Process " + id.pid() + " does not end. End it yourself, then try again.");
            }
        }
    }

    @Override
    public void close() {
        ProcessId.of(process.pid()).filter(_ -> process.isAlive()).ifPresent(ChildProcess::end);
        process.onExit().join();
        PrivateFiles.delete(pidFile);
    }

    private static boolean awaitExit(ProcessId id, Duration timeout) {
        long deadline = System.nanoTime() + timeout.toNanos();
        boolean interrupted = false;
        while (id.alive() && System.nanoTime() - deadline < 0) {
            try {
                Thread.sleep(POLL);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return !id.alive();
    }
}
