package dev.sluice.domain.home;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;

/**
 * Identifies a process by its pid and its start time. A pid alone is not enough, because the system reuses it.
 *
 * @param started when the process started, in a form that is only ever compared
 */
public record ProcessId(long pid, String started) {
    private static final Path BOOT_ID = Path.of("/proc/sys/kernel/random/boot_id");
    private static final int START_TIME_AFTER_NAME = 19;

    public static ProcessId current() {
        return of(ProcessHandle.current().pid()).orElseThrow();
    }

    /** Empty if no such process is running. */
    public static Optional<ProcessId> of(long pid) {
        Optional<String> started = Files.exists(BOOT_ID)
                ? startedOnLinux(pid)
                : ProcessHandle.of(pid)
                        .flatMap(process -> process.info().startInstant())
                        .map(Instant::toString);
        return started.map(time -> new ProcessId(pid, time));
    }

    public boolean alive() {
        return of(pid).filter(this::equals).isPresent();
    }

    /** The process, unless it has ended. */
    public Optional<ProcessHandle> handle() {
        return ProcessHandle.of(pid).filter(_ -> alive());
    }

    /** Reads /proc, because the JDK's start time moves when the clock is set and it counts a zombie as alive. */
    private static Optional<String> startedOnLinux(long pid) {
        try {
            String stat = Files.readString(Path.of("/proc", Long.toString(pid), "stat"), StandardCharsets.ISO_8859_1);
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
            // The first thread shows as ended while others may still hold files and ports.
            boolean ended = (fields[0].equals("Z") || fields[0].equals("X")) && Integer.parseInt(fields[17]) <= 1;
            return ended
                    ? Optional.empty()
                    : Optional.of(Files.readString(BOOT_ID).strip() + "/" + fields[START_TIME_AFTER_NAME]);
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
