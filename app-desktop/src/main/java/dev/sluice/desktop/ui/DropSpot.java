package dev.sluice.desktop.ui;

import dev.sluice.domain.name.PipelineRef;
import java.util.Optional;

/** A node that stands for a pipeline, so that files dropped on it are offered to that pipeline. */
public interface DropSpot {
    Optional<PipelineRef> pipeline();
}
