package dev.sluice.domain.engine;

import dev.sluice.domain.json.LowerCaseCode;
import java.util.List;

/** How a record counts: failed if any path failed, else delivered if any reached a target, else filtered. */
public enum Verdict implements LowerCaseCode {
    DELIVERED,
    FILTERED,
    FAILED;

    public static Verdict of(List<Outcome> outcomes) {
        Verdict verdict = FILTERED;
        for (Outcome outcome : outcomes) {
            if (outcome instanceof Outcome.Failed) {
                return FAILED;
            }
            if (outcome instanceof Outcome.Emitted) {
                verdict = DELIVERED;
            }
        }
        return verdict;
    }
}
