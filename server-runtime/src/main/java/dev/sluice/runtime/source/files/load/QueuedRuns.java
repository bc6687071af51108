package dev.sluice.runtime.source.files.load;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;

import com.mongodb.client.model.Filters;
import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunOutcome;
import dev.sluice.runtime.source.files.run.RunStore;
import dev.sluice.runtime.work.WorkflowLauncher;
import dev.sluice.runtime.work.Workflows;
import java.util.ArrayList;
import java.util.List;
import org.bson.conversions.Bson;

/** Chooses the runs that get a workflow: the oldest few of each pipeline. */
public record QueuedRuns(RunStore store) implements WorkflowLauncher.StoredWork {
    /** Bounds the memory that a burst of files takes, without making one pipeline wait for another. */
    private static final int RUNS_PER_PIPELINE = 4;

    private static final long SMALL_BYTES = 256 << 10;
    private static final Bson HELD_BY_PIPELINE = and(eq("status", Status.HELD), eq("hold", Hold.PIPELINE));

    @Override
    public List<String> scan() {
        return store.pipelinesWith(Filters.or(RunStore.ACTIVE, HELD_BY_PIPELINE));
    }

    /** First queues the runs that were held for the pipeline, if it takes files again. */
    @Override
    public List<Workflows.Start> due(LivePipeline pipeline) {
        if (pipeline.closed()) {
            return List.of();
        }
        if (RunOutcome.heldBy(pipeline).isEmpty()) {
            store.oldest(pipeline.id(), HELD_BY_PIPELINE).forEach(run -> store.requeue(run, run.reading()));
        }
        return store.oldest(pipeline.id(), RunStore.ACTIVE)
                .limit(runsAtOnce(pipeline))
                .map(run -> start(run, pipeline))
                .into(new ArrayList<>());
    }

    /** A pipeline that expects the columns of its last file can check a file only when the one before has loaded. */
    private static int runsAtOnce(LivePipeline pipeline) {
        return pipeline.pipeline().readPlan().expected().withLastFile() ? 1 : RUNS_PER_PIPELINE;
    }

    private static Workflows.Start start(Run run, LivePipeline pipeline) {
        // A small run that takes long is handed to another activity in mid-delivery, which only a database tolerates.
        boolean small = run.bytes() <= SMALL_BYTES
                && run.status() == Status.QUEUED
                && run.repeat().phase() == null
                && BatchSender.goesToDatabasesAlone(pipeline);
        var job = new FileWorkflow.Job(run.id(), run.execution().number(), small);
        return new Workflows.Start(FileWorkflow.NAME, run.workflowId(), job);
    }
}
