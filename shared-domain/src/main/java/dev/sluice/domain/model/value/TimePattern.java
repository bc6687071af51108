package dev.sluice.domain.model.value;

import com.fasterxml.jackson.annotation.JsonValue;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A {@link DateTimeFormatter} pattern in English with no zone, in which {@code o} is the day as 1st, 2nd and so on, {@code b} the half-year, {@code e} the day of the week from 1 for Monday, and {@code i} Weekday or Weekend. It may also be {@code epochSeconds} or {@code epochMillis}, in UTC. */
public final class TimePattern {
    private static final int FIRST_SHORT_YEAR = 1950;
    private static final Map<Long, String> ORDINALS = texts(31, ConvertNotation::ordinal);
    private static final Map<Long, String> HALF_YEARS = texts(12, month -> month <= 6 ? "1" : "2");
    private static final Map<Long, String> KINDS_OF_DAY = texts(7, day -> day < 6 ? "Weekday" : "Weekend");
    private static final Pattern TOKEN = Pattern.compile("'[^']*+(?:''[^']*+)*+'|([A-Za-z])\\1*+|[^A-Za-z']++|'");

    private final String pattern;
    private final String letters;
    private final DateTimeFormatter formatter;

    /** Throws {@link IllegalArgumentException} for a pattern that is not well formed. */
    public TimePattern(String pattern) {
        var builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        var used = new StringBuilder();
        for (MatchResult token :
                TOKEN.matcher(isEpoch(pattern) ? "yMd" : pattern).results().toList()) {
            String letter = Objects.requireNonNullElse(token.group(1), "");
            if (!"yuYMLQqbdoDEeiFwWHhKkmsSa".contains(letter)) {
                throw new IllegalArgumentException("It cannot have the letter " + letter);
            }
            used.append(letter);
            switch (token.group()) {
                case "o" -> builder.appendText(ChronoField.DAY_OF_MONTH, ORDINALS);
                case "b" -> builder.appendText(ChronoField.MONTH_OF_YEAR, HALF_YEARS);
                case "e" -> builder.appendValue(ChronoField.DAY_OF_WEEK);
                case "i" -> builder.appendText(ChronoField.DAY_OF_WEEK, KINDS_OF_DAY);
                case "yy" -> builder.appendValueReduced(ChronoField.YEAR_OF_ERA, 2, 2, FIRST_SHORT_YEAR);
                case "w", "ww" ->
                    builder.appendValue(
                            IsoFields.WEEK_OF_WEEK_BASED_YEAR, token.group().length(), 2, SignStyle.NEVER);
                case "YYYY" -> builder.appendValue(IsoFields.WEEK_BASED_YEAR, 4);
                default -> builder.appendPattern(token.group());
            }
        }
        this.pattern = pattern;
        letters = used.toString();
        formatter = builder.toFormatter(Locale.ENGLISH);
    }

    private static Map<Long, String> texts(int last, Function<Long, String> text) {
        return LongStream.rangeClosed(1, last).boxed().collect(Collectors.toUnmodifiableMap(number -> number, text));
    }

    static boolean isEpoch(String pattern) {
        return pattern.equals("epochSeconds") || pattern.equals("epochMillis");
    }

    static int fullYear(int twoDigits) {
        return FIRST_SHORT_YEAR + Math.floorMod(twoDigits - FIRST_SHORT_YEAR, 100);
    }

    /** Null if the time lacks a part that the pattern has. */
    public @Nullable String write(PartialTime time) {
        for (int i = 0; i < letters.length(); i++) {
            if (!time.has(letters.charAt(i))) {
                return null;
            }
        }
        if (isEpoch(pattern)) {
            Instant instant = time.value().toInstant(ZoneOffset.UTC);
            return Long.toString(pattern.equals("epochMillis") ? instant.toEpochMilli() : instant.getEpochSecond());
        }
        return formatter.format(time.value());
    }

    @Nullable
    PartialTime read(String text) {
        var position = new ParsePosition(0);
        TemporalAccessor parts = formatter.parseUnresolved(text, position);
        // A half-year does not tell the month.
        if (parts == null || letters.contains("b") || position.getIndex() < text.length()) {
            return null;
        }
        try {
            int year = Math.max(get(parts, ChronoField.YEAR_OF_ERA), get(parts, ChronoField.YEAR));
            int clockHour = get(parts, ChronoField.CLOCK_HOUR_OF_AMPM);
            int hour = clockHour < 0
                    ? get(parts, ChronoField.HOUR_OF_DAY)
                    : clockHour % 12 + 12 * Math.max(0, get(parts, ChronoField.AMPM_OF_DAY));
            LocalTime time = hour < 0
                    ? null
                    : LocalTime.of(
                            hour,
                            Math.max(0, get(parts, ChronoField.MINUTE_OF_HOUR)),
                            Math.max(0, get(parts, ChronoField.SECOND_OF_MINUTE)),
                            Math.max(0, get(parts, ChronoField.NANO_OF_SECOND)));
            if (parts.isSupported(ChronoField.DAY_OF_YEAR) && year >= 0) {
                LocalDate date = LocalDate.ofYearDay(year, get(parts, ChronoField.DAY_OF_YEAR));
                return PartialTime.of(year, date.getMonthValue(), date.getDayOfMonth(), time);
            }
            return PartialTime.of(
                    year, get(parts, ChronoField.MONTH_OF_YEAR), get(parts, ChronoField.DAY_OF_MONTH), time);
        } catch (DateTimeException e) {
            return null;
        }
    }

    @JsonValue
    @Override
    public String toString() {
        return pattern;
    }

    private static int get(TemporalAccessor parts, ChronoField field) {
        return parts.isSupported(field) ? field.checkValidIntValue(parts.getLong(field)) : -1;
    }
}
