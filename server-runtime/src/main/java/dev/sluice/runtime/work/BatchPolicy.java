package dev.sluice.runtime.work;

import dev.sluice.domain.model.record.MessageId;
import java.time.Duration;
import java.util.Map;

/** What differs between events, file runs and replays when {@link BatchRunner} runs a batch. Thread-safe. */
public interface BatchPolicy {
    Attempt attempt();

    /** How long to keep trying a target that is down. Zero means one try. */
    Duration outageTimeout();

    /** True if a record whose target stays down is logged and counted as failed. False if it is sent again later. */
    boolean outageFailsRecords();

    /** Called after each try that finds a target down. */
    default void onOutage() {}

    /** Throws {@link StaleWorkerException} if another worker has taken the work over. */
    void checkNotStale();

    /** What earlier tries delivered without writing a failure log. Those deliveries are not made again. */
    default Map<MessageId, DeliveryHistory> partialDeliveries() {
        return Map.of();
    }

    /** Logs the exceptions and then runs {@code count}. Both must come before the batch's source lets it go. */
    default void log(FailureRecorder recorder, BatchResult result, Runnable count) {
        recorder.record(attempt(), result.exceptions());
        count.run();
    }
}
