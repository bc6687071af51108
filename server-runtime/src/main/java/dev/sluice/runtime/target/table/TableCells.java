package dev.sluice.runtime.target.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.record.Values;

/** Values as the text of a cell. */
public final class TableCells {
    // Written out in full, 1e999999999 would fill the heap.
    private static final int LONGEST_PLAIN = 1000;

    private TableCells() {}

    /** Objects and lists as JSON, and numbers with every digit. Throws a {@code ProblemException} for what UTF-8 cannot hold. */
    public static String text(String field, JsonNode value) {
        if (value.isBigDecimal() && Math.abs((long) value.decimalValue().scale()) <= LONGEST_PLAIN) {
            return value.decimalValue().toPlainString();
        }
        String text = Values.text(value);
        if (!Values.isValidUnicode(text) || !Values.isValidUnicode(field)) {
            throw refusal(field, value, "holds half of a character", "Correct the text.");
        }
        return text;
    }

    /** Throws a {@code ProblemException} unless the record has fields, and each can be a cell. */
    public static void requireRow(ObjectNode record) {
        if (record.isEmpty()) {
            throw new ProblemException(Problem.of(
                    Problem.Type.TARGET_REFUSED,
                    "the record has no fields to make a row of",
                    "Fill it in, or filter such records out."));
        }
        record.properties().forEach(field -> text(field.getKey(), field.getValue()));
    }

    public static ProblemException refusal(String field, JsonNode value, String complaint, String advice) {
        return new ProblemException(Problem.ofValue(
                Problem.Type.TARGET_REFUSED, FieldKey.named(field).toString(), value, complaint, advice));
    }
}
