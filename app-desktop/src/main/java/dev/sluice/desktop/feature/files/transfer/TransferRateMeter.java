package dev.sluice.desktop.feature.files.transfer;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;

/** Bytes a second over the last few seconds. */
final class TransferRateMeter {
    private static final Duration WINDOW = Duration.ofSeconds(4);
    private static final Duration MIN_ELAPSED = Duration.ofMillis(250);

    private record Measurement(long nanos, long bytes) {}

    private final Deque<Measurement> readings = new ArrayDeque<>();

    /** Zero until there is enough to tell. */
    long record(long nanos, long bytes) {
        if (!readings.isEmpty() && bytes < readings.getLast().bytes()) {
            reset();
        }
        readings.add(new Measurement(nanos, bytes));
        while (readings.size() > 2 && nanos - readings.getFirst().nanos() > WINDOW.toNanos()) {
            readings.removeFirst();
        }
        long elapsed = nanos - readings.getFirst().nanos();
        return elapsed < MIN_ELAPSED.toNanos()
                ? 0
                : Math.round((bytes - readings.getFirst().bytes()) * 1e9 / elapsed);
    }

    /** After a break, so that neither the wait nor the parts that arrived earlier count as speed. */
    void reset() {
        readings.clear();
    }
}
