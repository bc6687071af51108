package dev.sluice.desktop.feature.overview;

import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.domain.api.OverviewApi.Counts;
import dev.sluice.domain.api.TrafficApi.Period;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** The Overview's texts for periods, percentages and large numbers. */
final class OverviewLabels {
    private OverviewLabels() {}

    /**
     * The texts of one period.
     *
     * @param length as in "the last 5 minutes"
     * @param barLength as in "records per minute"
     */
    record PeriodLabels(String button, String length, String barLength, String timePattern) {}

    static PeriodLabels of(Period period) {
        return switch (period) {
            case MINUTES -> new PeriodLabels("5 min", "5 minutes", "5 seconds", "HH:mm:ss");
            case HOUR -> new PeriodLabels("Hour", "hour", "minute", "HH:mm");
            case DAY -> new PeriodLabels("Day", "24 hours", "half hour", "HH:mm");
            case WEEK -> new PeriodLabels("Week", "7 days", "2 hours", "EEE HH:mm");
        };
    }

    static String time(Period period, Instant time) {
        return DateTimeFormatter.ofPattern(of(period).timePattern(), Locale.ENGLISH)
                .format(time.atZone(ZoneId.systemDefault()));
    }

    static String counts(Counts counts) {
        return Formats.count(counts.delivered()) + " delivered, " + Formats.count(counts.filtered()) + " filtered, "
                + Formats.count(counts.failed()) + " failed";
    }

    /** Never 0% for some, and never 100% for less than all. */
    static String percentage(long part, long whole) {
        if (part == 0 || part == whole) {
            return part == 0 ? "0%" : "100%";
        }
        double percent = 100.0 * part / whole;
        return percent < 0.05 ? "<0.1%" : String.format(Locale.ENGLISH, "%.1f%%", Math.min(percent, 99.9));
    }

    /** The exact number, or a short form such as 604.8M if it would not fit. */
    static String figure(long number) {
        return number < 100_000_000 ? Formats.count(number) : abbreviated(number - number % 100_000);
    }

    /** For the round numbers of an axis: 500, 1.5k, 20M. */
    static String abbreviated(long number) {
        int thousands = number < 1000 ? 0 : number < 1_000_000 ? 1 : number < 1_000_000_000 ? 2 : 3;
        return BigDecimal.valueOf(number, 3 * thousands).stripTrailingZeros().toPlainString()
                + List.of("", "k", "M", "B").get(thousands);
    }
}
