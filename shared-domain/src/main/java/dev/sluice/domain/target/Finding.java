package dev.sluice.domain.target;

import dev.sluice.domain.model.record.Problem;
import org.jspecify.annotations.Nullable;

/**
 * One result of a connection test. The message is whole sentences, and holds no secret.
 *
 * @param offer a value for one of the connector's settings, which a person may confirm
 */
public record Finding(Level level, String message, @Nullable Offer offer) {
    public record Offer(String setting, String value) {}

    public Finding(Level level, String message) {
        this(level, message, null);
    }

    public enum Level {
        GOOD,
        /** Deliveries may well work, but something is worth knowing. */
        NOTE,
        FAULT
    }

    public static Finding good(String message) {
        return new Finding(Level.GOOD, message);
    }

    public static Finding note(String message) {
        return new Finding(Level.NOTE, message);
    }

    public static Finding fault(Problem problem) {
        return new Finding(Level.FAULT, problem.description());
    }
}
