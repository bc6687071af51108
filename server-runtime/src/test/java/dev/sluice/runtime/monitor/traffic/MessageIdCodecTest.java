package dev.sluice.runtime.monitor.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.engine.Verdict;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MessageIdCodecTest {
    @Test
    void anyIdsComeBackAsTheyWentIn() {
        List<MessageIdCodec.Entry> lines = List.of(
                new MessageIdCodec.Entry("abc", Verdict.FAILED),
                new MessageIdCodec.Entry("ab", Verdict.DELIVERED),
                new MessageIdCodec.Entry("é\0ß", Verdict.FILTERED),
                new MessageIdCodec.Entry("東京😀", Verdict.FILTERED),
                new MessageIdCodec.Entry("東京😁", Verdict.FAILED),
                new MessageIdCodec.Entry("x".repeat(300) + "1", Verdict.DELIVERED),
                new MessageIdCodec.Entry("x".repeat(300) + "2", Verdict.FILTERED));

        assertThat(MessageIdCodec.unpack(MessageIdCodec.pack(lines))).isEqualTo(lines);
    }

    @Test
    void aThousandRowsTakeFewBytesAndTwoIndexEntries() {
        List<MessageIdCodec.Entry> rows = IntStream.rangeClosed(1, 1000)
                .mapToObj(row ->
                        new MessageIdCodec.Entry("%s-00000-%010d".formatted("7f".repeat(12), row), Verdict.DELIVERED))
                .toList();

        assertThat(MessageIdCodec.pack(rows)).hasSizeLessThan(5200);
        assertThat(rows.stream()
                        .map(row -> MessageIdCodec.indexKey(row.messageId()))
                        .distinct())
                .hasSize(2);
    }
}
