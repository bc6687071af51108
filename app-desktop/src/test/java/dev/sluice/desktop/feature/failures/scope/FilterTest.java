package dev.sluice.desktop.feature.failures.scope;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;

class FilterTest {
    private static final ZonedDateTime NOW = ZonedDateTime.parse("2026-03-29T15:30:45+02:00[Europe/Berlin]");

    @Test
    void everyConditionReachesTheSelection() {
        Filter filter = Filter.OPEN.searching("n/a").with(new Period.Last("Last hour", Duration.ofHours(1)));
        for (Facet facet : Facet.values()) {
            filter = filter.with(facet, new Facet.Pick(facet.label(), ""));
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
        Selection selection = Filter.OPEN
                .with(new Period.Days(NOW.toLocalDate(), NOW.toLocalDate()))
                .selection("p", NOW);

        assertThat(selection.from()).isEqualTo("2026-03-28T23:00:00Z");
        assertThat(selection.to()).isEqualTo("2026-03-29T22:00:00Z");
    }

    @Test
    void onlyStatusAndTimeGoAlongToAnotherPipeline() {
        Filter general = Filter.OPEN.with(Standing.ARCHIVED).with(Period.PRESETS.get(2));

        assertThat(general.searching("x")
                        .with(Facet.CAUSE, new Facet.Pick("c", ""))
                        .portable())
                .isEqualTo(general);
        assertThat(Filter.ofMessage("m", "").portable()).isEqualTo(Filter.OPEN);
    }
}
