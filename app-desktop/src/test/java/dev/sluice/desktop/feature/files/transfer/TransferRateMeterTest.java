package dev.sluice.desktop.feature.files.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TransferRateMeterTest {
    private static final long SECOND = 1_000_000_000;

    private final TransferRateMeter rateMeter = new TransferRateMeter();

    @Test
    void bytesSentBeforeAResumptionDoNotCountTowardsTheRate() {
        assertThat(rateMeter.record(0, 800_000_000)).isZero();
        assertThat(rateMeter.record(SECOND, 802_000_000)).isEqualTo(2_000_000);
    }

    @Test
    void onlyTheLastFewSecondsCount() {
        rateMeter.record(0, 0);
        rateMeter.record(10 * SECOND, 1_000_000);

        assertThat(rateMeter.record(12 * SECOND, 1_000_200)).isEqualTo(100);
    }

    @Test
    void aPartThatIsSentAgainGivesNoNegativeSpeed() {
        rateMeter.record(0, 5_000);

        assertThat(rateMeter.record(SECOND, 1_000)).isZero();
    }
}
