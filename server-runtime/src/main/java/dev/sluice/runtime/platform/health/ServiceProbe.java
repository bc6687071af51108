package dev.sluice.runtime.platform.health;

import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tracks whether one service responds. A frozen process keeps its port and connections open, so only a request can tell
 * it from a busy one. The service counts as responsive until a {@link HealthMonitor} probes it. Thread-safe.
 */
public final class ServiceProbe {
    static final Duration TICK = Duration.ofMillis(250);

    private static final Logger LOG = LoggerFactory.getLogger(ServiceProbe.class);
    private static final Duration PROBE_INTERVAL = Duration.ofSeconds(1);

    /** The timeout is counted in ticks, not clock time, so that a pause of the runtime is not taken for an outage. */
    private static final int TIMEOUT_TICKS = 20;

    private final String title;
    private final BooleanSupplier probe;
    private final Runnable onOutage;
    private final AtomicInteger ticks = new AtomicInteger();
    private volatile UnaryOperator<String> explanation = UnaryOperator.identity();

    /** The timeout starts after the first probe, whose class loading can outlast it on a busy machine. */
    private volatile boolean probedOnce;

    /** {@code probe} may block or throw. {@code onOutage} runs once in each outage, and must not block. */
    public ServiceProbe(String title, BooleanSupplier probe, Runnable onOutage) {
        this.title = title;
        this.probe = probe;
        this.onOutage = onOutage;
    }

    public ServiceProbe(String title, BooleanSupplier probe) {
        this(title, probe, () -> {});
    }

    public boolean isUnresponsive() {
        return ticks.get() >= TIMEOUT_TICKS;
    }

    /** Resets the timeout. A response to any request counts, not only one to the probe. */
    public void recordResponse() {
        if (ticks.getAndSet(0) >= TIMEOUT_TICKS) {
            LOG.info("{} answers again", title);
        }
    }

    public ApiException unavailableError() {
        return new ApiException(
                ErrorCode.SERVICE_ERROR,
                explanation.apply(title + " does not answer just now. Try again in a moment."));
    }

    /** Adds what is known of the cause to {@link #unavailableError}. */
    void explainWith(UnaryOperator<String> explanation) {
        this.explanation = explanation;
    }

    void tick() {
        if (probedOnce && !isUnresponsive() && ticks.incrementAndGet() == TIMEOUT_TICKS) {
            LOG.warn("{} does not answer. Its work waits, and requests that need it get a 503", title);
            onOutage.run();
        }
    }

    /** Probes once, and returns the pause before the next probe. */
    Duration runOnce() {
        try {
            if (probe.getAsBoolean()) {
                recordResponse();
                return PROBE_INTERVAL;
            }
        } catch (RuntimeException e) {
            LOG.debug("{} did not answer: {}", title, e.toString());
        } finally {
            probedOnce = true;
        }
        return TICK;
    }
}
