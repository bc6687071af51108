package dev.sluice.runtime.work;

import dev.sluice.domain.model.record.MessageId;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What differs between events, file runs and replays when {@link BatchRunner} runs a batch.
 *
 * @param outageTimeout how long to keep trying a target that is down. Zero means one try
 * @param outageFailsRecords true if a record whose target stays down is logged and counted as failed, and false if it is
 *     sent again later
 * @param fence throws {@link StaleWorkerException} if another worker has taken the work over. Thread-safe
 * @param onOutage is called after each try that finds a target down. Thread-safe
 * @param partialDeliveries what earlier tries delivered without writing a failure log, which is not delivered again
 * @param acceptingTargets the targets that have taken records under this policy, which a run's batches share. Thread-safe
 */
public record BatchPolicy(
        Attempt attempt,
        Duration outageTimeout,
        boolean outageFailsRecords,
        Runnable fence,
        Runnable onOutage,
        Map<MessageId, DeliveryHistory> partialDeliveries,
        Set<String> acceptingTargets) {
    public BatchPolicy(Attempt attempt, Duration outageTimeout, boolean outageFailsRecords, Runnable fence) {
        this(attempt, outageTimeout, outageFailsRecords, fence, () -> {}, Map.of(), ConcurrentHashMap.newKeySet());
    }
}
