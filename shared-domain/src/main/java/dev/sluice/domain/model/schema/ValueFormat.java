package dev.sluice.domain.model.schema;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** How a field's values are written, parsed from the format in a schema or a step. */
public sealed interface ValueFormat {
    /** No format is known, so only spellings that mean one thing are read. */
    ValueFormat PLAIN = new Plain();

    record Plain() implements ValueFormat {}

    /** Text from a file that has its own way to write null, so that empty text is a value. */
    record Exact() implements ValueFormat {
        /** Stands among the formats of such a file's columns. No field has this name. */
        public static final String MARK = "[exact]";

        /** Stands there too if the field holds JSON values, so that its text is a JSON string. */
        public static String jsonMark(String field) {
            return "[json]" + field;
        }
    }

    /**
     * Numbers with separators, a currency or a percent sign.
     *
     * @param mark null if it is not known. A number with a separator is then read only in its plain form
     * @param currency the one currency that a value may name
     * @param percent null if a value with a percent sign is refused
     * @param onlyPercent whether text without a percent sign is refused, as it could be on either scale
     */
    record Numeric(
            @Nullable DecimalMark mark,
            @Nullable String currency,
            @Nullable Percent percent,
            boolean onlyPercent) implements ValueFormat {

        Numeric(@Nullable DecimalMark mark) {
            this(mark, null, null, false);
        }

        /** Null if the text is no number in this format. */
        @Nullable
        BigDecimal read(String text) {
            NumberText written = NumberText.of(text);
            BigDecimal number = readDigits(written.number());
            if (number == null
                    || (written.currency() != null && !written.currency().equals(currency))) {
                return null;
            }
            if (written.percent()) {
                return percent == null ? null : percent == Percent.FRACTION ? number.movePointLeft(2) : number;
            }
            return onlyPercent && number.signum() != 0 ? null : number;
        }

        @Nullable
        BigDecimal readDigits(String number) {
            if (mark != null) {
                return mark.read(number);
            }
            return number.indexOf(',') < 0 ? DecimalMark.POINT.read(number) : null;
        }
    }

    /**
     * Dates and times.
     *
     * @param order null if it is not known, or if there is a pattern
     * @param years null if the format names none
     * @param serials null if a serial number is refused
     */
    record Dates(
            @Nullable DateOrder order,
            @Nullable DatePattern pattern,
            @Nullable YearRange years,
            @Nullable SerialDates serials)
            implements ValueFormat {

        /** Null if the text is no date in this format. Throws a {@link TimeZones.UnclearZoneException}. */
        @Nullable
        OffsetDateTime read(String text) {
            OffsetDateTime moment =
                    pattern == null ? DateParser.read(text, order, range()) : pattern.read(text, range());
            return moment != null || serials == null ? moment : serials.read(text);
        }

        YearRange range() {
            return years != null ? years : pattern == null ? YearRange.STANDARD : YearRange.OF_PATTERNS;
        }

        Dates with(YearRange range) {
            return new Dates(order, pattern, range, serials);
        }
    }

    record BooleanWords(String yes, String no) implements ValueFormat {}

    /** Time counted from 1970, in units of ten to the power of {@code -digits} seconds. */
    record Epoch(int digits) implements ValueFormat {
        private static final BigDecimal YEAR_10000 = BigDecimal.valueOf(253_402_300_800L);

        @Nullable
        OffsetDateTime read(String text) {
            BigDecimal count = DecimalMark.parsePlain(text);
            if (count == null || count.movePointLeft(digits).abs().compareTo(YEAR_10000) >= 0) {
                return null;
            }
            BigDecimal seconds = count.movePointLeft(digits);
            BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
            return Instant.ofEpochSecond(
                            whole.longValue(),
                            seconds.subtract(whole).movePointRight(9).longValue())
                    .atOffset(ZoneOffset.UTC);
        }
    }
}
