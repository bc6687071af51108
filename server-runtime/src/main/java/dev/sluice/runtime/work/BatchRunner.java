package dev.sluice.runtime.work;

import dev.sluice.runtime.target.spi.TargetWriter;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Takes a batch through its three steps: process, log, count. Each step may be repeated, so the caller lets the batch go
 * only afterwards, and starts over after any exception. Thread-safe.
 */
public record BatchRunner(
        TargetWriter.Opener targets,
        FailureRecorder failures,
        TrafficCounter traffic,
        LoadAssigner loads,
        KeyCheck keys) {

    /** For batches that have no failed rows of other runs. */
    public BatchRunner(
            TargetWriter.Opener targets, FailureRecorder failures, TrafficCounter traffic, LoadAssigner loads) {
        this(targets, failures, traffic, loads, KeyCheck.NONE);
    }

    public void run(Batch batch, BatchPolicy policy) {
        logAndCount(process(batch, policy), policy);
    }

    /** Runs the engine and delivers. An interrupt ends it with a {@code CancellationException}. */
    public BatchResult process(Batch batch, BatchPolicy policy) {
        Attempt attempt = policy.attempt();
        return new BatchProcessor(targets, policy)
                .process(loads.assign(attempt, batch.needsHistory() ? withHistory(attempt, batch) : batch));
    }

    /** A row of a corrected export becomes the failed row of another run. A run's own rows have been compared already. */
    private Batch withHistory(Attempt attempt, Batch batch) {
        List<Message> messages = failures.attachHistory(attempt.pipeline().ids(), batch.messages());
        String run = Attempt.runOf(attempt.id()).orElse(null);
        boolean corrections = messages.stream()
                .anyMatch(message -> !Objects.equals(message.metadata().runId(), run));
        return new Batch.OfMessages(corrections ? keys.apply(attempt.pipeline(), messages) : messages, false);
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
