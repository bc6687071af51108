package dev.sluice.domain.model.schema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.record.Problem;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Builds the most specific message for a value that is not of its field's type. */
final class TypeProblems {
    private static final String CORRECT = "Correct the value, or change the field's type.";

    private record Explanation(String text, String advice) {}

    private TypeProblems() {}

    static Problem describe(FieldType type, String field, JsonNode value, ValueFormat format) {
        String text = FieldType.strip(value.asText());
        Explanation specific = type.isNumber()
                ? number(type, value, text, format)
                : type.isTemporal() ? temporal(type, text, format) : null;
        Explanation explanation = specific == null ? new Explanation("is not " + type.noun(), CORRECT) : specific;
        return Problem.ofValue(Problem.Type.INVALID_VALUE, field, value, explanation.text(), explanation.advice());
    }

    private static @Nullable Explanation number(FieldType type, JsonNode value, String text, ValueFormat format) {
        BigDecimal number = FieldType.parseNumber(value, text, format);
        if (number != null) {
            return type == FieldType.INT && number.stripTrailingZeros().scale() > 0
                    ? null
                    : new Explanation(
                            "is too large for " + type.noun(), "Correct the value, or make the field a decimal.");
        }
        if (DecimalMark.POINT.read(text) == null && DecimalMark.COMMA.read(text) == null) {
            return null;
        }
        return format instanceof ValueFormat.Numeric(DecimalMark mark)
                ? new Explanation(
                        "is not " + type.noun() + " in its column's format (" + mark.code() + ")",
                        "Write it as the rest of the column is written, or set the field's format in the schema.")
                : new Explanation(
                        "is not " + type.noun() + " in plain form (1234.5)",
                        "Correct the value, or set the field's format in the schema to 1,234.5 or 1.234,5.");
    }

    private static @Nullable Explanation temporal(FieldType type, String text, ValueFormat format) {
        if (FieldType.parseDateTime(text, format) != null) {
            return new Explanation(
                    "has a time of day and so is not a date", "Remove the time, or make the field a timestamp.");
        }
        if (format instanceof ValueFormat.DatePattern patterned) {
            return new Explanation(
                    "is not " + type.noun() + " in the format " + patterned.pattern(),
                    "Correct the value, or change the field's format in the schema.");
        }
        if (DateParser.read(text, DateOrder.DMY) == null && DateParser.read(text, DateOrder.MDY) == null) {
            return null;
        }
        return format instanceof ValueFormat.OrderedDate(DateOrder order)
                ? new Explanation(
                        "is not " + type.noun() + " in its column's order (" + order.code() + ")",
                        "Write it as the rest of the column is written, or as 2026-03-15.")
                : new Explanation(
                        "could have its day or its month first",
                        "Write it as 2026-03-15, or set the field's format in the schema to dmy or mdy.");
    }
}
