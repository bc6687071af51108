package dev.sluice.domain.model.schema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.record.Problem;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Says why a value is not of its field's type, as closely as the value allows. */
final class TypeProblems {
    private static final String CORRECT = "Correct the value, or change the field's type.";

    private record Complaint(String text, String advice) {}

    private TypeProblems() {}

    static Problem describe(FieldType type, String field, JsonNode value, ValueFormat notation) {
        String text = FieldType.strip(value.asText());
        Complaint closer = type.isNumber()
                ? number(type, value, text, notation)
                : type.isTemporal() ? moment(type, text, notation) : null;
        Complaint complaint = closer == null ? new Complaint("is not " + type.noun(), CORRECT) : closer;
        return Problem.ofValue(Problem.Type.INVALID_VALUE, field, value, complaint.text(), complaint.advice());
    }

    private static @Nullable Complaint number(FieldType type, JsonNode value, String text, ValueFormat notation) {
        BigDecimal number = FieldType.parseNumber(value, text, notation);
        if (number != null) {
            return type == FieldType.INT && number.stripTrailingZeros().scale() > 0
                    ? null
                    : new Complaint(
                            "is too large for " + type.noun(), "Correct the value, or make the field a decimal.");
        }
        if (DecimalMark.POINT.read(text) == null && DecimalMark.COMMA.read(text) == null) {
            return null;
        }
        return notation instanceof ValueFormat.Numeric(DecimalMark mark)
                ? new Complaint(
                        "is not " + type.noun() + " in its column's format (" + mark.code() + ")",
                        "Write it as the rest of the column is written, or set the field's format in the schema.")
                : new Complaint(
                        "is not " + type.noun() + " in plain form (1234.5)",
                        "Correct the value, or set the field's format in the schema to 1,234.5 or 1.234,5.");
    }

    private static @Nullable Complaint moment(FieldType type, String text, ValueFormat notation) {
        if (FieldType.parseDateTime(text, notation) != null) {
            return new Complaint(
                    "has a time of day and so is not a date", "Remove the time, or make the field a timestamp.");
        }
        if (notation instanceof ValueFormat.DatePattern patterned) {
            return new Complaint(
                    "is not " + type.noun() + " in the format " + patterned.pattern(),
                    "Correct the value, or change the field's format in the schema.");
        }
        if (DateParser.read(text, DateOrder.DMY) == null && DateParser.read(text, DateOrder.MDY) == null) {
            return null;
        }
        return notation instanceof ValueFormat.OrderedDate(DateOrder order)
                ? new Complaint(
                        "is not " + type.noun() + " in its column's order (" + order.code() + ")",
                        "Write it as the rest of the column is written, or as 2026-03-15.")
                : new Complaint(
                        "could have its day or its month first",
                        "Write it as 2026-03-15, or set the field's format in the schema to dmy or mdy.");
    }
}
