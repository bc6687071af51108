package dev.sluice.domain.model.record;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The id of one record. Its {@code toString} is the text that users see and that is stored, so that form is fixed. */
public sealed interface MessageId {
    /** An id with no structure that Sluice uses, such as an event's. Make one with {@link MessageId#of}. */
    record Text(String text) implements MessageId {
        @JsonValue
        @Override
        public String toString() {
            return text;
        }
    }

    /**
     * The id of a row of a file. Its text is made only when it is asked for.
     *
     * @param prefix the same for all rows of one file, and ends in a hyphen
     * @param number the row's position, from 1
     */
    record Row(String prefix, long number) implements MessageId {
        private static final int DIGITS = 10;
        private static final Pattern TEXT = Pattern.compile("(?s)(.*-)(?!0{10})([0-9]{10})");

        /** The length of the text. */
        public int length() {
            return prefix.length() + DIGITS;
        }

        @JsonValue
        @Override
        public String toString() {
            String digits = Long.toString(number);
            return new StringBuilder(length())
                    .append(prefix)
                    .repeat('0', DIGITS - digits.length())
                    .append(digits)
                    .toString();
        }
    }

    /** Reads a stored id. A row that is replayed from its failure log gets the same id as when its file was read. */
    @JsonCreator
    static MessageId of(String text) {
        int hyphen = text.length() - Row.DIGITS - 1;
        Matcher row = text.startsWith("-", hyphen) ? Row.TEXT.matcher(text) : null;
        return row != null && row.matches() ? new Row(row.group(1), Long.parseLong(row.group(2))) : new Text(text);
    }
}
