package dev.sluice.domain.model.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a column's values have shown of its format. Every column has two candidates: a decimal point or a decimal comma,
 * or the day or the month first. A value that neither can read counts for nothing, so it fails alone later.
 */
public final class ValueFormatDetector {
    /** With values around that a wrong choice would misread, the winner must be this far ahead. */
    private static final int CLEAR_LEAD = 3;

    private final Field field;
    private final boolean semicolons;
    private long forFirst;
    private long forSecond;
    private long ambiguous;
    private long ambiguousWithDot;
    private long alike;
    private boolean sawBothMarks;
    private @Nullable String example;

    /** {@code semicolons} says that they separate the file's cells, as they do where the comma is the decimal mark. */
    public ValueFormatDetector(Field field, boolean semicolons) {
        this.semicolons = semicolons;
        this.field = field;
    }

    /** Whether a file has anything to decide about this field. */
    public static boolean isNeeded(Field field) {
        return (field.type().isNumber() || field.type().isTemporal())
                && field.format().equals(ValueFormat.PLAIN);
    }

    public Field field() {
        return field;
    }

    public void add(ObjectNode record) {
        JsonNode value = field.key().read(record);
        if (value.isNumber()) {
            alike++;
        } else if (value.isTextual() && !value.textValue().isBlank()) {
            String text = FieldType.strip(value.textValue());
            if (field.type().isNumber()) {
                addNumber(text);
            } else {
                addMoment(text);
            }
        }
    }

    /** A value that the two candidates read differently, or else one that only the second can read. */
    public @Nullable String example() {
        return example;
    }

    /** The format that the column's own values prove, if they do. */
    public @Nullable String provenFormat() {
        int lead = ambiguous == 0 ? 1 : CLEAR_LEAD;
        boolean number = field.type().isNumber();
        if (forFirst > forSecond && forFirst >= lead * forSecond) {
            return number ? DecimalMark.POINT.code() : DateOrder.DMY.code();
        }
        if (forSecond > forFirst && forSecond >= lead * forFirst && !isSwayedByStrayCommas()) {
            return number ? DecimalMark.COMMA.code() : DateOrder.MDY.code();
        }
        return null;
    }

    /** Whether some values would be misread by a wrong choice, or speak for opposite ones. */
    public boolean isAmbiguous() {
        return provenFormat() == null && (ambiguous > 0 || forFirst + forSecond > 0);
    }

    /** Whether the values so far give no reason to expect another spelling further on. */
    public boolean isConclusive() {
        return provenFormat() != null
                || (!isAmbiguous()
                        && alike > 0
                        && (field.type() == FieldType.INT || field.type().isTemporal()));
    }

    /**
     * How to read the column.
     *
     * @param neighbours the mark that the file's other columns prove, if they agree on one
     */
    public Decision decide(@Nullable DecimalMark neighbours) {
        String proven = provenFormat();
        if (proven != null) {
            return new Decision.Format(proven);
        }
        return field.type().isNumber() ? decideNumber(neighbours) : decideMoment();
    }

    /** How a column is to be read. */
    public sealed interface Decision {
        record Format(String code) implements Decision {}

        /** Values are read only where they can mean one thing. */
        record Plain() implements Decision {}

        /** Only a person can say. */
        record Ambiguous() implements Decision {}
    }

    private Decision decideNumber(@Nullable DecimalMark neighbours) {
        if (ambiguous > 0 && forFirst + forSecond > 0) {
            return new Decision.Ambiguous();
        }
        if (neighbours != null) {
            return new Decision.Format(neighbours.code());
        }
        if (field.type() == FieldType.INT || forFirst > 0) {
            // A whole number has no decimals, so its comma sets off thousands; so does its dot, where the comma is
            // decimal.
            boolean comma = semicolons && ambiguous == ambiguousWithDot;
            return new Decision.Format((comma ? DecimalMark.COMMA : DecimalMark.POINT).code());
        }
        // Programs write 1.234 for a little over one, so that needs no proof outside the lands of the semicolon.
        boolean plain = ambiguous == 0 || (!semicolons && ambiguous == ambiguousWithDot);
        return plain ? new Decision.Plain() : new Decision.Ambiguous();
    }

    private Decision decideMoment() {
        if (ambiguous > 0 && ambiguous == ambiguousWithDot && forSecond == 0) {
            return new Decision.Format(DateOrder.DMY.code()); // Wherever dates are written with dots, the day is first.
        }
        boolean fewStrays = forFirst + forSecond == 0 && alike > CLEAR_LEAD * ambiguous;
        return isAmbiguous() && !fewStrays ? new Decision.Ambiguous() : new Decision.Plain();
    }

    /** One mistyped 1,5 must not turn a column of 1.234 and 2.345 into thousands. */
    private boolean isSwayedByStrayCommas() {
        return field.type().isNumber() && !semicolons && !sawBothMarks && ambiguousWithDot > CLEAR_LEAD * forSecond;
    }

    private void addNumber(String text) {
        BigDecimal point = DecimalMark.POINT.read(text);
        BigDecimal comma = DecimalMark.COMMA.read(text);
        sawBothMarks |= comma != null && text.contains(".") && text.contains(",");
        if (field.type() == FieldType.INT && (point == null) != (comma == null)) {
            BigDecimal only = Objects.requireNonNullElse(point, comma);
            if (only.stripTrailingZeros().scale() > 0) {
                return; // It fails in either format.
            }
        }
        count(text, point != null, comma != null, point != null && comma != null && point.compareTo(comma) == 0);
    }

    private void addMoment(String text) {
        if (DateParser.mayStartWithShortYear(text)) {
            count(text, true, true, false);
            return;
        }
        OffsetDateTime dayFirst = DateParser.read(text, DateOrder.DMY);
        OffsetDateTime monthFirst = DateParser.read(text, DateOrder.MDY);
        boolean same = dayFirst != null && dayFirst.equals(monthFirst);
        // 01/01/2026 reads alike, and yet shows that the column's order matters.
        if (!same || !text.matches("\\d{1,2}[-/.]\\d.*")) {
            count(text, dayFirst != null, monthFirst != null, same);
        }
    }

    private void count(String text, boolean first, boolean second, boolean same) {
        if (same) {
            alike++;
        } else if (first && second) {
            example = ambiguous++ == 0 ? text : example;
            ambiguousWithDot += text.matches("\\D?\\d+\\..*") ? 1 : 0;
        } else if (first) {
            forFirst++;
        } else if (second) {
            forSecond++;
            example = example == null ? text : example;
        }
    }
}
