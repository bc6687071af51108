package dev.sluice.runtime.failure.replay;

import com.mongodb.client.ClientSession;
import dev.sluice.domain.api.ReplayApi.JobStatus;
import dev.sluice.domain.api.ReplayApi.RecordOutcome;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.table.TableStore;
import dev.sluice.runtime.failure.ReplayableRecords;
import dev.sluice.runtime.failure.ReplayableRecords.Claim;
import dev.sluice.runtime.failure.ReplayableRecords.Loaded;
import dev.sluice.runtime.failure.ReplayableRecords.Selected;
import dev.sluice.runtime.failure.replay.ReplayRecordStore.Result;
import dev.sluice.runtime.failure.replay.ReplayWorkflow.Next;
import dev.sluice.runtime.failure.replay.ReplayWorkflow.Round;
import dev.sluice.runtime.work.Attempt;
import dev.sluice.runtime.work.Batch;
import dev.sluice.runtime.work.BatchPolicy;
import dev.sluice.runtime.work.BatchResult;
import dev.sluice.runtime.work.BatchRunner;
import dev.sluice.runtime.work.Message;
import dev.sluice.runtime.work.MessageResult;
import dev.sluice.runtime.work.StaleWorkerException;
import dev.sluice.runtime.work.Workflows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Moves a job on by one step. Claiming a batch is one transaction with the job's record of it, and so is releasing it.
 * After a crash between the two, the same batch is sent again, with the same delivery ids.
 */
record ReplayActivities(
        ReplaySelector selector,
        ReplayJobStore jobs,
        ReplayRecordStore records,
        ReplayableRecords failures,
        Workflows workflows,
        BatchRunner runner,
        Duration outageTimeout)
        implements ReplayWorkflow.Activities {
    private static final long BATCH_BYTES = 16L << 20;

    /** How long one batch waits for a target, and so how long a pause can take. The job waits longer, batch by batch. */
    private static final Duration BATCH_TIMEOUT = Duration.ofSeconds(10);

    @Override
    public Next advance(Round round) {
        return workflows.runActivity(() -> advanceIfCurrent(round), Next.AT_ONCE);
    }

    private Next advanceIfCurrent(Round round) {
        try {
            return jobs.find(round.jobId())
                    .filter(job -> job.round() == round.number() && job.status().isActive())
                    .map(this::advance)
                    .orElse(Next.OVER);
        } catch (ApiException e) {
            if (!Thread.currentThread().isInterrupted()) {
                jobs.update(round.jobId(), job -> job.waitFor(String.valueOf(e.getMessage())));
            }
            throw e;
        }
    }

    private Next advance(ReplayJob job) {
        long began = System.nanoTime();
        Pipelines pipelines = workflows.pipelines();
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
        if (job.claimed().isEmpty() && current.closed()) {
            return new Next(false, Duration.ofSeconds(1).toMillis());
        }
        if (job.claimed().isEmpty()
                && (current.pipeline().paused() || !current.pipeline().active())) {
            String state = current.pipeline().active() ? "paused. Unpause" : "inactive. Activate";
            jobs.update(
                    job.id(), held -> held.pauseBecause(current.ref() + " is " + state + " it, and resume the job."));
            return Next.AT_ONCE;
        }
        List<Selected> batch = job.claimed().isEmpty() ? claim(job, current.ids()) : job.claimed();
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
        for (Selected record : records.pending(job, Math.min(ReplayJob.BATCH, 20 * job.batchSize()))) {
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
            records.finish(
                    session,
                    job,
                    made.refused().stream()
                            .map(record -> new Result(
                                    record, RecordOutcome.SKIPPED, "It was no longer open when its turn came."))
                            .toList());
        });
        return claim.won();
    }

    private void send(ReplayJob job, LivePipeline version, List<Selected> claimed) {
        Repair repair = Repair.of(
                job.plan().selection(),
                job.plan().repair(),
                job.plan().edit(failures.sensitive().vault()),
                workflows.pipelines().salts(),
                version);
        LivePipeline pipeline = workflows.pipelines().withTables(version, repair.steps(), TableStore.CURRENT);
        List<Loaded> loaded = failures.load(claimed).toList();
        List<Message> messages = loaded.stream()
                .flatMap(one ->
                        one instanceof Loaded.Ready ready ? Stream.of(repair.applyTo(ready.message())) : Stream.empty())
                .toList();
        var attempt =
                new Attempt(pipeline, ReplayWorkflow.NAME, new Round(job.id(), job.round()).workflowId(), job.id());
        Duration timeout = job.isOnTrial() ? Duration.ZERO : Collections.min(List.of(outageTimeout, BATCH_TIMEOUT));
        var policy = new BatchPolicy(attempt, timeout, false, () -> requireClaimed(jobs.require(job.id()), claimed));
        BatchResult result =
                runner.process(new Batch.OfMessages(runner.keys().apply(pipeline, messages), false), policy);
        // The transaction that opens the logs also releases the batch, so the count comes just before its commit.
        runner.logAndCount(
                result,
                policy,
                count -> failures.settle(attempt, claimed, result.exceptions(), session -> {
                    release(session, job, pipeline.pipeline(), claimed, loaded, result);
                    count.run();
                }));
    }

    /** Every replayed record has a history, so the exceptions are the results of all that were ready, in their order. */
    private void release(
            ClientSession session,
            ReplayJob job,
            Pipeline pipeline,
            List<Selected> claimed,
            List<Loaded> loaded,
            BatchResult batch) {
        Iterator<MessageResult> sent = batch.exceptions().iterator();
        List<Result> results = new ArrayList<>();
        List<Selected> postponed = new ArrayList<>();
        for (Loaded one : loaded) {
            if (one instanceof Loaded.Lost lost) {
                // Lost records go first, because the job quotes the last result when its first records all fail.
                results.addFirst(new Result(lost.record(), RecordOutcome.FAILED, lost.reason()));
            } else if (one instanceof Loaded.Ready ready) {
                MessageResult result = sent.next();
                if (result.outage().isPresent()) {
                    postponed.add(ready.record());
                } else {
                    results.add(result(ready.record(), result, pipeline));
                }
            }
        }
        ReplayJob released = jobs.update(session, job.id(), changed -> {
            requireClaimed(changed, claimed);
            changed.finishBatch(
                    results,
                    batch.outage()
                            .map(pipeline.sensitive()::hide)
                            .map(Problem::message)
                            .orElse(null),
                    outageTimeout);
        });
        records.finish(session, released, results);
        records.moveToBack(session, released, postponed);
    }

    private static void requireClaimed(ReplayJob job, List<Selected> claimed) {
        if (!job.claimed().equals(claimed)) {
            throw new StaleWorkerException();
        }
    }

    private static Result result(Selected record, MessageResult result, Pipeline pipeline) {
        return switch (result.verdict()) {
            case DELIVERED -> new Result(record, RecordOutcome.DELIVERED, null);
            case FILTERED -> new Result(record, RecordOutcome.FILTERED, null);
            case FAILED ->
                new Result(
                        record,
                        RecordOutcome.FAILED,
                        result.message()
                                .sensitive(pipeline)
                                .hide(result.failures().getFirst().problem())
                                .message());
        };
    }
}
