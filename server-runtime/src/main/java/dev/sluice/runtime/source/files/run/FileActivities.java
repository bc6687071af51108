package dev.sluice.runtime.source.files.run;

import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.work.Heartbeat;
import dev.sluice.runtime.work.RecordCounts;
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
    private final Pipelines pipelines;
    private final RunLoader.Services tools;
    private final Consumer<Run> ended;

    FileActivities(RunStore store, Pipelines pipelines, RunLoader.Services tools, Consumer<Run> ended) {
        this.store = store;
        this.pipelines = pipelines;
        this.tools = tools;
        this.ended = ended;
    }

    @Override
    public RecordCounts load(FileWorkflow.Job job) {
        try (var _ = Heartbeat.start()) {
            return currentPipeline(job)
                    .flatMap(current -> store.begin(job.runId(), job.execution(), current.version()))
                    .map(this::load)
                    .orElseGet(() -> leave(store.find(job.runId())));
        }
    }

    @Override
    public @Nullable RecordCounts loadSmall(FileWorkflow.Job job) {
        try {
            return currentPipeline(job)
                    .filter(InFlightBatches::goesToDatabasesAlone)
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
            return leave(Optional.of(work(new RunLease(store, pipelines, tools.rules(), run))));
        } catch (RunLease.Lost e) {
            LOG.info("The run {} has gone on without this activity.", run.id());
            return leave(store.find(run.id()));
        }
    }

    private RecordCounts leave(Optional<Run> run) {
        run.ifPresent(ended);
        return run.map(found -> found.progress().counts()).orElse(RecordCounts.NONE);
    }

    private Run work(RunLease lease) {
        Run run = lease.run();
        try {
            LivePipeline pinned = pipelines.version(
                    run.pipelineId(), Objects.requireNonNull(run.execution().pipelineVersion()));
            lease.end(new RunLoader(tools, lease, pinned).toTheEnd());
        } catch (RunLease.Lost | CancellationException e) {
            throw e;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            if (Thread.currentThread().isInterrupted() || !lease.troubleOutlastsPatience()) {
                throw new IllegalStateException(
                        "The run " + run.id() + " broke off, and will go on from its checkpoint.", e);
            }
            LOG.error("The run {} is held, because it keeps breaking off.", run.id(), e);
            lease.end(RunOutcome.held(Hold.OUTAGE, trouble(e) + " Then resume the run."));
        }
        return lease.run();
    }

    private static String trouble(Throwable failure) {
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
