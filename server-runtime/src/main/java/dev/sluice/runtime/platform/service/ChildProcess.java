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

/** A child process that is recorded in a file, so that it can be ended even after its parent was killed. */
final class ChildProcess implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(15);
    private static final Duration POLL = Duration.ofMillis(20);

    private final Process process;
    private final Path record;

    private ChildProcess(Process process, Path record) {
        this.process = process;
        this.record = record;
    }

    /** The child runs in {@code folder} with exactly {@code environment}, and all that it prints is added to {@code log}. */
    static ChildProcess start(
            List<String> command, Map<String, String> environment, Path folder, Path log, Path record) {
        // The shell becomes the program only once it is recorded, and gives up if this process dies first.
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
                ProcessId.of(process.pid()).ifPresent(id -> PrivateFiles.write(record, Json.text(id)));
                goAhead.write('\n');
            }
            return new ChildProcess(process, record);
        } catch (IOException e) {
            throw new SetupException(command.getFirst() + " could not be started: " + e.getMessage(), e);
        }
    }

    /** The recorded process, if it is still running. */
    static Optional<ProcessId> recorded(Path record) {
        return PrivateFiles.read(record).flatMap(text -> {
            try {
                return Optional.ofNullable(Json.MAPPER.readValue(text, ProcessId.class))
                        .filter(ProcessId::alive);
            } catch (JsonProcessingException e) {
                return Optional.empty();
            }
        });
    }

    static void endRecorded(Path record) {
        recorded(record).ifPresent(ChildProcess::end);
        PrivateFiles.delete(record);
    }

    /** Asks the process to end, and then makes it. An interrupt does not cut this short. */
    static void end(ProcessId id) {
        id.handle().ifPresent(ProcessHandle::destroy);
        if (!gone(id, PATIENCE)) {
            id.handle().ifPresent(ProcessHandle::destroyForcibly);
            if (!gone(id, PATIENCE)) {
                throw new SetupException("Process " + id.pid() + " does not end. End it yourself, then try again.");
            }
        }
    }

    long pid() {
        return process.pid();
    }

    boolean alive() {
        return process.isAlive();
    }

    boolean endsWithin(Duration time) throws InterruptedException {
        return process.waitFor(time);
    }

    int exitStatus() {
        return process.exitValue();
    }

    @Override
    public void close() {
        ProcessId.of(process.pid()).filter(_ -> process.isAlive()).ifPresent(ChildProcess::end);
        process.onExit().join();
        PrivateFiles.delete(record);
    }

    private static boolean gone(ProcessId id, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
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
