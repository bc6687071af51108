package dev.sluice.runtime.platform.settings;

import java.time.Duration;

/** The waits that are no settings, but that a test may shorten for the runtime that it starts. */
public enum Timeout {
    /** How soon Temporal gives the work of a killed runtime to another. A heartbeat is sent every two seconds. */
    HEARTBEAT(15),
    /** How often alerts are worked out. */
    ALERT_CHECK(3),
    /** How long the doctor waits for the first poll of a worker that has just started, or just heard of a queue. */
    FIRST_POLL(6),
    /** How long a pull may write and commit nothing before it is broken off. */
    PULL_STALL(1800),
    /** How long events gather for a target that writes an object for each batch. */
    OBJECT_LINGER(5);

    private final Duration standard;

    Timeout(int seconds) {
        standard = Duration.ofSeconds(seconds);
    }

    /** The system property that overrides it, in milliseconds. */
    public String property() {
        return "sluice.timeout." + name();
    }

    public Duration get() {
        return Duration.ofMillis(Long.getLong(property(), standard.toMillis()));
    }
}
