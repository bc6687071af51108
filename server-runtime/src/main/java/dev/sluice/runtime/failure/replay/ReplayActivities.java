package dev.sluice.runtime.failure.replay;

import dev.sluice.domain.api.ReplayApi.JobStatus;
import dev.sluice.domain.api.ReplayApi.RecordOutcome;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.failure.ReplayableRecords;
import dev.sluice.runtime.failure.ReplayableRecords.Claim;
import dev.sluice.runtime.failure.ReplayableRecords.Loaded;
import dev.sluice.runtime.failure.ReplayableRecords.Selected;
import dev.sluice.runtime.failure.replay.ReplayRecordStore.Result;
import dev.sluice.runtime.failure.replay.ReplayWorkflow.Next;
import dev.sluice.runtime.failure.replay.ReplayWorkflow.Round;
import dev.sluice.runtime.work.Attempt;
import dev.sluice.runtime.work.BatchProcessor;
import dev.sluice.runtime.work.Heartbeat;
import dev.sluice.runtime.work.MessageResult;
import dev.sluice.runtime.work.TrafficCounter;
import io.temporal.activity.Activity;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/**
 * Moves a job on by one step. Claiming a batch is one transaction with the job's note of it, and so is settling it.
 * After a crash between the two, the same batch is sent again, with the same delivery ids.
 */
final class ReplayActivities implements ReplayWorkflow.Activities {
    private static final long BATCH_BYTES = 16L << 20;

    /** How long one batch waits for a target, and so how long a pause can take. The job waits longer, batch by batch. */
    private static final Duration BATCH_PATIENCE = Duration.ofSeconds(10);

    private final ReplaySelector selector;
    private final ReplayJobStore jobs;
    private final ReplayRecordStore turns;
    private final ReplayableRecords failures;
    private final Pipelines pipelines;
    private final BatchProcessor processor;
    private final TrafficCounter meter;
    private final Duration patience;

    ReplayActivities(
            ReplaySelector selector,
            ReplayJobStore jobs,
            ReplayRecordStore turns,
            ReplayableRecords failures,
            Pipelines pipelines,
            BatchProcessor processor,
            TrafficCounter meter,
            Duration patience) {
        this.selector = selector;
        this.jobs = jobs;
        this.turns = turns;
        this.failures = failures;
        this.pipelines = pipelines;
        this.processor = processor;
        this.meter = meter;
        this.patience = patience;
    }

    @Override
    public Next advance(Round round) {
        try (var _ = Heartbeat.start()) {
            return takeUp(round);
        }
    }

    private Next takeUp(Round round) {
        try {
            return jobs.find(round.jobId())
                    .filter(job -> job.round() == round.number() && job.status().isActive())
                    .map(this::advance)
                    .orElse(Next.OVER);
        } catch (ReplayJobStore.OvertakenException e) {
            return Next.AT_ONCE;
        } catch (ApiException e) {
            if (!Thread.currentThread().isInterrupted()) {
                jobs.update(round.jobId(), job -> job.waitFor(String.valueOf(e.getMessage())));
            }
            throw e;
        }
    }

    private Next advance(ReplayJob job) {
        long began = System.nanoTime();
        pipelines.refresh();
        LivePipeline current = pipelines.byId(job.plan().pipelineId()).orElse(null);
        if (current == null) {
            jobs.update(job.id(), ReplayJob::abandon);
            return Next.OVER;
        }
        if (job.status() == JobStatus.SELECTING) {
            selector.selectMore(job, current.ids());
            return Next.AT_ONCE;
        }
        if (job.inHand().isEmpty() && current.closed()) {
            return new Next(false, Duration.ofSeconds(1).toMillis());
        }
        if (job.inHand().isEmpty()
                && (current.pipeline().paused() || !current.pipeline().active())) {
            String state = current.pipeline().active() ? "paused. Unpause" : "inactive. Activate";
            jobs.update(
                    job.id(), held -> held.pauseBecause(current.ref() + " is " + state + " it, and resume the job."));
            return Next.AT_ONCE;
        }
        List<Selected> batch = job.inHand().isEmpty() ? claim(job, current.ids()) : job.inHand();
        if (!batch.isEmpty()) {
            send(job, pipelines.version(current.id(), job.pipelineVersion()), batch);
        }
        return new Next(
                false,
                job.timeFor(batch.size()).minusNanos(System.nanoTime() - began).toMillis());
    }

    private List<Selected> claim(ReplayJob job, PipelineIds pipeline) {
        List<Selected> candidates = new ArrayList<>();
        long bytes = 0;
        // More than one batch may be needed, since others may have dealt with some.
        for (Selected record : turns.pending(job, Math.min(ReplayJob.BATCH, 20 * job.batchSize()))) {
            if (bytes < BATCH_BYTES) {
                candidates.add(record);
                bytes += record.bytes();
            }
        }
        Claim claim = failures.claim(pipeline, job.id(), candidates, job.batchSize(), (session, made) -> {
            jobs.advance(
                    session,
                    job,
                    changed -> changed.beginBatch(made.won(), made.refused().size()));
            turns.finish(
                    session,
                    job,
                    made.refused().stream()
                            .map(record -> new Result(
                                    record, RecordOutcome.SKIPPED, "It was no longer open when its turn came."))
                            .toList());
        });
        return claim.won();
    }

    private void send(ReplayJob job, LivePipeline pipeline, List<Selected> batch) {
        Repair repair = Repair.of(
                job.plan().selection(), job.plan().repair(), job.plan().edit());
        List<Result> results = new ArrayList<>();
        List<Loaded.Ready> ready = new ArrayList<>();
        failures.load(batch).forEachOrdered(loaded -> {
            switch (loaded) {
                case Loaded.Ready found -> ready.add(found);
                case Loaded.Lost lost -> results.add(new Result(lost.record(), RecordOutcome.FAILED, lost.reason()));
            }
        });
        List<MessageResult> processed = processor.process(
                pipeline,
                ready.stream().map(found -> repair.applyTo(found.message())).toList(),
                job.isOnTrial() ? Duration.ZERO : Collections.min(List.of(patience, BATCH_PATIENCE)));
        // An outage is no fault of the record: it gets no new log, and another turn.
        List<Selected> putOff = new ArrayList<>();
        for (int i = 0; i < ready.size(); i++) {
            if (processed.get(i).outage().isPresent()) {
                putOff.add(ready.get(i).record());
            } else {
                results.add(result(ready.get(i).record(), processed.get(i)));
            }
        }
        String outage = processed.stream()
                .flatMap(one -> one.outage().stream())
                .map(Problem::message)
                .findFirst()
                .orElse(null);
        String workflowId =
                Objects.requireNonNull(Activity.getExecutionContext().getInfo().getWorkflowId());
        var attempt = new Attempt(pipeline, ReplayWorkflow.NAME, workflowId, job.id());
        meter.count(
                attempt,
                processed.stream().filter(one -> one.outage().isEmpty()).toList(),
                Instant.now());
        failures.settle(attempt, batch, processed, session -> {
            ReplayJob settled = jobs.update(session, job.id(), changed -> {
                if (!changed.inHand().equals(batch)) {
                    throw new ReplayJobStore.OvertakenException();
                }
                changed.finishBatch(results, outage, patience);
            });
            turns.finish(session, settled, results);
            turns.moveToBack(session, settled, putOff);
        });
    }

    private static Result result(Selected record, MessageResult processed) {
        return switch (processed.verdict()) {
            case DELIVERED -> new Result(record, RecordOutcome.DELIVERED, null);
            case FILTERED -> new Result(record, RecordOutcome.FILTERED, null);
            case FAILED ->
                new Result(
                        record,
                        RecordOutcome.FAILED,
                        processed.failures().getFirst().problem().message());
        };
    }
}
