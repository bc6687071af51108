package dev.sluice.domain.schema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.record.Problem;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Says why a value is not of its field's type, as closely as the value allows. */
final class Complaints {
    private static final String CORRECT = "Correct the value, or change the field's type.";

    private record Complaint(String text, String advice) {}

    private Complaints() {}

    static Problem about(FieldType type, String field, JsonNode value, Notation notation) {
        String text = FieldType.bare(value.asText());
        Complaint closer = type.isNumber()
                ? number(type, value, text, notation)
                : type.isMoment() ? moment(type, text, notation) : null;
        Complaint complaint = closer == null ? new Complaint("is not " + type.noun(), CORRECT) : closer;
        return Problem.ofValue(Problem.Type.INVALID_VALUE, field, value, complaint.text(), complaint.advice());
    }

    private static @Nullable Complaint number(FieldType type, JsonNode value, String text, Notation notation) {
        BigDecimal number = FieldType.number(value, text, notation);
        if (number != null) {
            return type == FieldType.INT && number.stripTrailingZeros().scale() > 0
                    ? null
                    : new Complaint(
                            "is too large for " + type.noun(), "Correct the value, or make the field a decimal.");
        }
        if (DecimalMark.POINT.read(text) == null && DecimalMark.COMMA.read(text) == null) {
            return null;
        }
        return notation instanceof Notation.Marked(DecimalMark mark)
                ? new Complaint(
                        "is not " + type.noun() + " in its column's format (" + mark.code() + ")",
                        "Write it as the rest of the column is written, or set the field's format in the schema.")
                : new Complaint(
                        "is not " + type.noun() + " in plain form (1234.5)",
                        "Correct the value, or set the field's format in the schema to 1,234.5 or 1.234,5.");
    }

    private static @Nullable Complaint moment(FieldType type, String text, Notation notation) {
        if (FieldType.moment(text, notation) != null) {
            return new Complaint(
                    "has a time of day and so is not a date", "Remove the time, or make the field a timestamp.");
        }
        if (notation instanceof Notation.Patterned patterned) {
            return new Complaint(
                    "is not " + type.noun() + " in the format " + patterned.pattern(),
                    "Correct the value, or change the field's format in the schema.");
        }
        if (Dates.read(text, DateOrder.DMY) == null && Dates.read(text, DateOrder.MDY) == null) {
            return null;
        }
        return notation instanceof Notation.Ordered(DateOrder order)
                ? new Complaint(
                        "is not " + type.noun() + " in its column's order (" + order.code() + ")",
                        "Write it as the rest of the column is written, or as 2026-03-15.")
                : new Complaint(
                        "could have its day or its month first",
                        "Write it as 2026-03-15, or set the field's format in the schema to dmy or mdy.");
    }
}
