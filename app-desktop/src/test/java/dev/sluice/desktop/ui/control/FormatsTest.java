package dev.sluice.desktop.ui.control;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatsTest {
    @ParameterizedTest
    @CsvSource({
        "0, 0 B",
        "999, 999 B",
        "1000, 1.0 kB",
        "99949, 99.9 kB",
        "99950, 100 kB",
        "999500, 1.0 MB",
        "2000000000, 2.0 GB"
    })
    void sizesHaveAtMostThreeDigits(long bytes, String shown) {
        assertThat(Formats.bytes(bytes)).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource({
        "2026-03-15T08:41:02Z, 09:41:02",
        "2026-03-14T23:30:00Z, 00:30:00",
        "2026-03-14T22:30:00Z, 14 Mar 23:30",
        "2025-12-31T12:00:00Z, 31 Dec 2025"
    })
    void timesAreLocalAndAsShortAsIsClear(Instant time, String shown) {
        assertThat(Formats.time(time, ZonedDateTime.parse("2026-03-15T12:00+01:00[Europe/Paris]")))
                .isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource({"0, under 0.1 s", "99, under 0.1 s", "100, 0.1 s", "9999, 9.9 s", "185000, 3 min 5 s"})
    void aVeryShortDurationIsNotShownAsZero(long millis, String shown) {
        assertThat(Formats.duration(Duration.ofMillis(millis))).isEqualTo(shown);
    }

    @Test
    void almostDoneIsNotAHundredPercent() {
        assertThat(Formats.percent(0.999)).isEqualTo("99%");
    }
}
