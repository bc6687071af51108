package dev.sluice.domain.model.record;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;

/** How JSON values compare, and how messages show them. */
public final class Values {
    private static final int SHOWN_LENGTH = 80;
    private static final Comparator<JsonNode> BY_VALUE =
            (a, b) -> a.isNumber() && b.isNumber() ? compareNumbers(a, b) : a.equals(b) ? 0 : 1;

    private Values() {}

    /** Equality in which 1, 1.0 and 1.00 are one number, at any depth. */
    public static boolean equal(JsonNode a, JsonNode b) {
        return a.equals(BY_VALUE, b);
    }

    public static int compareNumbers(JsonNode a, JsonNode b) {
        return a.decimalValue().compareTo(b.decimalValue());
    }

    /** Null, or text with nothing but white space. */
    public static boolean isEmpty(JsonNode value) {
        return value.isNull() || (value.isTextual() && value.textValue().isBlank());
    }

    /** Text as it is, null as nothing, and anything else as JSON. */
    public static String text(JsonNode value) {
        return value.isNull() ? "" : value.isContainerNode() ? value.toString() : value.asText();
    }

    /** As {@link #text}, but a decimal of ordinary size has no exponent. */
    public static String plainText(JsonNode value) {
        return value.isBigDecimal() && Math.abs((long) value.decimalValue().scale()) <= SHOWN_LENGTH
                ? value.decimalValue().toPlainString()
                : text(value);
    }

    /** The value as JSON, cut short enough for a sentence. */
    public static String abbreviate(JsonNode value) {
        return truncate(value.toString(), SHOWN_LENGTH);
    }

    /** At most {@code length} characters and an ellipsis, never half a character. */
    public static String truncate(String text, int length) {
        if (text.length() <= length) {
            return text;
        }
        return text.substring(0, Character.isHighSurrogate(text.charAt(length - 1)) ? length - 1 : length) + "…";
    }

    /** False for text with one half of a surrogate pair, for which UTF-8 has no form. */
    public static boolean isValidUnicode(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))
                    && !(i + 1 < text.length() && Character.isSurrogatePair(text.charAt(i), text.charAt(++i)))) {
                return false;
            }
        }
        return true;
    }

    /** The kind of value, with its article: "a number". */
    public static String kind(JsonNode value) {
        return switch (value.getNodeType()) {
            case NUMBER -> "a number";
            case STRING -> "text";
            case BOOLEAN -> "true or false";
            case ARRAY -> "a list";
            case OBJECT -> "an object";
            case NULL, MISSING, BINARY, POJO -> "nothing";
        };
    }
}
