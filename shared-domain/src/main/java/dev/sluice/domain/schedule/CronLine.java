package dev.sluice.domain.schedule;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The readings of a clock that a five-field cron line names, by the rules of crontab(5). It knows no zone.
 *
 * <p>The library cron-utils is not used, as it gives other times than cron does. With a step after a star as the day, and
 * Friday as the weekday, it takes the days that match either and not both. It also refuses the weekdays {@code sun-mon}.
 */
final class CronLine {
    private static final Field MINUTE = new Field("minute", 0, 59, List.of());
    private static final Field HOUR = new Field("hour", 0, 23, List.of());
    private static final Field DAY = new Field("day", 1, 31, List.of());
    private static final Field MONTH = new Field(
            "month",
            1,
            12,
            List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"));
    private static final Field WEEKDAY =
            new Field("weekday", 0, 7, List.of("sun", "mon", "tue", "wed", "thu", "fri", "sat"));
    private static final Pattern RANGE = Pattern.compile("(?:\\*|(\\w+)(?:-(\\w+))?)(?:/([1-9]\\d?))?");

    /** The 29th of February can take this long to fall on a weekday again. */
    private static final int LONGEST_WAIT_YEARS = 40;

    private final BitSet minutes;
    private final BitSet hours;
    private final BitSet days;
    private final BitSet months;
    private final BitSet weekdays;
    private final boolean dayOrWeekday;
    private final boolean interval;

    /** Throws an {@link IllegalArgumentException} whose message is for the line's author. */
    CronLine(String line) {
        String[] fields = line.strip().toLowerCase(Locale.ROOT).split("\\s+", -1);
        if (fields.length != 5) {
            throw new IllegalArgumentException(
                    "It has " + fields.length + " field" + (fields.length == 1 ? "." : "s."));
        }
        minutes = MINUTE.parse(fields[0]);
        hours = HOUR.parse(fields[1]);
        days = DAY.parse(fields[2]);
        months = MONTH.parse(fields[3]);
        weekdays = WEEKDAY.parse(fields[4]);
        weekdays.set(WEEKDAY.last, weekdays.get(0) || weekdays.get(WEEKDAY.last));
        dayOrWeekday = !fields[2].startsWith("*") && !fields[4].startsWith("*");
        interval = hours.cardinality() > HOUR.last || fields[0].contains("*") || fields[0].contains("/");
    }

    /** Whether it says how often, as "hourly" and "every five minutes" do, and not at what time of day. */
    boolean isInterval() {
        return interval;
    }

    /** The first reading after this one. Throws an {@link IllegalArgumentException} if there is none. */
    LocalDateTime next(LocalDateTime reading) {
        LocalDateTime next = reading.truncatedTo(ChronoUnit.MINUTES).plusMinutes(1);
        while (next.getYear() <= reading.getYear() + LONGEST_WAIT_YEARS) {
            if (!falls(next.toLocalDate())) {
                next = next.toLocalDate().plusDays(1).atStartOfDay();
            } else if (!hours.get(next.getHour())) {
                next = next.withMinute(0).plusHours(1);
            } else if (!minutes.get(next.getMinute())) {
                next = next.plusMinutes(1);
            } else {
                return next;
            }
        }
        throw new IllegalArgumentException("Its months have no such day.");
    }

    private boolean falls(LocalDate date) {
        boolean day = days.get(date.getDayOfMonth());
        boolean weekday = weekdays.get(date.getDayOfWeek().getValue());
        return months.get(date.getMonthValue()) && (dayOrWeekday ? day || weekday : day && weekday);
    }

    private record Field(String name, int first, int last, List<String> names) {
        BitSet parse(String text) {
            var values = new BitSet();
            for (String item : text.split(",", -1)) {
                Matcher range = RANGE.matcher(item);
                if (!range.matches()) {
                    throw wrong(item);
                }
                int step = range.group(3) == null ? 1 : Integer.parseInt(range.group(3));
                int from = range.group(1) == null ? first : value(range.group(1));
                int to = range.group(1) == null || range.group(3) != null ? last : from;
                if (range.group(2) != null) {
                    to = value(range.group(2));
                }
                // Sunday ends a week as well as it begins one.
                to = equals(WEEKDAY) && to == 0 && from > 0 ? last : to;
                if (from > to) {
                    throw new IllegalArgumentException(
                            "Its " + name + " " + item + " runs backwards, so write it as two ranges.");
                }
                if (step > last - first + 1) {
                    throw new IllegalArgumentException("Its " + name + " has a step of " + step
                            + ", but only runs from " + first + " to " + last + ".");
                }
                for (int value = from; value <= to; value += step) {
                    values.set(value);
                }
            }
            return values;
        }

        private int value(String text) {
            int value = text.matches("\\d{1,2}") ? Integer.parseInt(text) : first + names.indexOf(text);
            if (value < first || value > last) {
                throw wrong(text);
            }
            return value;
        }

        private IllegalArgumentException wrong(String text) {
            return new IllegalArgumentException(
                    "Its " + name + " cannot be \"" + text + "\": that runs from " + first + " to " + last + ".");
        }
    }
}
