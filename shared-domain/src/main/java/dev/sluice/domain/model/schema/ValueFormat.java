package dev.sluice.domain.model.schema;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How a field's values are written, parsed from the format in a schema or a step. */
public sealed interface ValueFormat {
    /** No format is known, so only spellings that mean one thing are read. */
    ValueFormat PLAIN = new Plain();

    record Plain() implements ValueFormat {}

    record Numeric(DecimalMark mark) implements ValueFormat {}

    record OrderedDate(DateOrder order) implements ValueFormat {}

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

    record DatePattern(String pattern, DateTimeFormatter formatter) implements ValueFormat {
        private static final ZonedDateTime EXAMPLE = ZonedDateTime.of(2026, 3, 15, 0, 0, 0, 0, ZoneOffset.UTC);

        /** Null unless a date survives formatting and parsing with the pattern. {@code YYYY-MM-DD} fails that. */
        static @Nullable DatePattern of(String pattern) {
            try {
                var made = new DatePattern(
                        pattern,
                        new DateTimeFormatterBuilder()
                                .parseCaseInsensitive()
                                .appendPattern(pattern)
                                .parseDefaulting(ChronoField.ERA, 1)
                                .toFormatter(Locale.ENGLISH)
                                .withResolverStyle(ResolverStyle.STRICT));
                OffsetDateTime back = made.parse(made.formatter.format(EXAMPLE));
                return back != null && back.toLocalDate().equals(EXAMPLE.toLocalDate()) ? made : null;
            } catch (IllegalArgumentException | DateTimeException e) {
                return null;
            }
        }

        /** Also accepts ISO dates, because spreadsheet cells and cast values arrive so whatever the pattern. */
        @Nullable
        OffsetDateTime read(String text) {
            OffsetDateTime moment = parse(text);
            if (moment != null || text.length() < 10 || DateParser.iso(text.substring(0, 10)) == null) {
                return moment;
            }
            return pattern.matches("[yu]+-d.*") ? null : DateParser.read(text, null);
        }

        private @Nullable OffsetDateTime parse(String text) {
            try {
                TemporalAccessor parsed = formatter.parse(text);
                LocalTime time = parsed.query(TemporalQueries.localTime());
                if (time == null && parsed.isSupported(ChronoField.MINUTE_OF_HOUR)) {
                    return null; // hh with no a, or mm meant as the month: part of the text would be dropped
                }
                ZoneId zone = parsed.query(TemporalQueries.zone());
                return ZonedDateTime.of(
                                LocalDate.from(parsed),
                                time == null ? LocalTime.MIDNIGHT : time,
                                zone == null ? ZoneOffset.UTC : zone)
                        .toOffsetDateTime();
            } catch (DateTimeException e) {
                return null;
            }
        }
    }
}
