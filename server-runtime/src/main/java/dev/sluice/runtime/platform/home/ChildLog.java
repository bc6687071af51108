package dev.sluice.runtime.platform.home;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import org.slf4j.LoggerFactory;

/** The log to which a child process appends. The child keeps it open, so a full one is copied aside and emptied. */
public record ChildLog(Path file) {
    private static final long LIMIT_BYTES = 10L << 20;
    private static final Duration TRIM_INTERVAL = Duration.ofSeconds(2);

    public void trim() {
        if (file.toFile().length() > LIMIT_BYTES) {
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                try {
                    Files.copy(
                            file, file.resolveSibling(file.getFileName() + ".1"), StandardCopyOption.REPLACE_EXISTING);
                } finally {
                    channel.truncate(0);
                }
            } catch (IOException e) {
                LoggerFactory.getLogger(ChildLog.class).debug("{} could not be set aside.", file, e);
            }
        }
    }

    /** Trims the log in the background for as long as the child lives. */
    public void trimWhile(Process child) {
        Thread.startVirtualThread(() -> {
            try {
                do {
                    trim();
                } while (!child.waitFor(TRIM_INTERVAL));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
    }
}
