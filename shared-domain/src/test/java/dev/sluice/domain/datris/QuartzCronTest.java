package dev.sluice.domain.datris;

import static org.assertj.core.api.Assertions.assertThat;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.schedule.Schedule;
import java.time.ZonedDateTime;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuartzCronTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0 */20 * * * ?",
                "0 7/25 3,4,5,9 * * ?",
                "0 30 5 ? * 2-6",
                "0 0 0 ? * 1",
                "0 0 12 ? * sat,MON",
                "0 15 22 2/10 JAN-MAR ? *",
                "0 0 0 ? * */2",
                "0 10-40/15 0/7 31 */3 ?"
            })
    void firesWhenTheQuartzLineDoes(String line) {
        var quartz = ExecutionTime.forCron(
                new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.QUARTZ)).parse(line));
        Schedule ours = Spec.read(QuartzCron.convert(line).orElseThrow(), "A source", Schedule::parse)
                .orElseThrow();

        ZonedDateTime time = ZonedDateTime.parse("2026-02-25T10:00:00Z");
        for (int i = 0; i < 30; i++) {
            ZonedDateTime next = quartz.nextExecution(time).orElseThrow();
            assertThat(ours.next(time.toInstant())).isEqualTo(next.toInstant());
            time = next;
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0 22-1 ? * FRI-MON | {"schedule":"0 0-1,22-23 * * 0-1,5-6"}
            45 5 * * * ?         | {"schedule":"5 * * * *"}
            0/15 * * * * ?       | {"every":"15s"}
            */7 * * * * ?        |
            0/15 * 9 * * ?       |
            0 0 0 L * ?          |
            0 0 0 ? * 6#3        |
            0 0 0 ? * 0          |
            0 0 0 1 * MON        |
            0 0 0 1 1 ? 2031     |
            0 5 * * *            |
            """)
    void convertsOnlyWhatMeansTheSame(String line, String schedule) {
        assertThat(QuartzCron.convert(line).map(Json::text).orElse(null)).isEqualTo(schedule);
    }
}
