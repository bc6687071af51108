package dev.sluice.domain.model.schema;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the usual spellings of a date, with or without a time. A time that names no zone is in UTC. */
final class DateParser {
    private static final int MAX_LENGTH = 64;
    private static final int FIRST_SHORT_YEAR = 1950;
    private static final Pattern TIME = Pattern.compile(
            "(?i)(?:T|,? +|,? at )(\\d{1,2}):(\\d{2})(?::(\\d{2})(?:[.,](\\d{1,9}))?)? ?(?:([ap])\\.?m\\.?)? ?(?:Z|UTC|GMT)?([+-]\\d{2}(?::?\\d{2})?)?(?:(?<=Z|[+-]\\d\\d:\\d\\d)\\[[\\w/+-]+])?$");
    private static final Pattern DIGITS = Pattern.compile("(\\d{1,4})([-/. ]) ?(\\d{1,2})\\2 ?(\\d{1,4})\\.?");
    private static final Pattern SHORT_WITH_DASHES = Pattern.compile("\\d\\d-\\d\\d-\\d\\d(?!\\d)");
    private static final Pattern COMPACT = Pattern.compile("([12]\\d{3})(\\d{2})(\\d{2})");
    private static final Pattern EAST_ASIAN = Pattern.compile("(\\d{4})[年년] ?(\\d{1,2})[月월] ?(\\d{1,2})[日일]");
    private static final String WEEKDAY = "(?iu)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? )?";
    private static final Pattern DAY_THEN_NAME = Pattern.compile(WEEKDAY
            + "(\\d{1,2})(?:st|nd|rd|th|er|\\.)?[-/ ]?(?:de |of )?(\\p{L}+)\\.?,?[-/ ]?(?:de )?(\\d{4}|\\d{2})");
    private static final Pattern NAME_THEN_DAY =
            Pattern.compile(WEEKDAY + "(\\p{L}+)\\.?[-/ ](\\d{1,2})(?:st|nd|rd|th)?(?:, ?|[-/ ])(\\d{4}|\\d{2})");
    private static final Pattern YEAR_THEN_NAME = Pattern.compile("(\\d{4})[-/ ](\\p{L}+)\\.?[-/ ](\\d{1,2})");

    private DateParser() {}

    /** Null if the text is no date. With no {@code order}, also null if the result would depend on the order. */
    static @Nullable OffsetDateTime read(String text, @Nullable DateOrder order) {
        if (order != null) {
            return readIn(order, text);
        }
        OffsetDateTime dayFirst = readIn(DateOrder.DMY, text);
        if (dayFirst != null && startsWithYear(text)) {
            return dayFirst;
        }
        if (mayStartWithShortYear(text)) {
            return null;
        }
        OffsetDateTime monthFirst = readIn(DateOrder.MDY, text);
        if (dayFirst == null || monthFirst == null) {
            return dayFirst == null ? monthFirst : dayFirst;
        }
        return dayFirst.equals(monthFirst) ? dayFirst : null;
    }

    /** Whether the text is like 26-03-15, where 26 may be the year or the day. */
    static boolean mayStartWithShortYear(String text) {
        return SHORT_WITH_DASHES.matcher(text).lookingAt() && readIn(DateOrder.YMD, text) != null;
    }

    /** The day, if the text is exactly {@code 2026-03-15}. Most dates are, so this takes no pattern matching. */
    static @Nullable LocalDate iso(String text) {
        return text.length() == 10 ? leadingIso(text) : null;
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

    private static boolean startsWithYear(String text) {
        return text.length() >= 10 && text.charAt(4) == '-' && digits(text, 0, 4) >= 0;
    }

    private static @Nullable OffsetDateTime readIn(DateOrder order, String given) {
        if (given.length() > MAX_LENGTH) {
            return null;
        }
        String text = given.replace('\u202F', ' ').replace('\u00A0', ' ');
        if (text.indexOf(':') < 0) {
            LocalDate day = day(text, order);
            return day == null ? null : OffsetDateTime.of(day, LocalTime.MIDNIGHT, ZoneOffset.UTC);
        }
        Matcher time = TIME.matcher(text);
        LocalDate day = time.find() ? day(text.substring(0, time.start()), order) : null;
        try {
            return day == null
                    ? null
                    : OffsetDateTime.of(
                            day, time(time), time.group(6) == null ? ZoneOffset.UTC : ZoneOffset.of(time.group(6)));
        } catch (DateTimeException e) {
            return null;
        }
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
        return LocalTime.of(hour, number(time, 2), time.group(3) == null ? 0 : number(time, 3), nanos);
    }

    private static @Nullable LocalDate day(String text, DateOrder order) {
        LocalDate iso = iso(text);
        if (iso != null) {
            return iso;
        }
        Matcher parts = DIGITS.matcher(text);
        if (parts.matches()) {
            return switch (parts.group(1).length() == 4 ? DateOrder.YMD : order) {
                case DMY -> date(year(parts.group(4)), number(parts, 3), number(parts, 1));
                case MDY -> date(year(parts.group(4)), number(parts, 1), number(parts, 3));
                case YMD -> date(year(parts.group(1)), number(parts, 3), number(parts, 4));
            };
        }
        if (parts.usePattern(COMPACT).matches() || parts.usePattern(EAST_ASIAN).matches()) {
            return date(number(parts, 1), number(parts, 2), number(parts, 3));
        }
        if (parts.usePattern(DAY_THEN_NAME).matches()) {
            return date(year(parts.group(3)), MonthNames.number(parts.group(2)), number(parts, 1));
        }
        if (parts.usePattern(NAME_THEN_DAY).matches()) {
            return date(year(parts.group(3)), MonthNames.number(parts.group(1)), number(parts, 2));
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

    private static int year(String digits) {
        int year = Integer.parseInt(digits);
        return switch (digits.length()) {
            case 4 -> year;
            case 2 -> FIRST_SHORT_YEAR + Math.floorMod(year - FIRST_SHORT_YEAR, 100);
            default -> -1;
        };
    }

    private static int number(Matcher parts, int group) {
        return Integer.parseInt(parts.group(group));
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
