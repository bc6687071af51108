package dev.sluice.domain.schedule;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.sluice.domain.model.spec.Spec;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;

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
     * is long, and one that it repeats comes once.
     */
    record Cron(String line, ZoneId zone) implements Schedule {
        private static final CronParser PARSER =
                new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));

        @Override
        public Instant next(Instant time) {
            ExecutionTime times = ExecutionTime.forCron(PARSER.parse(line));
            // The clock's readings are counted in UTC, where none is skipped or repeated.
            ZonedDateTime reading = time.atZone(zone).withZoneSameLocal(ZoneOffset.UTC);
            Instant next;
            do {
                reading = times.nextExecution(reading)
                        .orElseThrow(() -> new IllegalArgumentException("No such day exists."));
                next = reading.toLocalDateTime().atZone(zone).toInstant();
            } while (!next.isAfter(time));
            return next;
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
                        "schedule must be a cron line for a day that exists: minute, hour, day, month and weekday, such as \"0 5 * * 1-5\".");
            }
            return cron;
        }
    }
}
