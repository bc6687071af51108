package dev.sluice.domain.model.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.re2j.Pattern;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.spec.Patterns;
import dev.sluice.domain.model.spec.Spec;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One field of a schema. {@code min}, {@code max} and {@code oneOf} hold values of the field's own type.
 *
 * @param scale the most digits that a decimal may have after its point, not counting zeros at the end
 * @param aliases other names that a file may have in the place of the key's last name
 */
public record Field(
        String name,
        FieldKey key,
        FieldType type,
        boolean required,
        ValueFormat format,
        @Nullable Integer scale,
        @Nullable Pattern pattern,
        @Nullable JsonNode min,
        @Nullable JsonNode max,
        List<JsonNode> oneOf,
        List<String> aliases,
        boolean sensitive) {
    private static final int MAX_SCALE = 38;
    /** An optional field with no rules. */
    public static Field of(FieldKey key, FieldType type) {
        return new Field(
                key.toString(),
                key,
                type,
                false,
                ValueFormat.PLAIN,
                null,
                null,
                null,
                null,
                List.of(),
                List.of(),
                false);
    }

    static Field parse(Spec spec) {
        spec.object(
                "name",
                "type",
                "required",
                "format",
                "scale",
                "pattern",
                "min",
                "max",
                "oneOf",
                "aliases",
                "sensitive");
        FieldType type = FieldType.parse(spec.get("type"));
        ValueFormat format = type.parseFormat(spec.get("format"));
        var field = new Field(
                spec.get("name").text(),
                FieldKey.parse(spec.get("name")),
                type,
                spec.get("required").flag(false),
                format,
                spec.get("scale")
                        .optional()
                        .map(scale -> scale.wholeNumber(0, MAX_SCALE))
                        .orElse(null),
                spec.get("pattern").optional().map(Patterns::parse).orElse(null),
                spec.get("min")
                        .optional()
                        .flatMap(min -> bound(min, type, format))
                        .orElse(null),
                spec.get("max")
                        .optional()
                        .flatMap(max -> bound(max, type, format))
                        .orElse(null),
                spec.get("oneOf").items().stream()
                        .flatMap(item -> typed(item, type, format).stream())
                        .toList(),
                spec.get("aliases").items().stream().map(Spec::text).distinct().toList(),
                spec.get("sensitive").flag(false));
        if (field.scale != null && type != FieldType.DECIMAL) {
            spec.get("scale").refuse("Only a decimal has a scale. Make the field a decimal, or leave the scale out.");
        }
        if (!field.aliases.isEmpty() && field.key.parts().stream().anyMatch(FieldKey.Part.Index.class::isInstance)) {
            spec.get("aliases").refuse("A field inside a list cannot have aliases. Rename it with a step in prepare.");
        }
        if (field.min != null && field.max != null && field.compare(field.min, field.max) > 0) {
            spec.get("max").refuse("max is below min, so no value could pass.");
        }
        return field;
    }

    /** Whether the value, which is not empty, has the field's type in any usual format and keeps its rules. */
    public boolean couldHold(JsonNode given) {
        JsonNode value = type.isNumber() && given.isTextual()
                ? TextNode.valueOf(NumberText.of(given.textValue()).number())
                : given;
        return Stream.of(
                        "",
                        DecimalMark.POINT.code(),
                        DecimalMark.COMMA.code(),
                        DateOrder.DMY.code(),
                        DateOrder.MDY.code())
                .map(code -> formatFor(Map.of(name, code)))
                .distinct()
                .anyMatch(readAs -> read(value, readAs).isPresent());
    }

    /** The value in the field's type. Empty if it is empty, has another type or breaks a rule. */
    public Optional<JsonNode> read(JsonNode value, ValueFormat readAs) {
        try {
            return Optional.of(check(value, readAs)).filter(typed -> !typed.isNull());
        } catch (ProblemException e) {
            return Optional.empty();
        }
    }

    /** The format in which to read this field. What the schema's own format says wins over what the column showed. */
    public ValueFormat formatFor(Map<String, String> columnFormats) {
        if (type == FieldType.STRING && columnFormats.containsKey(ValueFormat.Exact.MARK)) {
            return new ValueFormat.Exact();
        }
        String code = columnFormats.get(name);
        return code == null ? format : FormatCode.parse(code).under(format, type);
    }

    /** Finds the field by its key and types it in place, or throws a {@link ProblemException}. */
    void apply(ObjectNode record, ValueFormat readAs) {
        JsonNode given = key.read(record);
        JsonNode value = check(given, readAs);
        boolean unchanged = type == FieldType.STRING && given.isTextual() && !value.isNull();
        if (!given.isNull() && !unchanged) {
            key.write(record, value);
        }
    }

    /** The value converted to the field's type. Throws a {@link ProblemException} if that fails or a rule is broken. */
    JsonNode check(JsonNode given, ValueFormat readAs) {
        JsonNode value = type.convert(name, given, readAs);
        if (!value.isNull()) {
            checkRules(given, value);
        } else if (required) {
            throw new ProblemException(Problem.of(
                            Problem.Type.MISSING_VALUE,
                            name + " is required but has no value",
                            "Fill in the value, or make the field optional in the schema.")
                    .withField(name));
        }
        return value;
    }

    private void checkRules(JsonNode given, JsonNode value) {
        if (scale != null && value.decimalValue().stripTrailingZeros().scale() > scale) {
            throw ruleViolation(given, "has more decimal places than the scale of " + scale);
        }
        if (pattern != null && !pattern.matches(value.asText())) {
            throw ruleViolation(given, "does not match the pattern " + pattern.pattern());
        }
        if (min != null && compare(value, min) < 0) {
            throw ruleViolation(given, "is below the minimum of " + min.asText());
        }
        if (max != null && compare(value, max) > 0) {
            throw ruleViolation(given, "is above the maximum of " + max.asText());
        }
        if (!oneOf.isEmpty() && oneOf.stream().noneMatch(allowed -> Values.equal(allowed, value))) {
            throw ruleViolation(
                    given,
                    "is not one of "
                            + Values.truncate(
                                    oneOf.stream().map(JsonNode::asText).collect(Collectors.joining(", ")), 120));
        }
    }

    private int compare(JsonNode value, JsonNode bound) {
        return switch (type) {
            case INT, DECIMAL, DOUBLE -> Values.compareNumbers(value, bound);
            case TIMESTAMP -> Instant.parse(value.asText()).compareTo(Instant.parse(bound.asText()));
            case STRING, BOOLEAN, DATE, TIME -> value.asText().compareTo(bound.asText());
        };
    }

    private ProblemException ruleViolation(JsonNode given, String complaint) {
        return new ProblemException(Problem.ofValue(
                Problem.Type.INVALID_VALUE,
                name,
                given,
                complaint,
                "Correct the value, or change the rule in the schema."));
    }

    private static Optional<JsonNode> bound(Spec spec, FieldType type, ValueFormat format) {
        if (type == FieldType.BOOLEAN
                || (type == FieldType.STRING && spec.node().isNumber())) {
            spec.refuse("min and max compare values, and this field holds " + type.noun()
                    + ". To limit a text's length, use a pattern such as .{1,20}.");
            return Optional.empty();
        }
        if (Values.isEmpty(spec.node())) {
            spec.refuse("The limit is empty. Give it a value, or leave it out.");
        }
        return typed(spec, type, format);
    }

    /** Converts a rule's value. A date may be in the field's format, but a number is always plain. */
    private static Optional<JsonNode> typed(Spec spec, FieldType type, ValueFormat format) {
        try {
            return Optional.of(type.convert("The value", spec.node(), type.isNumber() ? ValueFormat.PLAIN : format))
                    .filter(value -> !value.isNull());
        } catch (ProblemException e) {
            spec.refuse(e.problem().message() + ".");
            return Optional.empty();
        }
    }
}
