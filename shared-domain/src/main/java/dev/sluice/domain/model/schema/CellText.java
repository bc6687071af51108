package dev.sluice.domain.model.schema;

import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Text from a file that nothing has typed as a string, so that filters and expressions may take it for a number.
 *
 * @param type the type that the schema is going to give it, if any
 * @param commaLikely whether the text has no format of its own, in a file that seems to have decimal commas
 */
public record CellText(String text, @Nullable FieldType type, ValueFormat format, boolean commaLikely) {
    private static final Pattern CODE = Pattern.compile("\\s*(0\\d|\\+\\d{7})");
    private static final Pattern LETTERS_AND_DIGITS = Pattern.compile("\\p{L}+-?\\d+|\\d+\\p{L}+");

    public static CellText untyped(String text) {
        return new CellText(text, null, ValueFormat.PLAIN, false);
    }

    /** Null unless the text is a number in its field's format, or with no format in plain form. */
    public @Nullable BigDecimal number() {
        String stripped = FieldType.strip(text);
        if (stripped.chars().noneMatch(Character::isDigit) || isUnclear()) {
            return null;
        }
        return format instanceof ValueFormat.Numeric numeric
                ? numeric.read(stripped)
                : DecimalMark.parsePlain(stripped);
    }

    /** Whether the text is a number such as 1.234 that its file may mean as 1234. */
    public boolean isUnclear() {
        return commaLikely && DecimalMark.hasUnclearPoint(text);
    }

    /** Whether the text is a number in any format. 1,250 and $5 are, although {@link #number} cannot tell which. */
    public boolean looksNumeric() {
        if (number() != null) {
            return true;
        }
        String stripped = FieldType.strip(text);
        String digits = NumberText.of(stripped).number();
        return (DecimalMark.POINT.read(digits) != null || DecimalMark.COMMA.read(digits) != null)
                && !LETTERS_AND_DIGITS.matcher(stripped).matches();
    }

    /** Whether the text starts like 007 or a telephone number, in a field that is not known to hold numbers. */
    public boolean isCode() {
        return (type == null || !type.isNumber()) && CODE.matcher(text).lookingAt();
    }

    /** Two cells are the same if their text is, or their number. 007 is not the cell 7. */
    public boolean sameAs(CellText other) {
        if (text.equals(other.text)) {
            return true;
        }
        BigDecimal number = isCode() || other.isCode() ? null : number();
        BigDecimal others = number == null ? null : other.number();
        return number != null && others != null && number.compareTo(others) == 0;
    }

    /** Whether this cell and another must be ordered as numbers, and cannot be ordered if one is none. */
    public boolean ordersAsNumberWith(CellText other) {
        return looksNumeric() || other.looksNumeric();
    }

    /** The same for text that is no cell, such as a limit that a pipeline has in quotes. */
    public boolean ordersAsNumberWith(String other) {
        return untyped(other).number() != null && looksNumeric();
    }
}
