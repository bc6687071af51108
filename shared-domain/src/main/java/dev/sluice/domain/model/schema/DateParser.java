package dev.sluice.domain.model.schema;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the usual spellings of a date, with or without a time. A time that names no zone is in UTC. */
public final class DateParser {
    // A sign and seven digits. The milliseconds of such a year fit a long.
    private static final int LONGEST_YEAR = 8;
    private static final int MAX_LENGTH = 128;
    /** A time, and all that follows it: a zone, and in the output of the Unix command date, the year. */
    private static final Pattern TIME = Pattern.compile(
            "(?i)(?:T|,? +|,? at )(\\d{1,2}):(\\d{2})(?::(\\d{2})(?:[.,](\\d{1,9}))?)? ?(?:([ap])\\.?m\\.?(?=UTC|GMT|[^a-y]|$))? ?(.*?)((?:(?<= )| )\\d{4})?$");

    /** A time alone, with the groups of {@link #TIME}. Only a 12-hour time may leave out its minutes. */
    private static final Pattern TIME_OF_DAY =
            Pattern.compile("(?i)T?(\\d{1,2})(?::(\\d{2})(?::(\\d{2})(?:[.,](\\d{1,9}))?)?)?(?: ?([ap])\\.? ?m\\.?)?");

    private static final Pattern DIGITS = Pattern.compile("(\\d{1,4})([-/. ]) ?(\\d{1,2})\\2 ?(\\d{1,4})\\.?");
    private static final Pattern SHORT_PARTS = Pattern.compile("\\d\\d([-/.])\\d\\d?\\1\\d\\d?(?!\\d)");
    private static final Pattern COMPACT = Pattern.compile("([12]\\d{3})(\\d{2})(\\d{2})");
    private static final Pattern EAST_ASIAN = Pattern.compile("(\\d{4})[年년] ?(\\d{1,2})[月월] ?(\\d{1,2})[日일]");
    private static final String WEEKDAY = "(?iu)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? )?";
    private static final Pattern DAY_THEN_NAME = Pattern.compile(WEEKDAY
            + "(\\d{1,2})(?:st|nd|rd|th|er|\\.)?[-/ ]?(?:de |of )?(\\p{L}+)\\.?,?[-/ ]?(?:de )?(\\d{4}|\\d{2})");
    private static final Pattern NAME_THEN_DAY =
            Pattern.compile(WEEKDAY + "(\\p{L}+)\\.?[-/ ](\\d{1,2})(?:st|nd|rd|th)?(?:, ?|[-/ ])(\\d{4}|\\d{2})");
    private static final Pattern YEAR_THEN_NAME = Pattern.compile("(\\d{4})[-/ ](\\p{L}+)\\.?[-/ ](\\d{1,2})");

    private DateParser() {}

    /**
     * Null if the text is no date. With no {@code order}, also null if the result would depend on the order. Throws a
     * {@link TimeZones.UnclearZoneException}.
     */
    static @Nullable OffsetDateTime read(String text, @Nullable DateOrder order, YearRange years) {
        if (order != null || startsWithYear(text)) {
            return readIn(order == null ? DateOrder.YMD : order, text, years);
        }
        // The order is judged with every two-digit year allowed, so that a refused year does not decide it.
        OffsetDateTime dayFirst = readIn(DateOrder.DMY, text, YearRange.STANDARD);
        OffsetDateTime monthFirst = readIn(DateOrder.MDY, text, YearRange.STANDARD);
        if (dayFirst != null && monthFirst != null && !dayFirst.equals(monthFirst)) {
            return null;
        }
        OffsetDateTime found = dayFirst == null ? monthFirst : dayFirst;
        if (found == null) {
            return null;
        }
        // 15/03/26 is read as a date of these years, and 26/03/14 is not read as one of long ago.
        OffsetDateTime yearFirst =
                hasShortParts(text) && text.charAt(2) != '.' ? readIn(DateOrder.YMD, text, YearRange.STANDARD) : null;
        return yearFirst == null
                        || yearFirst.equals(found)
                        || (years.isLate(found.getYear()) && !years.isLate(yearFirst.getYear()))
                ? readIn(dayFirst == null ? DateOrder.MDY : DateOrder.DMY, text, years)
                : null;
    }

    /** Null if the text is no time of day, or has a date or a zone that a time of day would lose. */
    static @Nullable LocalTime timeOfDay(String text) {
        Matcher time = TIME_OF_DAY.matcher(withPlainSpaces(text));
        try {
            return time.matches() && (time.group(2) != null || time.group(5) != null) ? time(time) : null;
        } catch (DateTimeException e) {
            return null;
        }
    }

    /** Whether the text starts like 26/03/14, where the year may be the first part or the last. */
    static boolean hasShortParts(String text) {
        return SHORT_PARTS.matcher(text).lookingAt();
    }

    /** Whether an offset or a zone follows the time in a text that is a date. */
    static boolean hasZone(String text) {
        Matcher time = TIME.matcher(withPlainSpaces(text));
        return time.find() && !time.group(6).isEmpty();
    }

    /** The day, if the text is exactly {@code 2026-03-15}. Most dates are, so this takes no pattern matching. */
    static @Nullable LocalDate iso(String text) {
        return text.length() == 10 ? leadingIso(text) : null;
    }

    /** Reads a date or timestamp that starts with its year, as typed ones do. A date is its midnight. Null for other text. */
    public static @Nullable Instant isoInstant(String text) {
        LocalDate day = leadingIso(text);
        if (day != null && text.length() == 10) {
            return day.atStartOfDay().toInstant(ZoneOffset.UTC);
        }
        if (day != null && isStoredForm(text)) {
            return day.atTime(digits(text, 11, 13), digits(text, 14, 16), digits(text, 17, 19))
                    .toInstant(ZoneOffset.UTC);
        }
        int yearEnd = text.indexOf('-', 1);
        try {
            if (text.endsWith("Z") && yearEnd >= 4 && yearEnd <= LONGEST_YEAR) {
                return Instant.parse(text);
            }
        } catch (DateTimeParseException e) {
            // It may be in another spelling, such as one without seconds.
        }
        OffsetDateTime time = day == null ? null : FieldType.parseDateTime(text, ValueFormat.PLAIN);
        return time == null ? null : time.toInstant();
    }

    /** Whether the text is exactly like {@code 2026-03-15T09:30:00Z}, which is how a timestamp is stored. */
    static boolean isStoredForm(String text) {
        return text.length() == 20
                && leadingIso(text) != null
                && text.charAt(10) == 'T'
                && text.charAt(13) == ':'
                && text.charAt(16) == ':'
                && text.charAt(19) == 'Z'
                && isBelow(24, digits(text, 11, 13))
                && isBelow(60, digits(text, 14, 16))
                && isBelow(60, digits(text, 17, 19));
    }

    private static boolean isBelow(int limit, int digits) {
        return digits >= 0 && digits < limit;
    }

    private static @Nullable LocalDate leadingIso(String text) {
        if (!startsWithYear(text) || text.charAt(7) != '-') {
            return null;
        }
        int month = digits(text, 5, 7);
        int day = digits(text, 8, 10);
        return date(digits(text, 0, 4), month, day);
    }

    static boolean startsWithYear(String text) {
        return text.length() >= 10 && text.charAt(4) == '-' && digits(text, 0, 4) >= 0;
    }

    private static @Nullable OffsetDateTime readIn(DateOrder order, String given, YearRange years) {
        if (given.length() > MAX_LENGTH) {
            return null;
        }
        String text = withPlainSpaces(given);
        if (text.indexOf(':') < 0) {
            LocalDate day = day(text, order, years);
            return day == null ? null : OffsetDateTime.of(day, LocalTime.MIDNIGHT, ZoneOffset.UTC);
        }
        Matcher time = TIME.matcher(text);
        if (!time.find()) {
            return null;
        }
        String date = text.substring(0, time.start());
        LocalDate day =
                day(time.group(7) == null ? date : date + " " + time.group(7).strip(), order, years);
        if (day == null) {
            return null;
        }
        try {
            LocalDateTime local = day.atTime(time(time));
            return local.atOffset(TimeZones.offset(time.group(6), local));
        } catch (TimeZones.UnclearZoneException e) {
            throw e;
        } catch (DateTimeException e) {
            return null;
        }
    }

    /** The Unix command date puts two spaces before a day of one digit. */
    private static String withPlainSpaces(String text) {
        return text.replace('\u202F', ' ').replace('\u00A0', ' ').replace("  ", " ");
    }

    private static LocalTime time(Matcher time) {
        int hour = number(time, 1);
        String half = time.group(5);
        if (half != null) {
            if (hour > 12) {
                throw new DateTimeException("There is no such hour on a 12-hour clock");
            }
            hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
        }
        int nanos = time.group(4) == null ? 0 : digits(time.group(4) + "00000000", 0, 9);
        return LocalTime.of(hour, number(time, 2), number(time, 3), nanos);
    }

    private static @Nullable LocalDate day(String text, DateOrder order, YearRange years) {
        LocalDate iso = iso(text);
        if (iso != null) {
            return iso;
        }
        Matcher parts = DIGITS.matcher(text);
        if (parts.matches()) {
            return switch (parts.group(1).length() == 4 ? DateOrder.YMD : order) {
                case DMY -> date(year(parts.group(4), years), number(parts, 3), number(parts, 1));
                case MDY -> date(year(parts.group(4), years), number(parts, 1), number(parts, 3));
                case YMD -> date(year(parts.group(1), years), number(parts, 3), number(parts, 4));
            };
        }
        if (parts.usePattern(COMPACT).matches() || parts.usePattern(EAST_ASIAN).matches()) {
            return date(number(parts, 1), number(parts, 2), number(parts, 3));
        }
        if (parts.usePattern(DAY_THEN_NAME).matches()) {
            return date(year(parts.group(3), years), MonthNames.number(parts.group(2)), number(parts, 1));
        }
        if (parts.usePattern(NAME_THEN_DAY).matches()) {
            return date(year(parts.group(3), years), MonthNames.number(parts.group(1)), number(parts, 2));
        }
        if (parts.usePattern(YEAR_THEN_NAME).matches()) {
            return date(number(parts, 1), MonthNames.number(parts.group(2)), number(parts, 3));
        }
        return null;
    }

    private static @Nullable LocalDate date(int year, int month, int day) {
        boolean exists = year > 0
                && month >= 1
                && month <= 12
                && day >= 1
                && day <= Month.of(month).length(Year.isLeap(year));
        return exists ? LocalDate.of(year, month, day) : null;
    }

    private static int year(String digits, YearRange years) {
        int year = Integer.parseInt(digits);
        return switch (digits.length()) {
            case 4 -> year;
            case 2 -> years.yearOf(year);
            default -> -1;
        };
    }

    /** Zero for a part that is left out. */
    private static int number(Matcher parts, int group) {
        return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
    }

    /** The number in a range of the text, or -1 if the range holds anything but digits. */
    private static int digits(String text, int from, int to) {
        int value = 0;
        for (int i = from; i < to; i++) {
            char c = text.charAt(i);
            if (c < '0' || c > '9') {
                return -1;
            }
            value = value * 10 + (c - '0');
        }
        return value;
    }
}
