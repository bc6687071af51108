package dev.sluice.domain.schedule;

import dev.sluice.domain.model.spec.Spec;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** When something recurs. */
public sealed interface Schedule {
    String EVERY = "every";
    String CRON = "schedule";
    String ZONE = "zone";
    List<String> KEYS = List.of(EVERY, CRON, ZONE);

    /** The first time after {@code time}. */
    Instant next(Instant time);

    /** Reads {@link #KEYS} from an object. Empty if it has neither an interval nor a cron line. */
    static Optional<Schedule> parse(Spec owner) {
        if (owner.get(CRON).isPresent()) {
            owner.get(EVERY).optional().ifPresent(every -> every.refuse("Give every or schedule, and not both."));
            return Optional.of(Cron.parse(owner));
        }
        owner.get(ZONE)
                .optional()
                .ifPresent(zone -> zone.refuse("A zone belongs to a schedule. Add one, or remove zone."));
        Duration second = Duration.ofSeconds(1);
        return owner.get(EVERY).optional().map(_ -> new Every(Durations.parse(owner, EVERY, second, second)));
    }

    record Every(Duration interval) implements Schedule {
        @Override
        public Instant next(Instant time) {
            return time.plus(interval);
        }
    }

    /**
     * A five-field cron line, on the clock of a zone. A time that a clock change skips comes as much later as the change
     * is long. One that it repeats comes once, unless the line is for every hour or for every few minutes.
     */
    record Cron(String line, ZoneId zone) implements Schedule {
        @Override
        public Instant next(Instant time) {
            var readings = new CronLine(line);
            // Near a clock change, readings are not in the order of their times, so all that could be next are tried.
            LocalDateTime reading = Collections.min(readingsAround(time));
            Instant next = null;
            while (next == null || reading.isBefore(Collections.max(readingsAround(next)))) {
                reading = readings.next(reading);
                ZonedDateTime first = reading.atZone(zone);
                Instant at = (first.toInstant().isAfter(time) || !readings.isInterval()
                                ? first
                                : first.withLaterOffsetAtOverlap())
                        .toInstant();
                if (at.isAfter(time) && (next == null || at.isBefore(next))) {
                    next = at;
                }
            }
            return next;
        }

        /** The last time that is not after {@code time}. */
        public Instant previous(Instant time) {
            Duration back = Duration.ofMinutes(1);
            while (next(time.minus(back)).isAfter(time)) {
                back = back.multipliedBy(2);
            }
            Instant previous = next(time.minus(back));
            for (Instant later = next(previous); !later.isAfter(time); later = next(later)) {
                previous = later;
            }
            return previous;
        }

        /** What the clock would read at this time, as it was set a day before and a day after. */
        private List<LocalDateTime> readingsAround(Instant time) {
            return Stream.of(time.minus(Duration.ofDays(1)), time.plus(Duration.ofDays(1)))
                    .map(near -> LocalDateTime.ofInstant(time, zone.getRules().getOffset(near)))
                    .toList();
        }

        /** Reads {@link #CRON} and {@link #ZONE} from an object. */
        public static Cron parse(Spec owner) {
            Spec line = owner.get(CRON);
            Spec zone = owner.get(ZONE);
            ZoneId id = ZoneOffset.UTC;
            try {
                id = zone.optionalText().map(ZoneId::of).orElse(id);
            } catch (DateTimeException e) {
                zone.refuse("zone must name a time zone, such as Europe/Berlin.");
            }
            var cron = new Cron(line.text(), id);
            try {
                var _ = cron.next(Instant.EPOCH);
            } catch (IllegalArgumentException e) {
                line.refuse(
                        "schedule must be a cron line of minute, hour, day, month and weekday, such as \"0 5 * * 1-5\". "
                                + e.getMessage());
            }
            return cron;
        }
    }
}
