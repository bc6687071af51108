package dev.sluice.runtime.work;

import io.temporal.activity.Activity;
import io.temporal.activity.ActivityExecutionContext;
import io.temporal.client.ActivityCompletionException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells Temporal that the current activity lives, however long it waits for a target. When Temporal has given the
 * activity up, or the worker stops, the activity's thread is interrupted. Open it in a try-with-resources.
 */
public final class Heartbeat implements AutoCloseable {
    /** For an activity's options: how soon the work of a killed runtime is taken up again. */
    public static final Duration TIMEOUT = Duration.ofSeconds(15);

    private static final Logger LOG = LoggerFactory.getLogger(Heartbeat.class);
    private static final Duration INTERVAL = Duration.ofSeconds(1);

    private final ActivityExecutionContext activity = Activity.getExecutionContext();
    private final Thread worker = Thread.currentThread();
    // A platform thread, so that it keeps its time when busy virtual threads hold every carrier.
    private final Thread pulse = Thread.ofPlatform().name("heartbeat").daemon().unstarted(this::beat);
    private final CountDownLatch closed = new CountDownLatch(1);

    private Heartbeat() {}

    public static Heartbeat start() {
        var heartbeat = new Heartbeat();
        heartbeat.pulse.start();
        return heartbeat;
    }

    /** Clears the interrupt. With it the thread could not tell Temporal, and the next try would wait for the timeout. */
    @Override
    public synchronized void close() {
        closed.countDown();
        if (Thread.interrupted()) {
            LOG.info("An activity of {} was interrupted", activity.getInfo().getWorkflowId());
        }
    }

    private void beat() {
        try {
            while (!closed.await(INTERVAL.toMillis(), TimeUnit.MILLISECONDS)) {
                activity.heartbeat(null);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ActivityCompletionException e) {
            abandon();
        }
    }

    private synchronized void abandon() {
        if (closed.getCount() > 0) {
            LOG.info(
                    "Stopping an activity of {}, which Temporal no longer waits for",
                    activity.getInfo().getWorkflowId());
            worker.interrupt();
        }
    }
}
