package dev.sluice.desktop.ui.schedule;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.schedule.Schedule;
import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.format.TextStyle;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A cron line that can be said in words: at one time of day, on some days of the week or on one day of the month. */
public record ScheduleWords(
        LocalTime time, Set<DayOfWeek> days, @Nullable Integer dayOfMonth) {
    /** A later day is missing from some months. */
    static final int LAST_DAY = 28;

    static final Set<DayOfWeek> EVERY_DAY = Set.of(DayOfWeek.values());
    static final Set<DayOfWeek> WEEKDAYS = Set.copyOf(EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY));

    private static final String DAY_RANGE = "[0-7](?:-[1-7])?";
    private static final Pattern LINE =
            Pattern.compile("([0-5]?\\d) ([01]?\\d|2[0-3]) (?:([1-9]|1\\d|2[0-8]) \\* \\*|\\* \\* (\\*|" + DAY_RANGE
                    + "(?:," + DAY_RANGE + "){0,6}))");

    /** The schedule of a source or of an expected arrival, such as "every 5 minutes". Empty if it names none. */
    public static Optional<String> describe(JsonNode owner) {
        String line = owner.path(Schedule.CRON).asText("");
        if (!line.isEmpty()) {
            return Optional.of(read(line).map(ScheduleWords::toString).orElse("on the schedule " + line) + " ("
                    + owner.path(Schedule.ZONE).asText("UTC") + ")");
        }
        return ScheduleInterval.read(owner.path(Schedule.EVERY).asText("")).map(ScheduleInterval::toString);
    }

    /** Empty if the line says more than these words can. */
    static Optional<ScheduleWords> read(String line) {
        Matcher parts = LINE.matcher(line);
        if (!parts.matches()) {
            return Optional.empty();
        }
        LocalTime time = LocalTime.of(Integer.parseInt(parts.group(2)), Integer.parseInt(parts.group(1)));
        if (parts.group(3) != null) {
            return Optional.of(new ScheduleWords(time, EVERY_DAY, Integer.valueOf(parts.group(3))));
        }
        Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
        for (String range : parts.group(4).replace("*", "1-7").split(",", -1)) {
            int first = range.charAt(0) - '0';
            int last = range.charAt(range.length() - 1) - '0';
            if (first > last) {
                return Optional.empty();
            }
            IntStream.rangeClosed(first, last).forEach(day -> days.add(DayOfWeek.SUNDAY.plus(day)));
        }
        return Optional.of(new ScheduleWords(time, days, null));
    }

    static String name(DayOfWeek day) {
        return day.getDisplayName(TextStyle.SHORT, Locale.ENGLISH);
    }

    String line() {
        String weekdays = days.equals(WEEKDAYS)
                ? "1-5"
                : days.equals(EVERY_DAY)
                        ? "*"
                        : days.stream()
                                .map(day -> String.valueOf(day.getValue() % 7))
                                .sorted()
                                .collect(Collectors.joining(","));
        return time.getMinute() + " " + time.getHour() + " " + Objects.toString(dayOfMonth, "*") + " * " + weekdays;
    }

    @Override
    public String toString() {
        if (dayOfMonth != null) {
            return "on day " + dayOfMonth + " of each month at " + time;
        }
        String chosen = days.stream().sorted().map(ScheduleWords::name).collect(Collectors.joining(", "));
        return (days.equals(EVERY_DAY) ? "daily" : "on " + (days.equals(WEEKDAYS) ? "weekdays" : chosen)) + " at "
                + time;
    }
}
