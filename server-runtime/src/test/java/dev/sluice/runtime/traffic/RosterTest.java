package dev.sluice.runtime.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.engine.Verdict;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RosterTest {
    @Test
    void anyIdsComeBackAsTheyWentIn() {
        List<Roster.Line> lines = List.of(
                new Roster.Line("abc", Verdict.FAILED),
                new Roster.Line("ab", Verdict.DELIVERED),
                new Roster.Line("é\0ß", Verdict.FILTERED),
                new Roster.Line("東京😀", Verdict.FILTERED),
                new Roster.Line("東京😁", Verdict.FAILED),
                new Roster.Line("x".repeat(300) + "1", Verdict.DELIVERED),
                new Roster.Line("x".repeat(300) + "2", Verdict.FILTERED));

        assertThat(Roster.unpack(Roster.pack(lines))).isEqualTo(lines);
    }

    @Test
    void aThousandRowsTakeFewBytesAndTwoIndexEntries() {
        List<Roster.Line> rows = IntStream.rangeClosed(1, 1000)
                .mapToObj(row -> new Roster.Line("%s-00000-%010d".formatted("7f".repeat(12), row), Verdict.DELIVERED))
                .toList();

        assertThat(Roster.pack(rows)).hasSizeLessThan(5200);
        assertThat(rows.stream().map(row -> Roster.clue(row.messageId())).distinct())
                .hasSize(2);
    }
}
