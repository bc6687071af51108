package dev.sluice.runtime.platform.limits;

import java.time.Duration;

/**
 * How much the server puts up with. Times are counted in ticks of the guard and not read from a clock, so that a pause
 * of the runtime is not held against its clients.
 *
 * @param connections past this many, the one that has kept the server waiting longest is closed
 * @param largeBodyBytes what all bodies in memory may come to, beyond the first MiB of each
 */
record RequestLimits(int connections, long largeBodyBytes) {
    static final int TICKS_PER_SECOND = 4;
    static final Duration TICK = Duration.ofSeconds(1).dividedBy(TICKS_PER_SECOND);

    /** From connecting to the end of the first request's headers. */
    static final int FIRST_HEADERS = 10 * TICKS_PER_SECOND;

    /** From an answer to the end of the next request's headers. */
    static final int NEXT_HEADERS = 30 * TICKS_PER_SECOND;

    /** A body of any size may take as long as it likes at this rate. */
    static final int MIN_BYTES_PER_TICK = 500 / TICKS_PER_SECOND;

    /** How far a body may fall behind that rate. */
    static final int MAX_BODY_LAG = 20 * TICKS_PER_SECOND;

    /** How long a request may stand still while MongoDB is silent. Those that need no database end sooner. */
    static final int MAX_STALL = 2 * TICKS_PER_SECOND;

    /** Closing at once, with input unread, can keep a refusal from its client. */
    static final int LINGER = 2 * TICKS_PER_SECOND;

    static final int SMALL_BODY_BYTES = 1 << 20;

    /** A parsed body takes many times its size. */
    static RequestLimits standard() {
        return new RequestLimits(4096, Runtime.getRuntime().maxMemory() / 32);
    }
}
