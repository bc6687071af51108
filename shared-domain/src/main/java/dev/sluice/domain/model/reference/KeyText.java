package dev.sluice.domain.model.reference;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import dev.sluice.domain.model.record.Values;

/** The text by which keys match: the number 7 and the cell "7" are one key, and "007" is another. */
public final class KeyText {
    private KeyText() {}

    /** Text without its outer white space, or a number in its shortest plain form. Empty for null. */
    public static String of(JsonNode value) {
        return Values.plainText(
                        value.isFloatingPointNumber()
                                ? DecimalNode.valueOf(value.decimalValue().stripTrailingZeros())
                                : value)
                .strip();
    }
}
