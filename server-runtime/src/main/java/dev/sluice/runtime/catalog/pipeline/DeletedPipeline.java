package dev.sluice.runtime.catalog.pipeline;

import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.name.PipelineRef;
import java.time.Instant;

/** What is remembered of a pipeline after it is deleted. A newer pipeline may have its {@code ref} by now. */
public record DeletedPipeline(PipelineIds ids, PipelineRef ref, Instant deletedAt) {
    public String id() {
        return ids.pipelineId();
    }

    /** For a receipt or a note. */
    public String notice() {
        return "The pipeline " + ref + " was deleted.";
    }
}
