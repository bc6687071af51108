package dev.sluice.runtime.monitor.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.runtime.monitor.traffic.MessageIdCodec.Encoded;
import dev.sluice.runtime.monitor.traffic.MessageIdCodec.Entry;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MessageIdCodecTest {
    private static final String PREFIX = "7f".repeat(12) + "-00000-";

    @Test
    void anyIdsComeBackAsTheyWentIn() {
        List<Entry> entries = List.of(
                new Entry("abc", Verdict.FAILED),
                new Entry("ab", Verdict.DELIVERED),
                new Entry("é\0ß", Verdict.FILTERED),
                new Entry("東京😀", Verdict.FILTERED),
                new Entry("東京😁", Verdict.FAILED),
                new Entry("x".repeat(300) + "-0000000001", Verdict.DELIVERED),
                new Entry("x".repeat(300) + "-0000000002", Verdict.FILTERED),
                new Entry("a-0000000010", Verdict.FILTERED),
                new Entry("a-0000000011", Verdict.FAILED),
                new Entry("a-0000000010x", Verdict.DELIVERED));

        Encoded encoded = encode(entries);

        assertThat(MessageIdCodec.decode(encoded.bytes().getData())).isEqualTo(entries);
        assertThat(List.of(encoded.lowest(), encoded.highest())).containsExactly("a-0000000010", "東京😁");
    }

    @Test
    void aThousandRowsTakeFewBytesAndTwoIndexEntries() {
        List<Entry> rows = IntStream.rangeClosed(4, 1003)
                .mapToObj(row ->
                        new Entry(PREFIX + "%010d".formatted(row), row % 3 == 0 ? Verdict.FAILED : Verdict.DELIVERED))
                .toList();

        Encoded encoded = encode(rows);

        assertThat(encoded.bytes().getData()).hasSizeLessThan(5200);
        assertThat(MessageIdCodec.decode(encoded.bytes().getData())).isEqualTo(rows);
        assertThat(encoded.indexKeys()).containsExactlyInAnyOrder(PREFIX + "0000000", PREFIX + "0000001");
        assertThat(List.of(encoded.lowest(), encoded.highest()))
                .containsExactly(PREFIX + "0000000004", PREFIX + "0000001003");
    }

    private static Encoded encode(List<Entry> entries) {
        return MessageIdCodec.encode(
                entries.size(),
                i -> MessageId.of(entries.get(i).messageId()),
                i -> entries.get(i).verdict());
    }
}
