package dev.sluice.runtime.source.database.sql;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.sluice.domain.json.Json;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a column's values, which the database gives as text, are written in JSON with nothing lost. */
public enum ValueKind {
    TEXT,
    BOOLEAN,
    /** Whole or decimal. */
    NUMBER,
    FLOAT,
    DOUBLE,
    DATE,
    /** A date and a time with no zone. */
    LOCAL_TIMESTAMP,
    /** A date and a time in UTC. */
    INSTANT,
    JSON;

    private static final Pattern TIMESTAMP = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d) ([\\d:.]+)(?:\\+00)?");
    private static final double PLAIN_BELOW = 1e15;

    public String json(@Nullable String value) {
        if (value == null) {
            return "null";
        }
        return switch (this) {
            case TEXT, DATE -> quoted(value);
            case BOOLEAN -> String.valueOf(value.equals("t") || value.equals("1"));
            case NUMBER -> isFinite(value) ? new BigDecimal(value).toPlainString() : quoted(value);
            case FLOAT -> isFinite(value) ? floatingPoint(Float.toString(Float.parseFloat(value))) : quoted(value);
            case DOUBLE -> isFinite(value) ? floatingPoint(Double.toString(Double.parseDouble(value))) : quoted(value);
            case LOCAL_TIMESTAMP, INSTANT -> quoted(timestamp(value));
            case JSON -> embedded(value);
        };
    }

    /** In ISO 8601. What that has no form for, such as infinity or a year before 1, stays as the database writes it. */
    private String timestamp(String value) {
        Matcher parts = TIMESTAMP.matcher(value);
        return parts.matches() && !parts.group(1).contains("-00")
                ? parts.group(1) + 'T' + parts.group(2) + (this == INSTANT ? "Z" : "")
                : value;
    }

    /** JSON has no NaN and no infinity, so they become text. */
    private static boolean isFinite(String number) {
        return Character.isDigit(number.charAt(number.length() - 1));
    }

    /** Java prints ten million as 1.0E7, which would pass for a number that has lost its digits. */
    private static String floatingPoint(String shortest) {
        var number = new BigDecimal(shortest);
        return number.scale() < 1 && Math.abs(number.doubleValue()) < PLAIN_BELOW
                ? number.setScale(1).toPlainString()
                : shortest;
    }

    /** A document that no record could hold, such as one with a name twice, is kept as text. */
    private static String embedded(String document) {
        return Json.fitsInRecord(document) ? document.replace('\n', ' ').replace('\r', ' ') : quoted(document);
    }

    private static String quoted(String text) {
        var json = new StringBuilder(text.length() + 2).append('"');
        JsonStringEncoder.getInstance().quoteAsString(text, json);
        return json.append('"').toString();
    }
}
