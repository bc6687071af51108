package dev.sluice.runtime.ops.storage;

import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Clears away at the start and then every hour, one chore at a time, until it is closed. */
public final class Chores implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Chores.class);

    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(
            Thread.ofVirtual().name("chores").factory());

    /** {@code what} is what the chore removes, as it would begin a sentence. */
    public void add(String what, Runnable chore) {
        var _ = thread.scheduleWithFixedDelay(() -> run(what, chore), 0, 1, TimeUnit.HOURS);
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }

    private void run(String what, Runnable chore) {
        try {
            chore.run();
        } catch (RuntimeException e) {
            if (!thread.isShutdown()) {
                LOG.warn("{} were not all removed, and will be tried again in an hour: {}", what, e.getMessage());
            }
        }
    }
}
