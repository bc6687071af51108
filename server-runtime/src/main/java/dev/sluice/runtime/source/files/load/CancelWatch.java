package dev.sluice.runtime.source.files.load;

import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunOutcome;
import dev.sluice.runtime.source.files.run.RunStore;
import java.io.IOException;
import java.time.Duration;
import org.apache.commons.io.function.IOSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Interrupts the thread that works on a run soon after a person cancels the run, whatever that thread waits for. The
 * batches under way first get a moment to finish, so that the receipt counts them.
 */
final class CancelWatch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(CancelWatch.class);
    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration GRACE = Duration.ofMillis(800);

    private final Thread worker = Thread.currentThread();
    private boolean closed;
    private boolean interrupted;

    private CancelWatch(RunStore store, Run run) {
        Thread.startVirtualThread(() -> {
            try {
                do {
                    Thread.sleep(POLL);
                } while (isOpen() && !mustStop(store, run));
                Thread.sleep(GRACE);
                interruptWorker();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
    }

    /** Does the work on this thread. If it is broken off, all that it started has ended when this returns. */
    static RunOutcome run(RunStore store, RunLease lease, IOSupplier<RunOutcome> work) throws IOException {
        var watch = new CancelWatch(store, lease.run());
        try (watch) {
            return work.get();
        } catch (IOException | RuntimeException e) {
            if (watch.hasInterrupted()) {
                return RunOutcome.CANCELLED;
            }
            throw e;
        }
    }

    private synchronized boolean hasInterrupted() {
        return interrupted;
    }

    /** Clears the interrupt that it made, so that the thread can still end the run. */
    @Override
    public synchronized void close() {
        closed = true;
        if (interrupted) {
            var _ = Thread.interrupted();
        }
    }

    private synchronized boolean isOpen() {
        return !closed;
    }

    private synchronized void interruptWorker() {
        if (!closed) {
            interrupted = true;
            worker.interrupt();
        }
    }

    /** A worker that another has displaced is stopped too, or its batch could arrive after the run is cancelled. */
    private static boolean mustStop(RunStore store, Run run) {
        try {
            return store.reread(run).map(now -> now.execution().cancelling()).orElse(true);
        } catch (RuntimeException e) {
            LOG.debug("The run {} could not be looked up: {}", run.id(), e.toString());
            return false;
        }
    }
}
