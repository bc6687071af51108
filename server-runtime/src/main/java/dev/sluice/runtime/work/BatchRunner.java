package dev.sluice.runtime.work;

import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.runtime.target.spi.TargetWriter;
import java.time.Instant;
import java.util.function.Consumer;

/**
 * Takes a batch through its three steps: process, log, count. Each step may be repeated, so the caller lets the batch go
 * only afterwards, and starts over after any exception. Thread-safe.
 */
public record BatchRunner(
        TargetWriter.Opener targets, FailureRecorder failures, TrafficCounter traffic, LoadAssigner loads) {

    public void run(Batch batch, BatchPolicy policy) {
        logAndCount(process(batch, policy), policy);
    }

    /** Runs the engine and delivers. An interrupt ends it with a {@code CancellationException}. */
    public BatchResult process(Batch batch, BatchPolicy policy) {
        PipelineIds pipeline = policy.attempt().pipeline().ids();
        return new BatchProcessor(targets, policy)
                .process(loads.assign(
                        policy.attempt(),
                        batch.needsHistory()
                                ? new Batch.OfMessages(failures.attachHistory(pipeline, batch.messages()), false)
                                : batch));
    }

    public void logAndCount(BatchResult result, BatchPolicy policy) {
        logAndCount(result, policy, count -> {
            failures.record(policy.attempt(), result.exceptions());
            count.run();
        });
    }

    /** For a caller that logs the exceptions in its own way. {@code log} does that, and then runs the count that it is given. */
    public void logAndCount(BatchResult result, BatchPolicy policy, Consumer<Runnable> log) {
        if (result.counts().failed() > 0) {
            // While this process was frozen, another may have delivered what has now failed here.
            policy.fence().run();
        }
        BatchResult finished =
                policy.outageFailsRecords() || result.outage().isEmpty() ? result : result.withoutOutages();
        // Taken before the logs get their times, so that a bar of a chart leads to the failures that it shows.
        Instant at = Instant.now();
        log.accept(() -> traffic.count(policy.attempt(), finished, at));
    }
}
