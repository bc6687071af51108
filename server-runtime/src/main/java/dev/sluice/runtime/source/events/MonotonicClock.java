package dev.sluice.runtime.source.events;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.atomic.AtomicLong;

/** The time to the microsecond, and later at every call, whatever the clock does. Thread-safe. */
final class MonotonicClock {
    private final AtomicLong lastMicros = new AtomicLong();

    Instant next() {
        long now = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
        return Instant.EPOCH.plus(lastMicros.updateAndGet(last -> Math.max(last + 1, now)), ChronoUnit.MICROS);
    }
}
