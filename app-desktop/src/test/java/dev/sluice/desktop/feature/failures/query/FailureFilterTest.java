package dev.sluice.desktop.feature.failures.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;

class FailureFilterTest {
    private static final ZonedDateTime NOW = ZonedDateTime.parse("2026-03-29T15:30:45+02:00[Europe/Berlin]");

    @Test
    void everyConditionReachesTheSelection() {
        FailureFilter filter =
                FailureFilter.OPEN.withSearch("n/a").with(new TimeFilter.Last("Last hour", Duration.ofHours(1)));
        for (FilterField field : FilterField.values()) {
            filter = filter.with(field, new FilterField.FilterValue(field.label(), ""));
        }

        assertThat(filter.selection("p", NOW))
                .isEqualTo(new Selection(
                        "p",
                        List.of(FailureStatus.OPEN, FailureStatus.REPLAYING),
                        Instant.parse("2026-03-29T12:30:00Z"),
                        null,
                        "Cause",
                        "Step",
                        "File",
                        "Run",
                        "Message",
                        "n/a",
                        null,
                        null));
    }

    @Test
    void daysAreWholeInTheUsersZoneEvenWhenTheClocksChange() {
        Selection selection = FailureFilter.OPEN
                .with(new TimeFilter.Days(NOW.toLocalDate(), NOW.toLocalDate()))
                .selection("p", NOW);

        assertThat(selection.from()).isEqualTo("2026-03-28T23:00:00Z");
        assertThat(selection.to()).isEqualTo("2026-03-29T22:00:00Z");
    }

    @Test
    void onlyStatusAndTimeAreKeptForAnotherPipeline() {
        FailureFilter general = FailureFilter.OPEN.with(StatusFilter.ARCHIVED).with(TimeFilter.PRESETS.get(2));

        assertThat(general.withSearch("x")
                        .with(FilterField.CAUSE, new FilterField.FilterValue("c", ""))
                        .forAnotherPipeline())
                .isEqualTo(general);
        assertThat(FailureFilter.ofMessage("m", "").forAnotherPipeline()).isEqualTo(FailureFilter.OPEN);
    }
}
