package dev.sluice.runtime.catalog.pipeline;

import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.pipeline.Pipeline;

/**
 * One version of a stored pipeline, ready to run.
 *
 * @param taskQueue where its work runs
 */
public record LivePipeline(PipelineIds ids, PipelineRef ref, int version, Pipeline pipeline, String taskQueue) {
    public String id() {
        return ids.pipelineId();
    }

    /** The organisation's code. */
    public String organisation() {
        return ref.project().organisation();
    }
}
