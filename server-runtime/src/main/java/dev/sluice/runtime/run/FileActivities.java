package dev.sluice.runtime.run;

import dev.sluice.domain.api.ApiException;
import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.runtime.execution.Heartbeat;
import dev.sluice.runtime.pipeline.LivePipeline;
import dev.sluice.runtime.pipeline.Pipelines;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes a run over, loads its files from the checkpoint on, and ends it. */
final class FileActivities implements FileWorkflow.Activities {
    private static final Logger LOG = LoggerFactory.getLogger(FileActivities.class);

    private final RunStore store;
    private final Pipelines pipelines;
    private final Loading.Tools tools;
    private final Runnable ended;

    FileActivities(RunStore store, Pipelines pipelines, Loading.Tools tools, Runnable ended) {
        this.store = store;
        this.pipelines = pipelines;
        this.tools = tools;
        this.ended = ended;
    }

    @Override
    public Counts load(FileWorkflow.Job job) {
        try (var _ = Heartbeat.start()) {
            pipelines.refresh();
            store.find(job.runId())
                    .flatMap(run -> pipelines.byId(run.pipelineId()))
                    .flatMap(current -> store.begin(job.runId(), job.execution(), current.version()))
                    .ifPresent(run -> work(new Lease(store, pipelines, tools.rules(), run)));
        } catch (Lease.Lost e) {
            LOG.info("The run {} has gone on without this activity.", job.runId());
        }
        ended.run();
        return store.find(job.runId()).map(run -> run.progress().counts()).orElse(Counts.NONE);
    }

    private void work(Lease lease) {
        Run run = lease.run();
        try {
            LivePipeline pinned = pipelines.version(
                    run.pipelineId(), Objects.requireNonNull(run.execution().pipelineVersion()));
            lease.end(new Loading(tools, lease, pinned).toTheEnd());
        } catch (Lease.Lost | CancellationException e) {
            throw e;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            if (Thread.currentThread().isInterrupted() || !lease.troubleOutlastsPatience()) {
                throw new IllegalStateException(
                        "The run " + run.id() + " broke off, and will go on from its checkpoint.", e);
            }
            LOG.error("The run {} is held, because it keeps breaking off.", run.id(), e);
            lease.end(Ending.held(Hold.OUTAGE, trouble(e) + " Then resume the run."));
        }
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
