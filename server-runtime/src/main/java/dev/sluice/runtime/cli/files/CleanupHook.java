package dev.sluice.runtime.cli.files;

import java.time.Duration;

/** Until it is closed, Ctrl-C or SIGTERM interrupts the command, and gives it a moment to clear something away. */
final class CleanupHook implements AutoCloseable {
    private static final Duration LIMIT = Duration.ofSeconds(5);

    private final Thread hook;

    CleanupHook(Runnable clearAway) {
        Thread command = Thread.currentThread();
        hook = new Thread(() -> {
            command.interrupt();
            try {
                var _ = Thread.ofVirtual()
                        .uncaughtExceptionHandler((_, _) -> {})
                        .start(clearAway)
                        .join(LIMIT);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        Runtime.getRuntime().addShutdownHook(hook);
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException leaving) {
            // The signal has come, and the hook is at work.
        }
    }
}
