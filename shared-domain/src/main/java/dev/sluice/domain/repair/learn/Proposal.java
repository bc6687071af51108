package dev.sluice.domain.repair.learn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.sluice.domain.model.record.FieldKey;
import java.util.List;

/**
 * What was learned.
 *
 * @param steps a repair that turns each example into its corrected form. Empty if none was found, or none is needed
 * @param results for each line, what the steps make of it, or JSON null where they fail
 * @param unsure the lines to check, first those whose correction would teach most
 * @param unexplained the fields for whose corrections no steps were found
 */
public record Proposal(ArrayNode steps, List<JsonNode> results, List<Unsure> unsure, List<FieldKey> unexplained) {
    /** {@code index} counts the lines from 0. */
    public record Unsure(int index, Reason reason) {}

    /** Why a line should be checked, the weightiest reason first. */
    public enum Reason {
        NOTHING_LEARNED,
        STEPS_FAIL,
        EXPLANATIONS_DISAGREE,
        UNLIKE_EXAMPLES
    }
}
