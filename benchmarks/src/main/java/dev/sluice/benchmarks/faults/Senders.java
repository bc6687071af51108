package dev.sluice.benchmarks.faults;

import com.mongodb.MongoException;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;

/** The threads that send records during a run. Every wait is bounded, and rethrows the failure of any sender. */
final class Senders implements AutoCloseable {
    static final Duration TIMEOUT = Duration.ofMinutes(3);

    private static final Duration POLL = Duration.ofMillis(50);

    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final List<Future<?>> started = new CopyOnWriteArrayList<>();
    private volatile boolean sending = true;

    void start(Callable<?> sender) {
        started.add(threads.submit(sender));
    }

    /** Whether a sender is to begin more. */
    boolean goOn() {
        return sending;
    }

    /** Returns when all that was begun has been sent. */
    void finish() throws InterruptedException {
        sending = false;
        await("the last records to be taken", () -> started.stream().allMatch(Future::isDone));
        // A sender may have started another as it ended.
        await("the last follow-ups to be taken", () -> started.stream().allMatch(Future::isDone));
    }

    void await(String what, BooleanSupplier condition) throws InterruptedException {
        if (!becomesTrue(condition)) {
            throw new IllegalStateException("Waited " + TIMEOUT.toSeconds() + " s in vain for " + what + ".");
        }
    }

    boolean becomesTrue(BooleanSupplier condition) throws InterruptedException {
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        boolean holds = false;
        while (!holds && System.nanoTime() - deadline < 0) {
            holds = holdsNow(condition);
            rethrowFailure();
            Thread.sleep(holds ? Duration.ZERO : POLL);
        }
        return holds;
    }

    void rethrowFailure() {
        for (Future<?> sender : started) {
            if (sender.state() == Future.State.FAILED) {
                throw new IllegalStateException("A sender failed.", sender.exceptionNow());
            }
        }
    }

    @Override
    public void close() {
        sending = false;
        threads.shutdownNow();
    }

    /** False while a service that it asks is down. */
    private static boolean holdsNow(BooleanSupplier condition) {
        try {
            return condition.getAsBoolean();
        } catch (MongoException e) {
            return false;
        } catch (ApiException e) {
            if (e.code() != ErrorCode.SERVICE_ERROR) {
                throw e;
            }
            return false;
        }
    }
}
