package dev.sluice.runtime.ops.backup;

import dev.sluice.runtime.platform.SetupException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Pauses processes with SIGSTOP until it is closed. Their files are then as a crash at that instant would leave them,
 * which Sluice and its services recover from.
 */
public final class PausedProcesses implements AutoCloseable {
    /** A shell sends both signals. It sends SIGCONT when its input ends, which happens even if this JVM is killed. */
    private static final String SCRIPT =
            "trap '' HUP INT QUIT TERM PIPE TSTP; kill -STOP \"$@\" && echo || exec >&-; read -r _; kill -CONT \"$@\"";

    private static final Duration POLL = Duration.ofMillis(20);
    private static final int MAX_POLLS = 3000;

    private final Process shell;

    public PausedProcesses(List<Long> pids) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", SCRIPT, "sluice-backup"));
        pids.forEach(pid -> command.add(pid.toString()));
        shell = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        boolean paused = false;
        try {
            paused = shell.getInputStream().read() >= 0 && awaitStopped(pids);
        } finally {
            if (!paused) {
                close();
            }
        }
        if (!paused) {
            throw new SetupException("The services could not be paused. Run as the user that started Sluice.");
        }
    }

    @Override
    public void close() throws IOException {
        shell.getOutputStream().close();
        shell.onExit().join();
    }

    /**
     * Waits until every thread has finished its write and stopped. Without /proc, the backup's own check notices
     * changes.
     */
    private static boolean awaitStopped(List<Long> pids) throws IOException, InterruptedException {
        int polls = 0;
        for (long pid : pids) {
            do {
                Thread.sleep(POLL);
                if (++polls > MAX_POLLS) {
                    return false;
                }
            } while (hasRunningThread(Path.of("/proc", Long.toString(pid), "task")));
        }
        return true;
    }

    private static boolean hasRunningThread(Path threads) throws IOException {
        try (Stream<Path> all = Files.list(threads)) {
            for (Path thread : all.toList()) {
                String stat = Files.readString(thread.resolve("stat"), StandardCharsets.ISO_8859_1);
                if ("TtZX".indexOf(stat.charAt(stat.lastIndexOf(')') + 2)) < 0) {
                    return true;
                }
            }
            return false;
        } catch (NoSuchFileException e) {
            return Files.exists(threads);
        }
    }
}
