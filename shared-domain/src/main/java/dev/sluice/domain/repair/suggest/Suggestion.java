package dev.sluice.domain.repair.suggest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.json.LowerCaseCode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Steps that mend some of one field's wrong values, and leave valid values as they are.
 *
 * @param cause the id of the cause with the most of those values
 * @param steps a repair. Those of several suggestions can be joined in any order
 * @param fixes how many values they mend
 * @param passes how many records have no wrong field afterwards, with these steps alone
 * @param caution what is guessed or dropped, as a sentence; null if it is safe
 * @param choice shared by suggestions that read the same values differently, of which a person takes one
 * @param examples the commonest changes; none for a sensitive field
 */
public record Suggestion(
        String cause,
        String field,
        String title,
        JsonNode steps,
        long fixes,
        long passes,
        Risk risk,
        @Nullable String caution,
        @Nullable String choice,
        List<ExampleChange> examples) {

    /** From the best to the worst. */
    public enum Risk implements LowerCaseCode {
        SAFE,
        GUESSES,
        /** Information is lost, whether or not something is guessed too. */
        DROPS
    }

    /** The fields that the steps change in {@code count} records. */
    public record ExampleChange(JsonNode before, JsonNode after, long count) {}
}
