package dev.sluice.runtime.work;

import dev.sluice.domain.model.name.PipelineIds;
import java.util.List;

/** Keeps failed records. Thread-safe. Both calls block, and throw if a store fails, which must fail the batch. */
public interface FailureRecorder {
    /**
     * The same messages in the same order. One that has failed before gets its {@link DeliveryHistory}, and one that a replay
     * has dealt with becomes {@link Message.Resolved}.
     */
    List<Message> attachHistory(PipelineIds pipeline, List<Message> messages);

    /**
     * Logs the batch's failures, and resolves the earlier failures of those messages with a history that now pass. When
     * it returns, the logs are in the bucket. Repeating it with the same attempt logs nothing twice. The effects of
     * those messages are added to their runs' totals, once. It does no I/O for a batch with neither failures nor histories.
     */
    void record(Attempt attempt, List<MessageResult> batch);
}
