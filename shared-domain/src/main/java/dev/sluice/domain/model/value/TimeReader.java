package dev.sluice.domain.model.value;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads whole and partial dates and times. Its code is a {@link TimePattern}, {@code epochSeconds}, {@code epochMillis},
 * or the order {@code dmy}, {@code mdy} or {@code ymd}, which takes any usual layout. A zone in the text is passed over.
 */
public final class TimeReader {
    private static final List<String> ORDERS = List.of("mdy", "dmy", "ymd");

    /** Takes any usual layout, unless the order of day and month is in doubt. */
    public static final TimeReader ANY = new TimeReader("");

    public static final TimeReader MONTH_FIRST = new TimeReader("mdy");
    public static final TimeReader DAY_FIRST = new TimeReader("dmy");

    private static final int MAX_LENGTH = 100;
    private static final Pattern TIME = Pattern.compile(
            "(?i)(?<!\\d)(\\d{1,2})(?:[:.](?=\\d\\d ?[ap]\\.?m)|:|(?= ?[ap]\\.?m\\b))(\\d\\d?)?(?::(\\d\\d?)(?:[.,](\\d{1,9}))?)?(?!\\d)(?: ?([ap])\\.?(?:m\\b\\.?|\\b))?(?: ?(?:Z|UTC|GMT|[A-Z]{1,2}[SD]T)\\b)?(?: ?[+-]\\d\\d:?\\d\\d)?");
    private static final Pattern TOKEN = Pattern.compile("\\d+|\\p{L}+");
    private static final Set<String> FILLERS = Set.of("st", "nd", "rd", "th", "of", "at", "the", "on", "t");

    private final String code;
    private final @Nullable TimePattern pattern;

    /** Throws {@link IllegalArgumentException} for a pattern that is not well formed. */
    public TimeReader(String code) {
        this.code = code;
        pattern = code.isEmpty() || ORDERS.contains(code) || isEpoch() ? null : new TimePattern(code);
    }

    /** Null if the text is no date or time of this form. */
    public @Nullable PartialTime read(String written) {
        String text = Spaces.strip(written);
        if (text.length() > MAX_LENGTH) {
            return null;
        }
        return pattern != null ? pattern.read(text) : isEpoch() ? readEpoch(text) : readAnyLayout(text);
    }

    @JsonValue
    @Override
    public String toString() {
        return code;
    }

    private boolean isEpoch() {
        return TimePattern.isEpoch(code);
    }

    private @Nullable PartialTime readEpoch(String text) {
        if (text.isEmpty() || text.length() > 14 || !text.chars().allMatch(c -> c >= '0' && c <= '9')) {
            return null;
        }
        Instant instant = Instant.ofEpochMilli(Long.parseLong(text) * (code.equals("epochMillis") ? 1 : 1000));
        return new PartialTime(LocalDateTime.ofInstant(instant, ZoneOffset.UTC), true, true, true, true);
    }

    private @Nullable PartialTime readAnyLayout(String text) {
        Matcher clock = TIME.matcher(text);
        boolean timed = clock.find();
        LocalTime time = timed ? timeOfDay(clock) : null;
        if (timed && time == null) {
            return null;
        }
        List<String> numbers = new ArrayList<>();
        int month = -1;
        Matcher token =
                TOKEN.matcher(timed ? text.substring(0, clock.start()) + " " + text.substring(clock.end()) : text);
        while (token.find()) {
            String word = token.group().toLowerCase(Locale.ROOT);
            if (Character.isDigit(word.charAt(0)) && word.length() <= 4 && word.length() != 3) {
                numbers.add(word);
            } else if (month < 0 && ordinalOf(word, Month.values()) > 0) {
                month = ordinalOf(word, Month.values());
            } else if (!FILLERS.contains(word) && ordinalOf(word, DayOfWeek.values()) < 0) {
                return null;
            }
        }
        if (!code.isEmpty()) {
            return date(numbers, month, time, code);
        }
        PartialTime dayFirst = date(numbers, month, time, "dmy");
        PartialTime monthFirst = date(numbers, month, time, "mdy");
        return dayFirst == null ? monthFirst : monthFirst == null || monthFirst.equals(dayFirst) ? dayFirst : null;
    }

    /** Gives each number its role. One of four digits is the year, and if it leads, the month comes before the day. */
    private static @Nullable PartialTime date(
            List<String> numbers, int namedMonth, @Nullable LocalTime time, String order) {
        List<Integer> rest = new ArrayList<>();
        int year = -1;
        for (String number : numbers) {
            if (number.length() < 4) {
                rest.add(Integer.parseInt(number));
            } else if (year < 0) {
                year = Integer.parseInt(number);
            } else {
                return null;
            }
        }
        String roles = year >= 0 && numbers.getFirst().length() == 4 ? "ymd" : order;
        roles = namedMonth > 0 ? roles.replace("m", "") : roles;
        roles = year >= 0 || rest.size() < roles.length() ? roles.replace("y", "") : roles;
        roles = year >= 0 && namedMonth < 0 && rest.size() == 1 ? "m" : roles;
        if (!rest.isEmpty() && rest.size() != roles.length()) {
            return null;
        }
        Function<Integer, Integer> at = index -> index < 0 || rest.isEmpty() ? -1 : rest.get(index);
        int shortYear = at.apply(roles.indexOf('y'));
        return PartialTime.of(
                shortYear < 0 ? year : TimePattern.fullYear(shortYear),
                Math.max(namedMonth, at.apply(roles.indexOf('m'))),
                at.apply(roles.indexOf('d')),
                time);
    }

    private static @Nullable LocalTime timeOfDay(Matcher clock) {
        int hour = number(clock, 1);
        String half = clock.group(5);
        if (hour > (half == null ? 23 : 12) || number(clock, 2) > 59 || number(clock, 3) > 59) {
            return null;
        }
        String fraction = Objects.requireNonNullElse(clock.group(4), "");
        return LocalTime.of(
                half == null ? hour : hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0),
                number(clock, 2),
                number(clock, 3),
                Integer.parseInt(fraction + "0".repeat(9 - fraction.length())));
    }

    private static int number(Matcher match, int group) {
        return Integer.parseInt(Objects.requireNonNullElse(match.group(group), "0"));
    }

    /** Which of the names the word is or abbreviates, from 1, or else -1. */
    private static int ordinalOf(String word, Enum<?>[] names) {
        for (int i = 0; i < names.length; i++) {
            if (word.length() >= 3 && names[i].name().regionMatches(true, 0, word, 0, word.length())) {
                return i + 1;
            }
        }
        return -1;
    }
}
