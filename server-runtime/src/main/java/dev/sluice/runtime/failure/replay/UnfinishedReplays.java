package dev.sluice.runtime.failure.replay;

import dev.sluice.domain.api.DeletionApi.Kind;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.runtime.catalog.deletion.PendingWork;
import dev.sluice.runtime.catalog.pipeline.DeletedPipeline;

/** The jobs that have not ended, as a deletion sees them. A workflow ends by itself once its job has. */
record UnfinishedReplays(ReplayJobStore jobs) implements PendingWork {
    @Override
    public Kind kind() {
        return Kind.UNFINISHED_REPLAYS;
    }

    @Override
    public long count(PipelineIds pipeline) {
        return jobs.unfinished(pipeline.pipelineId()).size();
    }

    @Override
    public boolean isDelivering(PipelineIds pipeline) {
        return jobs.unfinished(pipeline.pipelineId()).stream()
                .anyMatch(job -> job.status().isActive() && !job.claimed().isEmpty());
    }

    @Override
    public void discard(DeletedPipeline pipeline) {
        jobs.unfinished(pipeline.id()).forEach(job -> jobs.update(job.id(), ReplayJob::abandon));
    }
}
