package dev.sluice.runtime.work;

import dev.sluice.domain.engine.Verdict;
import java.util.List;

/** How many records came to what. Each record that was read is in exactly one of these. */
public record RecordCounts(long delivered, long filtered, long failed) {
    public static final RecordCounts NONE = new RecordCounts(0, 0, 0);

    public static RecordCounts of(List<MessageResult> batch) {
        return new RecordCounts(
                count(batch, Verdict.DELIVERED), count(batch, Verdict.FILTERED), count(batch, Verdict.FAILED));
    }

    public long read() {
        return delivered + filtered + failed;
    }

    public RecordCounts plus(RecordCounts more) {
        return new RecordCounts(delivered + more.delivered, filtered + more.filtered, failed + more.failed);
    }

    private static long count(List<MessageResult> batch, Verdict verdict) {
        return batch.stream()
                .filter(processed -> processed.verdict() == verdict)
                .count();
    }
}
