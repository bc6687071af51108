package dev.sluice.domain.repair.suggest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.repair.suggest.Suggestion.Risk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A suggestion that has not been tried yet.
 *
 * @param quotesValues whether its words or steps hold text from the records, which rules it out for a sensitive field
 * @param otherField a second field that the steps change
 */
record Candidate(
        String title,
        List<ObjectNode> steps,
        Risk risk,
        @Nullable String caution,
        @Nullable String choice,
        boolean quotesValues,
        @Nullable FieldKey otherField) {

    static Candidate safe(String title, List<ObjectNode> steps) {
        return new Candidate(title, steps, Risk.SAFE, null, null, false, null);
    }

    /** With a null {@code doubt}, nothing changes. */
    Candidate guessing(@Nullable String doubt) {
        return doubt == null ? this : withRisk(risk == Risk.DROPS ? risk : Risk.GUESSES, doubt);
    }

    Candidate dropping(String loss) {
        return withRisk(Risk.DROPS, loss);
    }

    Candidate oneOf(String group) {
        return new Candidate(title, steps, risk, caution, group, quotesValues, otherField);
    }

    Candidate quoting() {
        return new Candidate(title, steps, risk, caution, choice, true, otherField);
    }

    Candidate alsoChanging(FieldKey other) {
        return new Candidate(title, steps, risk, caution, choice, quotesValues, other);
    }

    private Candidate withRisk(Risk other, String why) {
        return new Candidate(
                title, steps, other, caution == null ? why : caution + " " + why, choice, quotesValues, otherField);
    }
}
