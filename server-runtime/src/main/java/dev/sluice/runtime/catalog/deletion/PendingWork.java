package dev.sluice.runtime.catalog.deletion;

import dev.sluice.domain.api.DeletionApi.Kind;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.runtime.catalog.pipeline.DeletedPipeline;

/** One feature's unfinished work for pipelines, such as waiting events, which a deletion gives up. Thread-safe. */
public interface PendingWork {

    Kind kind();

    /** Must be exact and quick, as event requests for the pipeline wait meanwhile. It must not need Temporal. */
    long count(PipelineIds pipeline);

    /** Whether a batch may be at a target and not yet be in its receipt. A deletion waits until this is false. */
    default boolean isDelivering(PipelineIds pipeline) {
        return false;
    }

    /**
     * Ends the pipeline's work and removes what is stored for it. It is called in the background after the deletion, and
     * must be idempotent: it is called again after an exception, after a crash, and for late writes.
     */
    void discard(DeletedPipeline pipeline);
}
