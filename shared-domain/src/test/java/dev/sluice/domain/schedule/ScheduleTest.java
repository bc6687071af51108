package dev.sluice.domain.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.spec.Spec;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            30 2 * * *   | Europe/Berlin       | 2026-03-28T12:00Z | 03-29T03:30+02:00 03-30T02:30+02:00
            30 2 * * *   | Europe/Berlin       | 2026-03-29T01:10Z | 03-29T03:30+02:00
            30 2,3 * * * | Europe/Berlin       | 2026-03-28T12:00Z | 03-29T03:30+02:00 03-30T02:30+02:00
            30 2 * * *   | Europe/Berlin       | 2026-10-24T12:00Z | 10-25T02:30+02:00 10-26T02:30+01:00
            0 */2 * * *  | Europe/Berlin       | 2026-10-24T23:00Z | 10-25T02:00+02:00 10-25T04:00+01:00
            0 * * * *    | Europe/Berlin       | 2026-10-24T23:30Z | 10-25T02:00+02:00 10-25T02:00+01:00 10-25T03:00+01:00
            */5 2 * * *  | Europe/Berlin       | 2026-10-25T00:50Z | 10-25T02:55+02:00 10-25T02:00+01:00 10-25T02:05+01:00
            0 6 * * 1-5  | America/New_York    | 2026-03-06T00:00Z | 03-06T06:00-05:00 03-09T06:00-04:00
            30 1 * * *   | America/New_York    | 2026-11-01T00:00Z | 11-01T01:30-04:00 11-02T01:30-05:00
            0 0 * * 0    | America/Santiago    | 2026-09-01T00:00Z | 09-06T01:00-03:00 09-13T00:00-03:00
            15 2 * * *   | Australia/Lord_Howe | 2026-10-03T00:00Z | 10-04T02:45+11:00 10-05T02:15+11:00
            0 0 13 * fri | UTC                 | 2026-01-08T00:00Z | 01-09T00:00Z 01-13T00:00Z 01-16T00:00Z
            0 0 */2 * 5  | UTC                 | 2026-01-01T00:00Z | 01-09T00:00Z 01-23T00:00Z
            0 0 30 2 mon | UTC                 | 2026-01-01T00:00Z | 02-02T00:00Z 02-09T00:00Z
            0 0 31 * *   | UTC                 | 2026-02-01T00:00Z | 03-31T00:00Z 05-31T00:00Z
            0 0 * * 7    | UTC                 | 2026-01-01T00:00Z | 01-04T00:00Z 01-11T00:00Z
            0 0 * * */3  | UTC                 | 2026-01-01T00:00Z | 01-03T00:00Z 01-04T00:00Z 01-07T00:00Z
            0 0 * * SAT-Sun | UTC              | 2026-01-01T00:00Z | 01-03T00:00Z 01-04T00:00Z 01-10T00:00Z
            0 0 * * sun-mon | UTC              | 2026-01-01T00:00Z | 01-04T00:00Z 01-05T00:00Z 01-11T00:00Z
            10/25 9 1 Mar,dec * | UTC          | 2026-01-01T00:00Z | 03-01T09:10Z 03-01T09:35Z 12-01T09:10Z
            """)
    void aLineGivesTheseTimes(String line, String zone, OffsetDateTime from, String times) {
        Schedule schedule = parse(line, zone);
        List<String> expected = List.of(times.split(" "));

        assertThat(Stream.iterate(schedule.next(from.toInstant()), schedule::next)
                        .limit(expected.size())
                        .map(time -> time.atZone(ZoneId.of(zone))
                                .toOffsetDateTime()
                                .toString()
                                .substring("2026-".length())))
                .containsExactlyElementsOf(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Europe/Berlin",
                "America/New_York",
                "America/Havana",
                "America/Santiago",
                "Australia/Lord_Howe",
                "Pacific/Chatham",
                "Antarctica/Troll"
            })
    void noTimeIsSkippedOrDoubledAtAClockChangeWheneverItIsAskedFor(String zone) {
        ZoneOffsetTransition first = ZoneId.of(zone).getRules().nextTransition(Instant.parse("2026-01-01T00:00:00Z"));
        ZoneOffsetTransition second = ZoneId.of(zone).getRules().nextTransition(first.getInstant());
        for (Instant change : List.of(first.getInstant(), second.getInstant())) {
            Instant start = change.minus(Duration.ofHours(36));
            Instant end = change.plus(Duration.ofHours(36));
            for (String line : List.of(
                    "0 0 * * *", "30 1 * * *", "15 2 * * *", "50 2 * * *", "0 3 * * *", "30 23 * * *", "*/5 * * * *")) {
                var schedule = new Schedule.Cron(line, ZoneId.of(zone));
                var times = new TreeSet<>(Stream.iterate(schedule.next(start.minus(Duration.ofDays(3))), schedule::next)
                        .takeWhile(end.plus(Duration.ofDays(2))::isAfter)
                        .toList());
                if (line.startsWith("*")) {
                    assertThat(times.subSet(start, end)).as(line).hasSize(72 * 12);
                } else {
                    assertThat(times.headSet(times.last()))
                            .as(line)
                            .allSatisfy(time -> assertThat(Duration.between(time, times.higher(time)))
                                    .isBetween(Duration.ofHours(22), Duration.ofHours(26)));
                }
                for (int minutes = -150; minutes < 150; minutes += 13) {
                    Instant asked = change.plus(Duration.ofMinutes(minutes));
                    assertThat(schedule.next(asked)).as(line).isEqualTo(times.higher(asked));
                    assertThat(schedule.previous(asked)).as(line).isEqualTo(times.floor(asked));
                }
            }
        }
    }

    @Test
    void plainLinesAgreeWithAnotherImplementation() {
        var other = new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));
        var random = new Random(1);
        List<List<String>> fields = List.of(
                List.of("*", "0", "59", "*/7", "5,35", "10-40/15"),
                List.of("*", "0", "23", "*/5", "8-17"),
                List.of("*", "1", "28", "10-20", "1,15"),
                List.of("*", "2", "*/3", "6-8"),
                List.of("*", "0", "7", "1-5", "2,4"));
        for (int i = 0; i < 300; i++) {
            String line = String.join(
                    " ",
                    fields.stream()
                            .map(field -> field.get(random.nextInt(field.size())))
                            .toList());
            Instant from = Instant.ofEpochSecond(1_800_000_000L + random.nextInt(100_000_000));

            assertThat(parse(line, "UTC").next(from))
                    .as("%s after %s", line, from)
                    .isEqualTo(ExecutionTime.forCron(other.parse(line))
                            .nextExecution(from.atZone(ZoneOffset.UTC))
                            .orElseThrow()
                            .toInstant());
        }
    }

    @Test
    void aLeapDayIsFoundYearsAway() {
        var schedule = new Schedule.Cron("0 0 29 2 *", ZoneOffset.UTC);
        Instant time = Instant.parse("2099-01-01T00:00:00Z");

        assertThat(schedule.next(time)).isEqualTo("2104-02-29T00:00:00Z");
        assertThat(schedule.previous(time)).isEqualTo("2096-02-29T00:00:00Z");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0 5 * * 1-5  | UTC    | It has 6 fields.
            @daily         | UTC    | It has 1 field.
            0 0 30 2 *     | UTC    | Its months have no such day.
            0 0 31 4,jun * | UTC    | Its months have no such day.
            60 0 * * *     | UTC    | Its minute cannot be "60": that runs from 0 to 59.
            0 0 0 * *      | UTC    | Its day cannot be "0"
            0 0 L * *      | UTC    | Its day cannot be "l"
            0 0 ? * 1      | UTC    | Its day cannot be "?"
            0 0 * * 8      | UTC    | Its weekday cannot be "8"
            0 0 * * mon,   | UTC    | Its weekday cannot be ""
            */0 * * * *    | UTC    | Its minute cannot be "*/0"
            */90 * * * *   | UTC    | Its minute has a step of 90
            0 22-2 * * *   | UTC    | Its hour 22-2 runs backwards
            0 5 * * *      | Berlin | zone must name a time zone
            """)
    void aWrongLineIsRefusedWithItsFault(String line, String zone, String fault) {
        assertThatThrownBy(() -> parse(line, zone)).hasMessageContaining(fault);
    }

    private static Schedule parse(String line, String zone) {
        return Spec.read(Json.object().put("schedule", line).put("zone", zone), "A source", Schedule::parse)
                .orElseThrow();
    }
}
