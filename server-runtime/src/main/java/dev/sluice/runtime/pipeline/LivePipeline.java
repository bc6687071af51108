package dev.sluice.runtime.pipeline;

import dev.sluice.domain.name.PipelineIds;
import dev.sluice.domain.name.PipelineRef;
import dev.sluice.domain.pipeline.Pipeline;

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
