package dev.sluice.runtime.target.table;

import static dev.sluice.runtime.target.spi.TargetProblems.badValue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Values;

/** Converts values to the text of table cells. */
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
            throw badValue(FieldKey.named(field), value, "holds half of a character", "Correct the text.");
        }
        return text;
    }

    /** Throws a {@code ProblemException} if the record has a name or a value that UTF-8 cannot hold. */
    public static void requireUnicode(ObjectNode record) {
        record.forEachEntry(TableCells::text);
    }
}
