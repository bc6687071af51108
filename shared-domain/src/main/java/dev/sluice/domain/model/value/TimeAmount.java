package dev.sluice.domain.model.value;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A length of time in words: "15 minutes", or "1 month -1 day". */
public record TimeAmount(@JsonValue String text, long months, long seconds) {
    private static final long DAY = 86_400;
    private static final Map<String, Long> SECONDS =
            Map.of("second", 1L, "minute", 60L, "hour", 3600L, "day", DAY, "week", 7 * DAY);
    private static final Map<String, Long> MONTHS = Map.of("month", 1L, "quarter", 3L, "year", 12L);
    private static final Pattern TERM =
            Pattern.compile("\\G *([-+]?\\d{1,6}) *(second|minute|hour|day|week|month|quarter|year)s? *");

    /** A Monday, from which weeks and all shorter periods are counted. */
    private static final LocalDateTime ORIGIN = LocalDateTime.of(2001, 1, 1, 0, 0);

    public static final TimeAmount WEEK_FROM_SUNDAY = new TimeAmount("1 week from Sunday", 0, 7 * DAY);

    public static Optional<TimeAmount> parse(String text) {
        if (text.equals(WEEK_FROM_SUNDAY.text)) {
            return Optional.of(WEEK_FROM_SUNDAY);
        }
        long months = 0;
        long seconds = 0;
        int end = -1;
        for (Matcher term = TERM.matcher(text); text.length() <= 100 && term.find(); end = term.end()) {
            months += Long.parseLong(term.group(1)) * MONTHS.getOrDefault(term.group(2), 0L);
            seconds += Long.parseLong(term.group(1)) * SECONDS.getOrDefault(term.group(2), 0L);
        }
        return end == text.length() ? Optional.of(new TimeAmount(text, months, seconds)) : Optional.empty();
    }

    public static TimeAmount of(long months, long seconds) {
        String text = words(months, MONTHS) + " " + words(seconds, SECONDS);
        return new TimeAmount(text.strip(), months, seconds);
    }

    /** Whether time can be cut into periods of this length. */
    public boolean isPeriod() {
        return (months > 0 && seconds == 0) || (months == 0 && seconds > 0);
    }

    LocalDateTime addTo(LocalDateTime time) {
        return time.plusMonths(months).plusSeconds(seconds);
    }

    LocalDateTime round(LocalDateTime time, @Nullable Rounding direction) {
        LocalDateTime origin = equals(WEEK_FROM_SUNDAY) ? ORIGIN.minusDays(1) : ORIGIN;
        LocalDateTime start = months > 0
                ? LocalDateTime.of(0, 1, 1, 0, 0)
                        .plusMonths((time.getYear() * 12L + time.getMonthValue() - 1) / months * months)
                : origin.plusSeconds(Math.floorDiv(
                                time.toEpochSecond(ZoneOffset.UTC) - origin.toEpochSecond(ZoneOffset.UTC), seconds)
                        * seconds);
        LocalDateTime end = addTo(start);
        boolean later = switch (direction == null ? Rounding.NEAREST : direction) {
            case NEAREST -> Duration.between(start, time).compareTo(Duration.between(time, end)) >= 0;
            case UP -> time.isAfter(start);
            case DOWN, TOWARDS_ZERO -> false;
        };
        return later ? end : start;
    }

    /** The count in the largest unit that divides it. */
    private static String words(long count, Map<String, Long> units) {
        return units.entrySet().stream()
                .filter(unit -> count != 0 && count % unit.getValue() == 0)
                .max(Map.Entry.comparingByValue())
                .map(unit ->
                        count / unit.getValue() + " " + unit.getKey() + (Math.abs(count) == unit.getValue() ? "" : "s"))
                .orElse("");
    }
}
