package dev.sluice.domain.datris;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.schedule.Schedule;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites a Quartz cron line, which starts with seconds and counts weekdays from Sunday as 1. */
final class QuartzCron {

    private static final Pattern ITEM = Pattern.compile("(?:\\*|(\\w+)(?:-(\\w+))?)?(?:/([1-9]\\d?))?");
    private static final Unit SIXTY = new Unit(0, 59, List.of());
    private static final Unit HOURS = new Unit(0, 23, List.of());
    private static final Unit DAYS = new Unit(1, 31, List.of());
    private static final Unit MONTHS = new Unit(
            1, 12, List.of("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"));
    private static final Unit WEEKDAYS = new Unit(1, 7, List.of("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"));

    private QuartzCron() {}

    /**
     * A source's {@code schedule} or {@code every}. One second within the minute becomes its start. Empty for what five
     * fields cannot say, such as the last day of a month, or a year.
     */
    static Optional<ObjectNode> convert(String line) {
        String[] fields = line.strip().toUpperCase(Locale.ROOT).split("\\s+", -1);
        if (fields.length != 6 && !(fields.length == 7 && fields[6].equals("*"))) {
            return Optional.empty();
        }
        List<Integer> seconds = SIXTY.values(fields[0]);
        List<String> five = List.of(
                SIXTY.write(fields[1], 0),
                HOURS.write(fields[2], 0),
                DAYS.write(fields[3], 0),
                MONTHS.write(fields[4], 0),
                WEEKDAYS.write(fields[5], -1));
        if (seconds.isEmpty()
                || five.contains("")
                || !(five.get(2).equals("*") || five.get(4).equals("*"))) {
            return Optional.empty();
        }
        if (seconds.size() == 1) {
            return Optional.of(Json.object().put(Schedule.CRON, String.join(" ", five)));
        }
        int gap = seconds.get(1) - seconds.getFirst();
        boolean even =
                gap * seconds.size() == 60 && seconds.stream().allMatch(second -> second % gap == seconds.getFirst());
        return even && five.stream().allMatch("*"::equals)
                ? Optional.of(Json.object().put(Schedule.EVERY, gap + "s"))
                : Optional.empty();
    }

    private record Unit(int first, int last, List<String> names) {

        /** The field in the five-field form, with {@code shift} added to its values. Empty if it cannot be read. */
        String write(String field, int shift) {
            List<Integer> values = values(field);
            if (values.size() == last - first + 1) {
                return "*";
            }
            if (first == 0 && values.size() > 2 && values.equals(values("*/" + values.get(1)))) {
                return "*/" + values.get(1);
            }
            var runs = new StringJoiner(",");
            for (int from : values) {
                int to = from;
                while (values.contains(to + 1)) {
                    to++;
                }
                if (!values.contains(from - 1)) {
                    runs.add((from + shift) + (to == from ? "" : "-" + (to + shift)));
                }
            }
            return runs.toString();
        }

        /** In order. None if the field cannot be read. A range may go round, as {@code FRI-MON} does. */
        List<Integer> values(String field) {
            SortedSet<Integer> values = new TreeSet<>();
            int size = last - first + 1;
            for (String item : (field.equals("?") ? "*" : field).split(",", -1)) {
                Matcher parts = ITEM.matcher(item);
                if (item.isEmpty() || !parts.matches()) {
                    return List.of();
                }
                int from = parts.group(1) == null ? first : number(parts.group(1));
                boolean open = parts.group(1) == null || parts.group(3) != null;
                int to = parts.group(2) != null ? number(parts.group(2)) : open ? last : from;
                if (Math.min(from, to) < first || Math.max(from, to) > last) {
                    return List.of();
                }
                int step = parts.group(3) == null ? 1 : Integer.parseInt(parts.group(3));
                for (int offset = 0; offset <= Math.floorMod(to - from, size); offset += step) {
                    values.add(first + (from - first + offset) % size);
                }
            }
            return List.copyOf(values);
        }

        private int number(String text) {
            if (names.contains(text)) {
                return first + names.indexOf(text);
            }
            return text.matches("\\d\\d?") ? Integer.parseInt(text) : -1;
        }
    }
}
