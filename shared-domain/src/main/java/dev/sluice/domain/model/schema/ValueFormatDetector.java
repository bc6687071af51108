package dev.sluice.domain.model.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Detects a column's format from its values, which vote between two candidates: decimal point or decimal comma for
 * numbers, and day first or month first for dates. A value that fits neither is ignored here, and fails later.
 */
public final class ValueFormatDetector {
    /** If some values are ambiguous, the winning format needs this many times the votes of the other. */
    private static final int WINNING_RATIO = 3;

    private final Field field;
    private final boolean semicolons;
    private long firstVotes;
    private long secondVotes;
    private long ambiguous;
    private long ambiguousWithDot;
    private long sameEitherWay;
    private boolean sawBothMarks;
    private @Nullable String example;

    /** {@code semicolons} is whether they separate the file's cells, which suggests a decimal comma. */
    public ValueFormatDetector(Field field, boolean semicolons) {
        this.semicolons = semicolons;
        this.field = field;
    }

    /** Whether the field is a number or a date for which the schema gives no format. */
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
            sameEitherWay++;
        } else if (value.isTextual() && !value.textValue().isBlank()) {
            String text = FieldType.strip(value.textValue());
            if (field.type().isNumber()) {
                addNumber(text);
            } else {
                addDate(text);
            }
        }
    }

    /** A value that the two candidates read differently, or else one that only the second can read. */
    public @Nullable String example() {
        return example;
    }

    /** The format that the column's own values prove, if they do. */
    public @Nullable String provenFormat() {
        int ratio = ambiguous == 0 ? 1 : WINNING_RATIO;
        boolean number = field.type().isNumber();
        if (firstVotes > secondVotes && firstVotes >= ratio * secondVotes) {
            return number ? DecimalMark.POINT.code() : DateOrder.DMY.code();
        }
        if (secondVotes > firstVotes && secondVotes >= ratio * firstVotes && !hasOnlyStrayCommas()) {
            return number ? DecimalMark.COMMA.code() : DateOrder.MDY.code();
        }
        return null;
    }

    /** Whether no format is proven, although the choice would change how some values are read. */
    public boolean isAmbiguous() {
        return provenFormat() == null && (ambiguous > 0 || firstVotes + secondVotes > 0);
    }

    /** Whether the values so far give no reason to expect another spelling further on. */
    public boolean isConclusive() {
        return provenFormat() != null
                || (!isAmbiguous()
                        && sameEitherWay > 0
                        && (field.type() == FieldType.INT || field.type().isTemporal()));
    }

    /**
     * How to read the column.
     *
     * @param otherColumns the mark that the file's other columns prove, if they agree on one
     */
    public Decision decide(@Nullable DecimalMark otherColumns) {
        String proven = provenFormat();
        if (proven != null) {
            return new Decision.Format(proven);
        }
        return field.type().isNumber() ? decideNumber(otherColumns) : decideDate();
    }

    /** How a column is to be read. */
    public sealed interface Decision {
        record Format(String code) implements Decision {}

        /** Values are read only where they can mean one thing. */
        record Plain() implements Decision {}

        /** The values do not decide it, so a person must set the format. */
        record Ambiguous() implements Decision {}
    }

    private Decision decideNumber(@Nullable DecimalMark otherColumns) {
        if (ambiguous > 0 && firstVotes + secondVotes > 0) {
            return new Decision.Ambiguous();
        }
        if (otherColumns != null) {
            return new Decision.Format(otherColumns.code());
        }
        if (field.type() == FieldType.INT || firstVotes > 0) {
            // In a whole number a comma separates thousands. In a file with semicolons, a dot does.
            boolean comma = semicolons && ambiguous == ambiguousWithDot;
            return new Decision.Format((comma ? DecimalMark.COMMA : DecimalMark.POINT).code());
        }
        // 1.234 is read with a decimal point without proof, unless the file is separated by semicolons.
        boolean plain = ambiguous == 0 || (!semicolons && ambiguous == ambiguousWithDot);
        return plain ? new Decision.Plain() : new Decision.Ambiguous();
    }

    private Decision decideDate() {
        if (ambiguous > 0 && ambiguous == ambiguousWithDot && secondVotes == 0) {
            return new Decision.Format(DateOrder.DMY.code()); // Wherever dates are written with dots, the day is first.
        }
        boolean fewStrays = firstVotes + secondVotes == 0 && sameEitherWay > WINNING_RATIO * ambiguous;
        return isAmbiguous() && !fewStrays ? new Decision.Ambiguous() : new Decision.Plain();
    }

    /** One mistyped 1,5 must not turn a column of 1.234 and 2.345 into thousands. */
    private boolean hasOnlyStrayCommas() {
        return field.type().isNumber()
                && !semicolons
                && !sawBothMarks
                && ambiguousWithDot > WINNING_RATIO * secondVotes;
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

    private void addDate(String text) {
        if (DateParser.mayStartWithShortYear(text)) {
            count(text, true, true, false);
            return;
        }
        OffsetDateTime dayFirst = DateParser.read(text, DateOrder.DMY);
        OffsetDateTime monthFirst = DateParser.read(text, DateOrder.MDY);
        boolean same = dayFirst != null && dayFirst.equals(monthFirst);
        // 01/01/2026 is the same in both orders, but is no sign that the column's order is irrelevant.
        if (!same || !text.matches("\\d{1,2}[-/.]\\d.*")) {
            count(text, dayFirst != null, monthFirst != null, same);
        }
    }

    private void count(String text, boolean first, boolean second, boolean same) {
        if (same) {
            sameEitherWay++;
        } else if (first && second) {
            example = ambiguous++ == 0 ? text : example;
            ambiguousWithDot += text.matches("\\D?\\d+\\..*") ? 1 : 0;
        } else if (first) {
            firstVotes++;
        } else if (second) {
            secondVotes++;
            example = example == null ? text : example;
        }
    }
}
