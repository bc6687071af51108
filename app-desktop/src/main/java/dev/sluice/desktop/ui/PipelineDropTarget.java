package dev.sluice.desktop.ui;

import dev.sluice.domain.model.name.PipelineRef;
import java.util.Optional;

/** A node that stands for a pipeline, so that files dropped on it are offered to that pipeline. */
public interface PipelineDropTarget {
    Optional<PipelineRef> pipeline();
}
