package dev.sluice.runtime.source.events;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Lets events gather while they pour in. A workflow costs as much CPU as some hundreds of events, and lanes that started
 * one whenever they could would give Temporal all the CPU there is. One for all the lanes of a process. Thread-safe.
 */
final class LingerPolicy {
    /** So small batches, which are no sign of load, follow each other at once. */
    private static final Duration FOR_EACH_EVENT = Duration.ofMillis(5);

    private static final Duration FOR_EACH_LANE = Duration.ofMillis(500);
    private static final Duration LONGEST = Duration.ofSeconds(3);
    private static final Duration LOOK_EVERY = Duration.ofMillis(50);

    /** Longer than the stalls of a machine under full load, which would else pass for the end of it. */
    private static final int LOOKS_IN_A_LULL = 4;

    private final AtomicInteger busyLanes = new AtomicInteger();

    void batcherBusy() {
        busyLanes.incrementAndGet();
    }

    void batcherIdle() {
        busyLanes.decrementAndGet();
    }

    /** Returns when the next batch is due or full, or at the first lull. {@code lastBegan} is by {@link System#nanoTime}. */
    void await(Backlog backlog, long lastBegan, int lastEvents) throws InterruptedException {
        long each = Math.min(FOR_EACH_EVENT.toNanos() * lastEvents, FOR_EACH_LANE.toNanos());
        long due = lastBegan + Math.min(each * busyLanes.get(), LONGEST.toNanos());
        long seen = -1;
        int quietLooks = 0;
        while (due - System.nanoTime() > 0 && backlog.size() < Inbox.BATCH_EVENTS) {
            long arrivals = backlog.snapshot().arrivals();
            quietLooks = arrivals == seen ? quietLooks + 1 : 0;
            if (quietLooks == LOOKS_IN_A_LULL) {
                return;
            }
            seen = arrivals;
            Thread.sleep(Duration.ofNanos(Math.min(LOOK_EVERY.toNanos(), due - System.nanoTime())));
        }
    }
}
