package dev.sluice.domain.repair.learn.piece;

import dev.sluice.domain.model.value.PartialTime;
import dev.sluice.domain.model.value.RewriteTime;
import dev.sluice.domain.model.value.Rounding;
import dev.sluice.domain.model.value.TimeAmount;
import dev.sluice.domain.model.value.TimePattern;
import dev.sluice.domain.model.value.TimeReader;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a time is rounded and moved before it is written. */
record TimeAdjustment(
        @Nullable TimeAmount round,
        @Nullable Rounding direction,
        @Nullable TimeAmount add,
        double cost) {
    static final TimeAdjustment NONE = new TimeAdjustment(null, null, null, 0);

    private static final long DAY = 86_400;
    private static final List<TimeAdjustment> OF_TIMES = Stream.of(
                    periods(60, 0, 3600, 1800, 900),
                    periods(60, 0.1, 600, 300, 60, 7200, 1200, 10_800, 14_400, 21_600, 43_200),
                    periods(1, 0.3, 1, DAY))
            .flatMap(adjustments -> adjustments)
            .toList();
    private static final List<TimeAdjustment> OF_DATES = Stream.of(
                    period(TimeAmount.of(1, 0), DAY, 0.1),
                    period(TimeAmount.of(0, 7 * DAY), DAY, 0.2),
                    period(TimeAmount.WEEK_FROM_SUNDAY, DAY, 0.25),
                    period(TimeAmount.of(3, 0), DAY, 0.3),
                    period(TimeAmount.of(12, 0), DAY, 0.3),
                    period(TimeAmount.of(120, 0), DAY, 0.5))
            .flatMap(adjustments -> adjustments)
            .toList();

    /** The usual roundings, and the shifts that lead from the time to one that the wanted text shows. */
    static List<TimeAdjustment> candidates(PartialTime time, String wanted) {
        List<TimeAdjustment> candidates = new ArrayList<>();
        Stream.of(TimeReader.MONTH_FIRST, TimeReader.DAY_FIRST)
                .map(reader -> reader.read(wanted))
                .filter(Objects::nonNull)
                .distinct()
                .forEach(other -> shifts(time, other, candidates));
        if (time.hasTime()) {
            candidates.addAll(OF_TIMES);
            IntStream.rangeClosed(-12, 12)
                    .filter(hours -> hours != 0)
                    .forEach(hours -> candidates.add(shift(0, hours * 3600L, 2.6)));
        }
        if (time.hasMonth() || time.hasYear()) {
            candidates.addAll(OF_DATES);
            IntStream.of(1, -1)
                    .forEach(count -> candidates.addAll(List.of(shift(0, count * DAY, 2.4), shift(count, 0, 2.6))));
        }
        return candidates;
    }

    RewriteTime operation(TimePattern format, @Nullable TimeReader reader) {
        return new RewriteTime(format, reader, round, direction, add);
    }

    private static void shifts(PartialTime from, PartialTime to, List<TimeAdjustment> candidates) {
        boolean dated = from.hasDay() && to.hasDay() && from.hasYear() == to.hasYear();
        LocalDateTime start = to.hasTime() ? from.value() : from.value().truncatedTo(ChronoUnit.DAYS);
        long seconds = ChronoUnit.SECONDS.between(
                start.truncatedTo(ChronoUnit.MINUTES), to.value().truncatedTo(ChronoUnit.MINUTES));
        seconds = dated ? seconds : Math.floorMod(seconds + DAY / 2, DAY) - DAY / 2;
        if (seconds != 0 && Math.abs(seconds) < 1000 * DAY) {
            candidates.add(shift(0, seconds, seconds % 900 != 0 || Math.abs(seconds) > 31 * DAY ? 3 : 1.7));
        }
        long months = ChronoUnit.MONTHS.between(start, to.value());
        if (dated && months != 0 && start.plusMonths(months).equals(to.value())) {
            candidates.add(shift(months, 0, 1.65));
        }
    }

    private static TimeAdjustment shift(long months, long seconds, double cost) {
        return new TimeAdjustment(null, null, TimeAmount.of(months, seconds), cost);
    }

    private static Stream<TimeAdjustment> periods(long unit, double extra, long... seconds) {
        return Arrays.stream(seconds).boxed().flatMap(length -> period(TimeAmount.of(0, length), unit, extra));
    }

    /** The ways to round to a period, and to its end: the start of the next, or the last {@code unit} of seconds in it. */
    private static Stream<TimeAdjustment> period(TimeAmount period, long unit, double extra) {
        long months = period.months();
        long seconds = period.seconds();
        List<TimeAdjustment> all = new ArrayList<>(List.of(
                new TimeAdjustment(period, null, null, 1.25 + extra),
                new TimeAdjustment(period, Rounding.DOWN, null, 1.2 + extra),
                new TimeAdjustment(period, Rounding.UP, null, 1.4 + extra),
                new TimeAdjustment(period, Rounding.DOWN, TimeAmount.of(months, seconds), 1.45 + extra)));
        if (seconds != unit) {
            all.add(new TimeAdjustment(period, Rounding.DOWN, TimeAmount.of(months, seconds - unit), 1.6 + extra));
        }
        if (seconds == 7 * DAY) {
            all.add(new TimeAdjustment(period, Rounding.DOWN, TimeAmount.of(0, 4 * DAY), 1.9 + extra));
        }
        if (unit == 60 && seconds > 60) {
            all.add(new TimeAdjustment(period, Rounding.DOWN, TimeAmount.of(0, seconds - 1), 1.9 + extra));
            all.add(new TimeAdjustment(period, null, TimeAmount.of(0, seconds / 2), 2.2 + extra));
            all.add(new TimeAdjustment(period, null, TimeAmount.of(0, -seconds / 2), 2.2 + extra));
        }
        return all.stream();
    }
}
