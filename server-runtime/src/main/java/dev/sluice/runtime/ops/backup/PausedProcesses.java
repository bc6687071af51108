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
 * Holds processes still. Their files are then as a crash at that instant would leave them, which Sluice and its
 * services recover from.
 */
final class PausedProcesses implements AutoCloseable {
    /** A shell sends both signals, so that the second comes even if this JVM is killed: its input then ends. */
    private static final String WARDEN =
            "trap '' HUP INT QUIT TERM PIPE TSTP; kill -STOP \"$@\" && echo || exec >&-; read -r _; kill -CONT \"$@\"";

    private static final Duration POLL = Duration.ofMillis(20);
    private static final int POLLS = 3000;

    private final Process warden;

    PausedProcesses(List<Long> pids) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", WARDEN, "sluice-backup"));
        pids.forEach(pid -> command.add(pid.toString()));
        warden = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        boolean still = false;
        try {
            still = warden.getInputStream().read() >= 0 && comeToRest(pids);
        } finally {
            if (!still) {
                close();
            }
        }
        if (!still) {
            throw new SetupException("The services could not be paused. Run as the user that started Sluice.");
        }
    }

    @Override
    public void close() throws IOException {
        warden.getOutputStream().close();
        warden.onExit().join();
    }

    /** A thread finishes its write before it stops. Where that cannot be seen, the copy's own check would notice. */
    private static boolean comeToRest(List<Long> pids) throws IOException, InterruptedException {
        int polls = 0;
        for (long pid : pids) {
            do {
                Thread.sleep(POLL);
                if (++polls > POLLS) {
                    return false;
                }
            } while (isMoving(Path.of("/proc", Long.toString(pid), "task")));
        }
        return true;
    }

    private static boolean isMoving(Path threads) throws IOException {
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
