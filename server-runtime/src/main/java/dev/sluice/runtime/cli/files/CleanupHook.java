package dev.sluice.runtime.cli.files;

import java.time.Duration;

/** Until it is closed, Ctrl-C or SIGTERM interrupts the command and runs a cleanup for up to five seconds. */
final class CleanupHook implements AutoCloseable {
    private static final Duration LIMIT = Duration.ofSeconds(5);

    private final Thread hook;

    CleanupHook(Runnable cleanup) {
        Thread command = Thread.currentThread();
        hook = new Thread(() -> {
            command.interrupt();
            try {
                var _ = Thread.ofVirtual()
                        .uncaughtExceptionHandler((_, _) -> {})
                        .start(cleanup)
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
        } catch (IllegalStateException shuttingDown) {
            // The JVM is shutting down, and the hook is already running.
        }
    }
}
