package dev.sluice.runtime.work;

import dev.sluice.domain.engine.Verdict;

/** How many records had each verdict. Runs and workflow histories store it under these names. */
public record RecordCounts(long delivered, long filtered, long failed) {
    public static final RecordCounts NONE = new RecordCounts(0, 0, 0);

    public static RecordCounts of(Verdict verdict, long records) {
        return switch (verdict) {
            case DELIVERED -> new RecordCounts(records, 0, 0);
            case FILTERED -> new RecordCounts(0, records, 0);
            case FAILED -> new RecordCounts(0, 0, records);
        };
    }

    public long read() {
        return delivered + filtered + failed;
    }

    public RecordCounts plus(RecordCounts more) {
        return new RecordCounts(delivered + more.delivered, filtered + more.filtered, failed + more.failed);
    }
}
