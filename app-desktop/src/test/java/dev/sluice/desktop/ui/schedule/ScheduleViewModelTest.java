package dev.sluice.desktop.ui.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.schedule.ScheduleViewModel.Repeat;
import dev.sluice.domain.json.Json;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleViewModelTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 5 * * 1-5    | WEEKDAYS | on weekdays at 05:00
            30 18 * * *    | DAILY    | daily at 18:30
            0 0 * * 0,1,6  | DAYS     | on Mon, Sat, Sun at 00:00
            15 7 28 * *    | MONTHLY  | on day 28 of each month at 07:15
            0 5 31 * *     | CRON     | on the schedule 0 5 31 * *
            0 5 1 * 1      | CRON     | on the schedule 0 5 1 * 1
            */10 * * * *   | CRON     | on the schedule */10 * * * *
            """)
    void aStoredLineIsShownInWordsIfItCanBeAndIsWrittenBackTheSame(String line, Repeat repeat, String words) {
        ObjectNode stored = Json.object().put("schedule", line).put("zone", "Asia/Tokyo");
        var model = new ScheduleViewModel(stored, Duration.ofHours(1));

        assertThat(model.repeat.get()).isEqualTo(repeat);
        assertThat(ScheduleWords.describe(stored)).contains(words + " (Asia/Tokyo)");
        assertThat(model.json()).isEqualTo(stored);
    }

    @Test
    void aNewScheduleIsInTheUsersZoneAndAStoredOneWithoutAZoneStaysInUtc() {
        var model = new ScheduleViewModel(Json.object(), Duration.ofHours(1));
        assertThat(model.json()).isEqualTo(Json.object().put("every", "1h"));
        model.repeat.set(Repeat.DAILY);
        assertThat(model.json().path("zone").asText())
                .isEqualTo(ZoneId.systemDefault().getId());

        var stored = new ScheduleViewModel(Json.object().put("schedule", "0 6 * * *"), null);
        assertThat(stored.zone.get()).isEqualTo("UTC");
        assertThat(stored.repeats).doesNotContain(Repeat.INTERVAL);
    }

    @Test
    void theNextTimesKeepToTheZonesClockOverAWeekendWithAClockChange() {
        var model = new ScheduleViewModel(Json.object(), null);
        model.zone.set("Europe/Berlin");
        model.time.set("6.30");

        assertThat(model.timesAfter(Instant.parse("2026-03-26T12:00:00Z")))
                .containsExactly("Fri 27 Mar 06:30", "Mon 30 Mar 06:30", "Tue 31 Mar 06:30");
        model.repeat.set(Repeat.CRON);
        assertThat(model.line.get()).isEqualTo("30 6 * * 1-5");
    }

    @Test
    void eachMistakeIsNamed() {
        var model = new ScheduleViewModel(Json.object(), Duration.ofMinutes(1));
        model.amount.set("1.5");
        assertThat(model.problem().orElseThrow()).startsWith("The interval must be");
        model.repeat.set(Repeat.DAYS);
        model.days.clear();
        assertThat(model.problem()).contains("Choose at least one day.");
        model.days.add(DayOfWeek.SUNDAY);
        model.time.set("24:00");
        assertThat(model.problem().orElseThrow()).startsWith("Write the time");
        assertThat(model.timesAfter(Instant.EPOCH)).isEmpty();
        model.time.set("6");
        model.zone.set("Berlin");
        assertThat(model.problem().orElseThrow()).startsWith("Choose a time zone");
        model.zone.set("UTC");
        assertThat(model.problem()).isEmpty();
    }
}
