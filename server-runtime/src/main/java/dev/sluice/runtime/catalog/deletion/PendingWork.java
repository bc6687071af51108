package dev.sluice.runtime.catalog.deletion;

import dev.sluice.domain.api.DeletionApi.Kind;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.runtime.catalog.pipeline.DeletedPipeline;

/** The records that one feature still holds for pipelines, which a deletion gives up. Thread-safe. */
public interface PendingWork {
    Kind kind();

    /** Exact, and quick: events for the pipeline wait for their answer meanwhile. It must not need Temporal. */
    long count(PipelineIds pipeline);

    /**
     * Ends the pipeline's work and lets go of what is held. It is called in the background once the pipeline is gone,
     * and then again: after a throw, after a crash, and for what was still on its way. So a repeat must do no harm.
     */
    void discard(DeletedPipeline pipeline);
}
