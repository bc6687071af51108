package dev.sluice.desktop.feature.overview;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class WordsTest {
    @Test
    void oneFailureInAMillionIsNeitherNoneNorAll() {
        assertThat(Words.share(1, 1_000_000)).isEqualTo("<0.1%");
        assertThat(Words.share(999_999, 1_000_000)).isEqualTo("99.9%");
        assertThat(Words.share(5, 5)).isEqualTo("100%");
    }

    @Test
    void onlyAFigureThatWouldNotFitIsShortened() {
        assertThat(Words.figure(99_999_999)).isEqualTo("99,999,999");
        assertThat(Words.figure(604_812_345)).isEqualTo("604.8M");
    }

    @Test
    void anAxisStepsInShortRoundNumbers() {
        assertThat(LongStream.of(0, 5, 590, 5_000, 1_000_000, 9_000_000)
                        .map(TrafficChart::step)
                        .mapToObj(Words::round))
                .containsExactly("1", "2", "150", "1.5k", "250k", "2.5M");
    }
}
