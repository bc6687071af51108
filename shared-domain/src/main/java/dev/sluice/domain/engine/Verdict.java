package dev.sluice.domain.engine;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;

/** How a record counts: failed if any path failed, else delivered if any reached a target, else filtered. */
public enum Verdict {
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

    @JsonValue
    public String code() {
        return name().toLowerCase(Locale.ROOT);
    }
}
