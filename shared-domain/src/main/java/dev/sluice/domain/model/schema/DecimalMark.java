package dev.sluice.domain.model.schema;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The decimal mark of a column. The other mark, a space or an apostrophe may separate thousands. */
public enum DecimalMark {
    POINT("1,234.5", '.', ','),
    COMMA("1.234,5", ',', '.');

    /**
     * A key among a file's column formats that names no field. It is there if the file seems to have decimal commas, so
     * that 1.234 is not taken for a fraction in a column whose own format was not detected.
     */
    public static final String COMMA_LIKELY = "";

    private static final String OTHER_SEPARATORS = " \u00A0\u202F\u2009'\u2019";
    private static final int MAX_LENGTH = 1_000;
    private static final int MAX_EXPONENT = 10_000;

    private final String code;
    private final char mark;
    private final char thousands;

    DecimalMark(String code, char mark, char thousands) {
        this.code = code;
        this.mark = mark;
        this.thousands = thousands;
    }

    /** The format that stands for this mark in a schema and in a stored layout. */
    public String code() {
        return code;
    }

    /** The mark that an example ({@code 1.234,5}) or a spreadsheet's pattern ({@code #,##0.00}) shows, if it is one. */
    static @Nullable DecimalMark ofFormat(String format) {
        if (format.equals(POINT.code)) {
            return POINT;
        }
        if (format.equals(COMMA.code)) {
            return COMMA;
        }
        String example = format.replace('#', '1');
        boolean point = POINT.read(example) != null;
        boolean comma = COMMA.read(example) != null;
        if (point && comma) {
            return example.contains(".") ? COMMA : POINT;
        }
        return point ? POINT : comma ? COMMA : null;
    }

    /** Whether the text is a number such as 1.234, whose point may as well stand between thousands. */
    public static boolean hasUnclearPoint(String text) {
        String digits = FieldType.strip(text);
        return digits.indexOf('.') >= 0 && POINT.read(digits) != null && COMMA.read(digits) != null;
    }

    /** The number as programs write it, with a point and nothing between thousands; null if the text is not one. */
    static @Nullable BigDecimal parsePlain(String text) {
        // Most text that is no number ends in something else, and an exception takes far longer than this look.
        int last = text.length() - (text.endsWith(".") ? 2 : 1);
        if (last < 0 || !Character.isDigit(text.charAt(last))) {
            return null;
        }
        try {
            BigDecimal number = text.length() > MAX_LENGTH ? null : new BigDecimal(text);
            return number != null && hasBoundedScale(number) ? number : null;
        } catch (NumberFormatException e) {
            return null;
        }
    }

    /** Guards against a number such as 1e999999999, which takes hours to round or to print in full. */
    static boolean hasBoundedScale(BigDecimal number) {
        return Math.abs((long) number.scale()) <= MAX_EXPONENT;
    }

    /** The number, or null if the text is not one when written this way. */
    public @Nullable BigDecimal read(String text) {
        if (this == POINT && isPlain(text)) {
            return parsePlain(text);
        }
        String signed = withLeadingSign(toAscii(text));
        int start = signed.startsWith("-") || signed.startsWith("+") ? 1 : 0;
        int end = start;
        while (end < signed.length() && (isDigit(signed.charAt(end)) || isSeparator(signed.charAt(end)))) {
            end++;
        }
        String whole = ungrouped(signed.substring(start, end));
        String rest = signed.substring(end);
        if (whole == null || rest.indexOf(thousands) >= 0) {
            return null;
        }
        return parsePlain(signed.substring(0, start) + whole + rest.replace(mark, '.'));
    }

    /** The digits without separators. Null unless grouped as in 1,234,567, or as India's 12,34,567. */
    private @Nullable String ungrouped(String whole) {
        int first = 0;
        while (first < whole.length() && isDigit(whole.charAt(first))) {
            first++;
        }
        if (first == whole.length()) {
            return whole;
        }
        String separator = whole.substring(first, first + 1);
        String[] groups = whole.split(separator.equals(".") ? "\\." : separator, -1);
        if (first == 0 || first > 3 || whole.charAt(0) == '0' || groups[groups.length - 1].length() != 3) {
            return null;
        }
        int size = separator.equals(",") && first < 3 && groups[1].length() == 2 ? 2 : 3;
        for (int i = 1; i < groups.length - 1; i++) {
            if (groups[i].length() != size) {
                return null;
            }
        }
        return String.join("", groups);
    }

    private boolean isSeparator(char c) {
        return c == thousands || OTHER_SEPARATORS.indexOf(c) >= 0;
    }

    /** Turns the accountant's (12) and 12-, and the Unicode minus, into a leading hyphen. */
    private static String withLeadingSign(String text) {
        if (text.startsWith("(") && text.endsWith(")")) {
            return "-" + text.substring(1, text.length() - 1);
        }
        return text.endsWith("-") ? "-" + text.substring(0, text.length() - 1) : text.replace('\u2212', '-');
    }

    /** Turns the full-width digits and signs of East Asian keyboards into ASCII. */
    private static String toAscii(String text) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            if (chars[i] >= '＋' && chars[i] <= '９') {
                chars[i] = (char) (chars[i] - '０' + '0');
            }
        }
        return new String(chars);
    }

    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!isDigit(c) && c != '.' && (c != '-' || i > 0)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
