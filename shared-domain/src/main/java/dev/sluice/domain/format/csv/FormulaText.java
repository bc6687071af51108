package dev.sluice.domain.format.csv;

import java.util.regex.Pattern;

/** Keeps a spreadsheet from running the text of a CSV cell. Every CSV that Sluice writes uses it. */
public final class FormulaText {
    private static final Pattern FORMULA = Pattern.compile("[\\t\\r\\n]|[\\s\\u00A0\\uFEFF]*+[=+\\-@＝＋－＠]");
    private static final Pattern NEGATIVE_NUMBER = Pattern.compile("-\\.?[0-9][0-9.,]*+([eE][+-]?[0-9]++)?");

    private FormulaText() {}

    /** Puts an apostrophe before text that a spreadsheet may take for a formula. A negative number is none. */
    public static String escape(String text) {
        boolean plain = text.isEmpty()
                || Character.isLetterOrDigit(text.charAt(0))
                || !FORMULA.matcher(text).lookingAt()
                || NEGATIVE_NUMBER.matcher(text).matches();
        return plain ? text : "'" + text;
    }
}
