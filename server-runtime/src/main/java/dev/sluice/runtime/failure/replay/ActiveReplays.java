package dev.sluice.runtime.failure.replay;

import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.work.WorkflowLauncher;
import dev.sluice.runtime.work.Workflows;
import java.util.List;

/** Gives each active replay job the workflow of its current round. */
record ActiveReplays(ReplayJobStore jobs) implements WorkflowLauncher.StoredWork {
    @Override
    public List<String> scan() {
        return jobs.active().stream().map(job -> job.plan().pipelineId()).toList();
    }

    @Override
    public List<Workflows.Start> due(LivePipeline pipeline) {
        return jobs.active().stream()
                .filter(job -> job.plan().pipelineId().equals(pipeline.id()))
                .map(job -> new ReplayWorkflow.Round(job.id(), job.round()))
                .map(round -> new Workflows.Start(ReplayWorkflow.NAME, round.workflowId(), round))
                .toList();
    }
}
