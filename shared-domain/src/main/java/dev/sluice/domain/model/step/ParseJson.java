package dev.sluice.domain.model.step;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.step.StepKind.Parameter;
import java.util.List;

/** Reads text as the JSON that it holds. A value that is not text is parsed already. */
final class ParseJson {
    static final StepKind KIND = new StepKind(
            "parse_json",
            "Parse JSON text",
            List.of(Parameter.KEY, MapValue.TO),
            spec -> MapValue.parse(spec, ParseJson::read));

    private ParseJson() {}

    private static JsonNode read(String field, JsonNode value) {
        if (!value.isTextual()) {
            return value.deepCopy();
        }
        try {
            JsonNode parsed = Values.isEmpty(value) ? NullNode.getInstance() : Json.parse(value.textValue());
            if (Json.depth(parsed) > Json.MAX_RECORD_DEPTH) {
                throw new ProblemException(
                        problem(field, value, "is nested more than " + Json.MAX_RECORD_DEPTH + " levels deep"));
            }
            return parsed;
        } catch (MalformedJsonException e) {
            throw new ProblemException(problem(field, value, "is not JSON").withDetail(String.valueOf(e.getMessage())));
        }
    }

    private static Problem problem(String field, JsonNode value, String complaint) {
        return Problem.ofValue(Problem.Type.INVALID_VALUE, field, value, complaint, "Correct the text.");
    }
}
