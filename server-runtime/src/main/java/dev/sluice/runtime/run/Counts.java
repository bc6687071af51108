package dev.sluice.runtime.run;

import dev.sluice.domain.engine.Verdict;
import dev.sluice.runtime.execution.Processed;
import java.util.List;

/** How many records came to what. Each record that was read is in exactly one of these. */
public record Counts(long delivered, long filtered, long failed) {
    static final Counts NONE = new Counts(0, 0, 0);

    static Counts of(List<Processed> batch) {
        return new Counts(
                count(batch, Verdict.DELIVERED), count(batch, Verdict.FILTERED), count(batch, Verdict.FAILED));
    }

    long read() {
        return delivered + filtered + failed;
    }

    Counts plus(Counts more) {
        return new Counts(delivered + more.delivered, filtered + more.filtered, failed + more.failed);
    }

    private static long count(List<Processed> batch, Verdict verdict) {
        return batch.stream()
                .filter(processed -> processed.verdict() == verdict)
                .count();
    }
}
