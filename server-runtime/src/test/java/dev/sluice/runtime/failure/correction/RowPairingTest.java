package dev.sluice.runtime.failure.correction;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.failure.correction.RowPairing.Absent;
import dev.sluice.runtime.failure.correction.RowPairing.Paired;
import dev.sluice.runtime.failure.correction.RowPairing.Unsure;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RowPairingTest {
    @Test
    void aRecordIsFoundByItsIdAmongRowsThatAreMuchLikeIt() {
        String[] file = {"1,Ann,Rome,7", "2,Ann,Rome,7", "3,Ann,Rome,8", "4,Bob,Oslo,9.50"};

        assertThat(find("2,Axn,Rome,7", file)).isEqualTo(new Paired<>(1, false));
        assertThat(find("4,Bob,Oslo,9.5", file)).isEqualTo(new Paired<>(3, true));
        assertThat(find("5,Ann,Rome,7", file)).isEqualTo(new Unsure<>(0));
        assertThat(find("6,Eve,Bern,7", file)).isEqualTo(new Absent<>());
    }

    @Test
    void aValueThatIsTheSameByChanceIsNotEnough() {
        assertThat(find("1,9", "7,9", "8,3")).isEqualTo(new Unsure<>(0));
        assertThat(find("1,9", "1,2", "8,3")).isEqualTo(new Paired<>(0, false));
    }

    @Test
    void noRowStandsForTwoRecords() {
        var pairing = new RowPairing<Integer>();
        Stream.of("1,a,b", "1,a,c", "2,x,y", "2,x,y").forEach(record -> pairing.add(row(record), true));
        pairing.offer(row("1,a,d"), 0);
        pairing.offer(row("2,x,y"), 1);

        assertThat(pairing.findings())
                .containsExactly(new Unsure<>(0), new Unsure<>(0), new Paired<>(1, true), new Absent<>());
    }

    private static RowPairing.Finding<Integer> find(String record, String... file) {
        var pairing = new RowPairing<Integer>();
        pairing.add(row(record), false);
        IntStream.range(0, file.length).forEach(i -> pairing.offer(row(file[i]), i));
        return pairing.findings().getFirst();
    }

    private static ObjectNode row(String cells) {
        ObjectNode row = Json.object();
        Stream.of(cells.split(",")).forEach(cell -> row.put("c" + row.size(), cell));
        return row;
    }
}
