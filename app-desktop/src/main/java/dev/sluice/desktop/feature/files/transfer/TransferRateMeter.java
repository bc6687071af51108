package dev.sluice.desktop.feature.files.transfer;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;

/** Measures bytes a second over the last few seconds. */
final class TransferRateMeter {
    private static final Duration WINDOW = Duration.ofSeconds(4);
    private static final Duration MIN_ELAPSED = Duration.ofMillis(250);

    private record Measurement(long nanos, long bytes) {}

    private final Deque<Measurement> measurements = new ArrayDeque<>();

    /** Adds a measurement and returns the rate, which is zero until enough time has passed. */
    long record(long nanos, long bytes) {
        if (!measurements.isEmpty() && bytes < measurements.getLast().bytes()) {
            reset();
        }
        measurements.add(new Measurement(nanos, bytes));
        while (measurements.size() > 2 && nanos - measurements.getFirst().nanos() > WINDOW.toNanos()) {
            measurements.removeFirst();
        }
        long elapsed = nanos - measurements.getFirst().nanos();
        return elapsed < MIN_ELAPSED.toNanos()
                ? 0
                : Math.round((bytes - measurements.getFirst().bytes()) * 1e9 / elapsed);
    }

    /** Call this after a pause, so that neither the wait nor the parts that arrived earlier count as speed. */
    void reset() {
        measurements.clear();
    }
}
