package dev.sluice.runtime.catalog.pipeline;

import dev.sluice.domain.api.CatalogApi.PipelineSummary;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.pipeline.Pipeline;

/**
 * One version of a stored pipeline, ready to run.
 *
 * @param taskQueue the Temporal task queue on which its work runs
 * @param closed whether a deletion is waiting for its work to stop. Runs and replays must then start no new batch.
 */
public record LivePipeline(
        PipelineIds ids, PipelineRef ref, int version, Pipeline pipeline, String taskQueue, boolean closed) {

    public LivePipeline(PipelineIds ids, PipelineRef ref, int version, Pipeline pipeline, String taskQueue) {
        this(ids, ref, version, pipeline, taskQueue, false);
    }

    public String id() {
        return ids.pipelineId();
    }

    public PipelineSummary summary() {
        return new PipelineSummary(id(), ref, pipeline.name(), version, pipeline.active(), pipeline.paused());
    }

    /** The organisation's code. */
    public String organisation() {
        return ref.project().organisation();
    }
}
