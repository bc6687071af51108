package dev.sluice.runtime.source.files.run;

import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.work.RecordCounts;
import dev.sluice.runtime.work.StaleWorkerException;
import dev.sluice.runtime.work.Workflows;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes a run over, loads its files from the checkpoint on, and ends it. */
final class FileActivities implements FileWorkflow.Activities {
    private static final Logger LOG = LoggerFactory.getLogger(FileActivities.class);

    private final RunStore store;
    private final Workflows workflows;
    private final Pipelines pipelines;
    private final RunLoader.Services services;
    private final Consumer<Run> ended;

    FileActivities(RunStore store, Workflows workflows, RunLoader.Services services, Consumer<Run> ended) {
        this.store = store;
        this.workflows = workflows;
        this.pipelines = workflows.pipelines();
        this.services = services;
        this.ended = ended;
    }

    @Override
    public RecordCounts load(FileWorkflow.Job job) {
        return workflows.runActivity(
                () -> currentPipeline(job)
                        .flatMap(current -> store.begin(job.runId(), job.execution(), current.version()))
                        .map(this::load)
                        .orElseGet(() -> report(store.find(job.runId()))),
                RecordCounts.NONE);
    }

    @Override
    public @Nullable RecordCounts loadSmall(FileWorkflow.Job job) {
        try {
            return currentPipeline(job)
                    .filter(BatchSender::goesToDatabasesAlone)
                    .flatMap(current -> store.beginQueued(job.runId(), job.execution(), current.version()))
                    .map(this::load)
                    .orElse(null);
        } finally {
            // As a heartbeat does when it closes, so that the thread can still tell Temporal.
            Thread.interrupted();
        }
    }

    private Optional<LivePipeline> currentPipeline(FileWorkflow.Job job) {
        pipelines.refresh();
        return store.find(job.runId()).flatMap(run -> pipelines.byId(run.pipelineId()));
    }

    private RecordCounts load(Run run) {
        // Either a deletion sees this run as running and waits for it, or the run sees that its pipeline is closed.
        pipelines.refresh();
        try {
            return report(Optional.of(work(new RunLease(store, pipelines, services.rules(), run))));
        } catch (StaleWorkerException e) {
            LOG.info("The run {} has gone on without this activity.", run.id());
            return report(store.find(run.id()));
        }
    }

    private RecordCounts report(Optional<Run> run) {
        run.ifPresent(ended);
        return run.map(found -> found.progress().counts()).orElse(RecordCounts.NONE);
    }

    private Run work(RunLease lease) {
        Run run = lease.run();
        try {
            LivePipeline pinned = pipelines.version(
                    run.pipelineId(), Objects.requireNonNull(run.execution().pipelineVersion()));
            lease.end(new RunLoader(services, lease, pinned).loadAll());
        } catch (StaleWorkerException | CancellationException e) {
            throw e;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            if (Thread.currentThread().isInterrupted() || !lease.hasFailedTooLong()) {
                throw new IllegalStateException(
                        "The run " + run.id() + " broke off, and will go on from its checkpoint.", e);
            }
            LOG.error("The run {} is held, because it keeps breaking off.", run.id(), e);
            lease.end(RunOutcome.held(Hold.OUTAGE, explain(e) + " Then resume the run."));
        }
        return lease.run();
    }

    private static String explain(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof ApiException explained) {
                return String.valueOf(explained.getMessage());
            }
        }
        return failure instanceof OutOfMemoryError
                ? "The runtime ran out of memory. Give it a larger heap."
                : "Sluice could not read the file or keep its failures. Check its services, its disk and its log.";
    }
}
