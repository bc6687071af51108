package dev.sluice.runtime.work;

import dev.sluice.domain.model.name.PipelineIds;
import java.time.Instant;
import java.util.List;

/** Counts what became of records. Thread-safe. It blocks, and throws if a store fails, which must fail the batch. */
@FunctionalInterface
public interface TrafficCounter {
    /** Call it before the batch's source is let go. A repeat counts nothing twice, however its batches are cut. */
    void count(Attempt attempt, List<MessageResult> batch, Instant at);

    /** A recorder that also counts each batch that it settles. */
    default FailureRecorder after(FailureRecorder recorder) {
        return new FailureRecorder() {
            @Override
            public List<Message> attachHistory(PipelineIds pipeline, List<Message> messages) {
                return recorder.attachHistory(pipeline, messages);
            }

            @Override
            public void record(Attempt attempt, List<MessageResult> batch) {
                // The time that its logs get, so that a bar of a chart leads to the failures that it shows.
                Instant at = Instant.now();
                recorder.record(attempt, batch);
                count(attempt, batch, at);
            }
        };
    }
}
