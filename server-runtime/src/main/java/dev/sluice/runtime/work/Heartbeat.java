package dev.sluice.runtime.work;

import io.temporal.activity.Activity;
import io.temporal.activity.ActivityExecutionContext;
import io.temporal.client.ActivityCompletionException;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells Temporal that the current activity is alive, however long it waits for a target. When Temporal has given the
 * activity up, or the worker stops, the activity's thread is interrupted.
 */
final class Heartbeat implements AutoCloseable {
    static final Duration INTERVAL = Duration.ofSeconds(1);

    private static final Logger LOG = LoggerFactory.getLogger(Heartbeat.class);

    private final ActivityExecutionContext activity = Activity.getExecutionContext();
    private final Thread worker = Thread.currentThread();
    private boolean ended;

    void send() {
        try {
            activity.heartbeat(null);
        } catch (ActivityCompletionException e) {
            abandon();
        }
    }

    /** Clears the interrupt. With it the thread could not tell Temporal, and the next try would wait for the timeout. */
    @Override
    public synchronized void close() {
        ended = true;
        if (Thread.interrupted()) {
            LOG.info("An activity of {} was interrupted", activity.getInfo().getWorkflowId());
        }
    }

    private synchronized void abandon() {
        if (!ended) {
            ended = true;
            LOG.info(
                    "Stopping an activity of {}, which Temporal no longer waits for",
                    activity.getInfo().getWorkflowId());
            worker.interrupt();
        }
    }
}
