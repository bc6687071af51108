package dev.sluice.runtime.source.events;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Lets events gather under load. A workflow costs as much CPU as some hundreds of events, and batchers that started
 * one whenever they could would give Temporal all the CPU there is. One for all the batchers of a process. Thread-safe.
 */
final class LingerPolicy {
    /** So small batches, which are no sign of load, follow each other at once. */
    private static final Duration FOR_EACH_EVENT = Duration.ofMillis(5);

    private static final Duration FOR_EACH_BATCHER = Duration.ofMillis(500);
    private static final Duration LONGEST = Duration.ofSeconds(3);
    private static final Duration POLL = Duration.ofMillis(50);

    /** So many polls without an arrival mean that the load has ended. A stall of a busy machine is shorter. */
    private static final int QUIET_POLLS = 4;

    private final AtomicInteger busyBatchers = new AtomicInteger();

    void batcherBusy() {
        busyBatchers.incrementAndGet();
    }

    void batcherIdle() {
        busyBatchers.decrementAndGet();
    }

    /** Returns when the next batch is due or full, or when no more events arrive. {@code lastBegan} is by {@link System#nanoTime}. */
    void await(Backlog backlog, long lastBegan, int lastEvents) throws InterruptedException {
        long each = Math.min(FOR_EACH_EVENT.toNanos() * lastEvents, FOR_EACH_BATCHER.toNanos());
        long due = lastBegan + Math.min(each * busyBatchers.get(), LONGEST.toNanos());
        long seen = -1;
        int quietPolls = 0;
        while (due - System.nanoTime() > 0 && backlog.size() < Inbox.BATCH_EVENTS) {
            long arrivals = backlog.snapshot().arrivals();
            quietPolls = arrivals == seen ? quietPolls + 1 : 0;
            if (quietPolls == QUIET_POLLS) {
                return;
            }
            seen = arrivals;
            Thread.sleep(Duration.ofNanos(Math.min(POLL.toNanos(), due - System.nanoTime())));
        }
    }
}
