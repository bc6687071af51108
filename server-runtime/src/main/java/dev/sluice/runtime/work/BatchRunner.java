package dev.sluice.runtime.work;

import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.runtime.target.spi.TargetWriter;
import java.time.Instant;

/**
 * Takes a batch through its three steps: process, log, count. Each step may be repeated, so the caller lets the batch go
 * only afterwards, and starts over after any exception. Thread-safe.
 */
public final class BatchRunner {
    private final BatchProcessor processor;
    private final FailureRecorder failures;
    private final TrafficCounter traffic;

    public BatchRunner(TargetWriter.Opener targets, FailureRecorder failures, TrafficCounter traffic) {
        this.processor = new BatchProcessor(targets);
        this.failures = failures;
        this.traffic = traffic;
    }

    public void run(Batch batch, BatchPolicy policy) {
        logAndCount(process(batch, policy), policy);
    }

    /** Runs the engine and delivers. An interrupt ends it with a {@code CancellationException}. */
    public BatchResult process(Batch batch, BatchPolicy policy) {
        PipelineIds pipeline = policy.attempt().pipeline().ids();
        return processor.process(
                batch.needsHistory()
                        ? new Batch.OfMessages(failures.attachHistory(pipeline, batch.messages()), false)
                        : batch,
                policy);
    }

    public void logAndCount(BatchResult result, BatchPolicy policy) {
        if (result.counts().failed() > 0) {
            // While this process was frozen, another may have delivered what has now failed here.
            policy.checkNotStale();
        }
        BatchResult finished =
                policy.outageFailsRecords() || result.outage().isEmpty() ? result : result.withoutOutages();
        // Taken before the logs get their times, so that a bar of a chart leads to the failures that it shows.
        Instant at = Instant.now();
        policy.log(failures, result, () -> traffic.count(policy.attempt(), finished, at));
    }
}
