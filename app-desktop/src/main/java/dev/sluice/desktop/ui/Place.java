package dev.sluice.desktop.ui;

import dev.sluice.domain.name.PipelineRef;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Somewhere to go. Features lead to one another by naming a place, and so never import one another.
 *
 * @param pipeline null leaves the screen as it was
 * @param runId a file run to narrow the screen to
 * @param files what the user dropped or chose, for the upload plan
 */
public record Place(
        Section section,
        @Nullable PipelineRef pipeline,
        @Nullable String runId,
        List<Path> files) {
    public static Place of(Section section) {
        return of(section, null);
    }

    public static Place of(Section section, @Nullable PipelineRef pipeline) {
        return new Place(section, pipeline, null, List.of());
    }

    public static Place failuresOfRun(PipelineRef pipeline, String runId) {
        return new Place(Section.FAILURES, pipeline, runId, List.of());
    }

    public static Place receipt(@Nullable PipelineRef pipeline, String runId) {
        return new Place(Section.FILES, pipeline, runId, List.of());
    }

    public static Place upload(@Nullable PipelineRef pipeline, List<Path> files) {
        return new Place(Section.FILES, pipeline, null, List.copyOf(files));
    }
}
