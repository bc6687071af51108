package dev.sluice.desktop.feature.overview;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class OverviewLabelsTest {
    @Test
    void aPercentageIsNeverRoundedToZeroOrAHundred() {
        assertThat(OverviewLabels.percentage(1, 1_000_000)).isEqualTo("<0.1%");
        assertThat(OverviewLabels.percentage(999_999, 1_000_000)).isEqualTo("99.9%");
        assertThat(OverviewLabels.percentage(5, 5)).isEqualTo("100%");
    }

    @Test
    void onlyAFigureThatWouldNotFitIsShortened() {
        assertThat(OverviewLabels.figure(99_999_999)).isEqualTo("99,999,999");
        assertThat(OverviewLabels.figure(604_812_345)).isEqualTo("604.8M");
    }

    @Test
    void anAxisStepsInShortRoundNumbers() {
        assertThat(LongStream.of(0, 5, 590, 5_000, 1_000_000, 9_000_000)
                        .map(TrafficChart::step)
                        .mapToObj(OverviewLabels::abbreviated))
                .containsExactly("1", "2", "150", "1.5k", "250k", "2.5M");
    }
}
