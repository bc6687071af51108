package dev.sluice.runtime.target.spi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;

/** The two kinds of problem that a target reports. Failures are grouped by {@code cause}, so it holds no record's value. */
public final class TargetProblems {
    private TargetProblems() {}

    /** The target is at fault, so the delivery is worth another try. */
    public static Problem unavailable(String cause, String advice) {
        return Problem.of(Problem.Type.TARGET_UNAVAILABLE, cause, advice);
    }

    /** Another try would be refused too. */
    public static Problem refused(String cause, String advice) {
        return Problem.of(Problem.Type.TARGET_REFUSED, cause, advice);
    }

    /** Refuses a record for the value at {@code key}. */
    public static ProblemException badValue(FieldKey key, JsonNode value, String complaint, String advice) {
        return new ProblemException(
                Problem.ofValue(Problem.Type.TARGET_REFUSED, key.toString(), value, complaint, advice));
    }
}
