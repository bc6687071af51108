package dev.sluice.runtime.target.mongo.history;

import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.runtime.target.spi.TargetProblems;

/** Ends work in rounds that gets nowhere, because others keep changing the same documents. Not thread-safe. */
public final class RoundLimit {
    private static final int MAX_IDLE_ROUNDS = 200;

    private long least = Long.MAX_VALUE;
    private int idle;

    /** Throws a {@code ProblemException} that is worth another try, if {@code remaining} has not fallen for long. */
    public void ended(long remaining) {
        idle = remaining < least ? 0 : idle + 1;
        least = Math.min(least, remaining);
        if (idle > MAX_IDLE_ROUNDS) {
            throw new ProblemException(TargetProblems.unavailable(
                    "some documents of the collection are changed faster than Sluice can write them",
                    "Try again when the other writer has stopped."));
        }
    }
}
