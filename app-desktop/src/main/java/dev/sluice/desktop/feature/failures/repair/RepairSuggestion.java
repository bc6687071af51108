package dev.sluice.desktop.feature.failures.repair;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.desktop.ui.form.RecordKeys;
import dev.sluice.domain.api.FailureApi.Cause;
import dev.sluice.domain.api.FailureApi.ValueCount;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.model.step.Steps;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Suggests the step that most likely repairs a cause. The preview then shows whether it does. */
final class RepairSuggestion {
    private record TypeFormat(FieldType type, String format) {}

    private static final List<TypeFormat> CANDIDATE_FORMATS = List.of(
            new TypeFormat(FieldType.DECIMAL, "1,234.5"),
            new TypeFormat(FieldType.DECIMAL, "1.234,5"),
            new TypeFormat(FieldType.DATE, "dmy"),
            new TypeFormat(FieldType.DATE, "mdy"));

    private RepairSuggestion() {}

    /** {@code sample} is one of the cause's records as it arrived. Empty if the cause gives no clue. */
    static Optional<ObjectNode> of(Cause cause, JsonNode sample) {
        String field = cause.field();
        if (field == null) {
            return Optional.empty();
        }
        if (cause.errorType().equals(Problem.Type.MISSING_VALUE.name())) {
            return Optional.of(similarField(field, sample)
                    .map(other -> step("rename_key", on(other).put("to", field)))
                    .orElseGet(() -> step("default_value", on(field))));
        }
        if (cause.errorType().equals(Problem.Type.INCOMPARABLE_VALUES.name())) {
            return Optional.of(step("cast", on(field).put("type", "decimal")));
        }
        List<JsonNode> values = cause.values().stream()
                .flatMap(value -> parseValue(value).stream())
                .toList();
        return values.isEmpty() ? Optional.empty() : Optional.of(forValues(field, values));
    }

    /** Replaces the value with no value, for the user to change. */
    static ObjectNode replacing(String field, JsonNode value) {
        return step("replace_value", on(field).<ObjectNode>set("from", value).putNull("to"));
    }

    /** Empty for a value that the runtime truncated. */
    static Optional<JsonNode> parseValue(ValueCount value) {
        try {
            return Optional.of(Json.parse(value.value()));
        } catch (MalformedJsonException truncated) {
            return Optional.empty();
        }
    }

    private static ObjectNode forValues(String field, List<JsonNode> values) {
        JsonNode commonest = values.getFirst();
        if (commonest.isTextual()
                && !commonest.textValue().equals(commonest.textValue().strip())) {
            return step("trim", on(field));
        }

        List<TypeFormat> fitting = CANDIDATE_FORMATS.stream()
                .filter(candidate -> !converts(candidate.type(), NullNode.getInstance(), commonest))
                .filter(candidate -> values.stream()
                        .allMatch(value -> converts(candidate.type(), TextNode.valueOf(candidate.format()), value)))
                .toList();
        if (fitting.isEmpty()) {
            return replacing(field, commonest);
        }
        ObjectNode cast = on(field).put("type", fitting.getFirst().type().name().toLowerCase(Locale.ROOT));
        // A guess between day and month, or point and comma, would deliver wrong values, so that is left to the user.
        return step(
                "cast",
                fitting.size() == 1 ? cast.put("format", fitting.getFirst().format()) : cast);
    }

    private static boolean converts(FieldType type, JsonNode format, JsonNode value) {
        try {
            type.convert("value", value, Spec.read(format, "format", type::parseFormat));
            return true;
        } catch (ProblemException unreadable) {
            return false;
        }
    }

    /** A field whose name differs only in letter case, spaces or punctuation. */
    private static Optional<String> similarField(String field, JsonNode sample) {
        return RecordKeys.of(sample).stream()
                .map(FieldKey::toString)
                .filter(other -> !other.equals(field) && letters(other).equals(letters(field)))
                .findFirst();
    }

    private static String letters(String name) {
        return name.replaceAll("[^\\p{L}\\p{N}]", "").toLowerCase(Locale.ROOT);
    }

    private static ObjectNode on(String field) {
        return Json.object().put("key", field);
    }

    private static ObjectNode step(String kind, ObjectNode parameters) {
        return Json.object().put(Steps.FUNCTION, kind).set(Steps.PARAMETERS, parameters);
    }
}
