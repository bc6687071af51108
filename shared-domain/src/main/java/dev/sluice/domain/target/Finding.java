package dev.sluice.domain.target;

import dev.sluice.domain.model.record.Problem;

/** One result of a connection test. The message is whole sentences, and holds no secret. */
public record Finding(Level level, String message) {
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
