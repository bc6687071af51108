package dev.sluice.runtime.platform.limits;

import java.time.Duration;

/**
 * The limits on clients. Times are counted in ticks of {@link RequestGuard}, not clock time, so that a pause of the
 * runtime does not time its clients out.
 *
 * @param connections beyond this many, the one that has kept the server waiting longest is closed
 * @param largeBodyBytes the total size of all bodies in memory, not counting the first MiB of each
 */
record RequestLimits(int connections, long largeBodyBytes) {
    static final int TICKS_PER_SECOND = 4;
    static final Duration TICK = Duration.ofSeconds(1).dividedBy(TICKS_PER_SECOND);

    /** The time allowed from connecting to the end of the first request's headers. */
    static final int FIRST_HEADERS = 10 * TICKS_PER_SECOND;

    /** The time allowed from a response to the end of the next request's headers. */
    static final int NEXT_HEADERS = 30 * TICKS_PER_SECOND;

    /** A body that arrives at this rate or faster never times out. */
    static final int MIN_BYTES_PER_TICK = 500 / TICKS_PER_SECOND;

    /** How far a body may fall behind that rate. */
    static final int MAX_BODY_LAG = 20 * TICKS_PER_SECOND;

    /**
     * How long a request may make no progress while MongoDB is unresponsive. Those that need no database end sooner.
     */
    static final int MAX_STALL = 2 * TICKS_PER_SECOND;

    /**
     * How long a connection stays open after a refusal. Closing with input unread can keep the reply from the client.
     */
    static final int LINGER = 2 * TICKS_PER_SECOND;

    static final int SMALL_BODY_BYTES = 1 << 20;

    /** Bodies get a small share of the heap, because a parsed body takes many times its size. */
    static RequestLimits standard() {
        return new RequestLimits(4096, Runtime.getRuntime().maxMemory() / 32);
    }
}
