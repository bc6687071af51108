package dev.sluice.desktop.ui.schedule;

import dev.sluice.desktop.ui.control.Formats;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/** The {@code every} of a schedule, as a number and a unit. */
record ScheduleInterval(long amount, Unit unit) {
    enum Unit {
        SECONDS("second"),
        MINUTES("minute"),
        HOURS("hour");

        private final String noun;

        Unit(String noun) {
            this.noun = noun;
        }

        String letter() {
            return noun.substring(0, 1);
        }
    }

    static Optional<ScheduleInterval> read(String every) {
        return Stream.of(Unit.values())
                .filter(unit -> every.matches("0*[1-9]\\d{0,5}" + unit.letter()))
                .map(unit -> new ScheduleInterval(Long.parseLong(every.substring(0, every.length() - 1)), unit))
                .findFirst();
    }

    static ScheduleInterval of(Duration length) {
        if (length.toSecondsPart() > 0) {
            return new ScheduleInterval(length.toSeconds(), Unit.SECONDS);
        }
        return length.toMinutesPart() > 0
                ? new ScheduleInterval(length.toMinutes(), Unit.MINUTES)
                : new ScheduleInterval(length.toHours(), Unit.HOURS);
    }

    @Override
    public String toString() {
        return "every " + (amount == 1 ? unit.noun : Formats.count(amount, unit.noun));
    }
}
