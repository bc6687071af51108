package dev.sluice.runtime.platform.health;

import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Whether one service answers. A frozen process keeps its port and its connections open, so only asking it tells it
 * from a busy one. Until {@link HealthMonitor} watches it, it is taken to answer. Thread-safe.
 */
public final class ServiceProbe {
    static final Duration TICK = Duration.ofMillis(250);

    private static final Logger LOG = LoggerFactory.getLogger(ServiceProbe.class);
    private static final Duration BETWEEN_PROBES = Duration.ofSeconds(1);

    /** Counted, not read from a clock, so that a runtime that was itself frozen does not blame its services. */
    private static final int SILENT_TICKS = 20;

    private final String title;
    private final BooleanSupplier probe;
    private final Runnable onSilence;
    private final AtomicInteger ticks = new AtomicInteger();

    /** The first probe loads the client's classes, which on a busy machine takes longer than an outage is given. */
    private volatile boolean asked;

    /** {@code probe} may block or throw. {@code onSilence} runs once in each outage, and must not block. */
    public ServiceProbe(String title, BooleanSupplier probe, Runnable onSilence) {
        this.title = title;
        this.probe = probe;
        this.onSilence = onSilence;
    }

    public ServiceProbe(String title, BooleanSupplier probe) {
        this(title, probe, () -> {});
    }

    public boolean isUnresponsive() {
        return ticks.get() >= SILENT_TICKS;
    }

    /** Any answer will do, not only one to the probe. */
    public void recordResponse() {
        if (ticks.getAndSet(0) >= SILENT_TICKS) {
            LOG.info("{} answers again", title);
        }
    }

    public ApiException unavailableError() {
        return new ApiException(ErrorCode.SERVICE_ERROR, title + " does not answer just now. Try again in a moment.");
    }

    void tick() {
        if (asked && !isUnresponsive() && ticks.incrementAndGet() == SILENT_TICKS) {
            LOG.warn("{} does not answer. Its work waits, and requests that need it get a 503", title);
            onSilence.run();
        }
    }

    /** Asks once, and says how long to wait before asking again. */
    Duration runOnce() {
        try {
            if (probe.getAsBoolean()) {
                recordResponse();
                return BETWEEN_PROBES;
            }
        } catch (RuntimeException e) {
            LOG.debug("{} did not answer: {}", title, e.toString());
        } finally {
            asked = true;
        }
        return TICK;
    }
}
