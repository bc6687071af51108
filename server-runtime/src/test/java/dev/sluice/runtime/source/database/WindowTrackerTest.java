package dev.sluice.runtime.source.database;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class WindowTrackerTest {
    private static final int OVERLAP = 600;
    private static final long START = 1_800_000_000;

    private record Row(long value, long committed) {}

    /** Rows commit up to the overlap late, among quiet spells, strays, and pulls both closer and further apart than that. */
    @Test
    void everyRowLiesInTheWindowWhenItAppearsAndTheWindowMovesOn() {
        for (int seed = 0; seed < 200; seed++) {
            var random = new java.util.Random(seed);
            CursorScale scale = List.of(CursorScale.values()).get(seed % 4);
            long zone = scale == CursorScale.INSTANT ? 0 : 3600L * random.nextInt(-11, 15);
            List<Row> rows = new ArrayList<>();
            long time = START;
            for (int i = 1; i <= 300; i++) {
                time += random.nextInt(10) == 0 ? random.nextInt(20_000) : random.nextInt(60);
                long clock = time + zone - (i > 150 && scale != CursorScale.INSTANT ? 3600 : 0);
                long value = scale == CursorScale.COUNT
                        ? i
                        : scale.floor(BigDecimal.valueOf(clock)).longValue();
                rows.add(new Row(i % 100 == 7 ? 9_000_000_000L + i : value, time + random.nextInt(OVERLAP)));
            }
            rows.sort(Comparator.comparingLong(Row::value));
            Set<Row> read = new HashSet<>();
            CursorWindow window = CursorWindow.WHOLE;
            for (long now = START;
                    now < time + 200_000;
                    now += 1 + random.nextInt(random.nextBoolean() ? 200 : 5_000)) {
                var tracker = new WindowTracker(scale, window, BigDecimal.valueOf(now));
                for (Row row : rows) {
                    if (row.committed() <= now
                            && (window.least() == null
                                    || row.value() >= window.least().longValue())) {
                        read.add(row);
                        tracker.add(BigDecimal.valueOf(row.value()));
                    }
                }
                window = tracker.next(Duration.ofSeconds(OVERLAP), Duration.ZERO);
            }
            assertThat(read.size())
                    .as("seed %d", seed)
                    .isEqualTo(Set.copyOf(rows).size());
            long lastReal = rows.get(rows.size() - 4).value();
            assertThat(window.least().longValue())
                    .as("seed %d", seed)
                    .isBetween(lastReal - (scale == CursorScale.COUNT ? 0 : 86_400), lastReal);
        }
    }
}
