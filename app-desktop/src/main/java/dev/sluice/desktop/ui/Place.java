package dev.sluice.desktop.ui;

import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.model.name.PipelineRef;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Somewhere to go. Features lead to one another by naming a place, and so never import one another.
 *
 * @param pipeline null leaves the screen as it was
 * @param runId a file run to narrow the screen to
 * @param failures which of the pipeline's failures to show
 * @param files what the user dropped or chose, for the upload plan
 * @param source the id of the source to select on the canvas
 */
public record Place(
        Section section,
        @Nullable PipelineRef pipeline,
        @Nullable String runId,
        @Nullable Focus failures,
        List<Path> files,
        Purpose purpose,
        @Nullable String source) {

    private Place(
            Section section,
            @Nullable PipelineRef pipeline,
            @Nullable String runId,
            @Nullable Focus failures,
            List<Path> files,
            Purpose purpose) {
        this(section, pipeline, runId, failures, files, purpose, null);
    }
    /** What to do on arriving. */
    public enum Purpose {
        NONE,
        SHOW_RECORDS,
        REPAIR,
        CREATE_PIPELINE
    }

    /**
     * Failures of a time, a cause, a step or a message. They are the open ones if the selection names statuses.
     *
     * @param name what people call that cause, step or message
     */
    public record Focus(Selection selection, String name) {}

    public static Place of(Section section) {
        return of(section, null);
    }

    public static Place of(Section section, @Nullable PipelineRef pipeline) {
        return new Place(section, pipeline, null, null, List.of(), Purpose.NONE);
    }

    /** The latest records in the pipeline's targets. */
    public static Place recordsOf(PipelineRef pipeline) {
        return new Place(Section.PIPELINES, pipeline, null, null, List.of(), Purpose.SHOW_RECORDS);
    }

    public static Place source(PipelineRef pipeline, String id) {
        return new Place(Section.PIPELINES, pipeline, null, null, List.of(), Purpose.NONE, id);
    }

    /** The form for a new pipeline, with the first of the files as its sample. */
    public static Place newPipeline(List<Path> files) {
        return new Place(Section.PIPELINES, null, null, null, List.copyOf(files), Purpose.CREATE_PIPELINE);
    }

    public static Place failuresOfRun(PipelineRef pipeline, String runId) {
        return new Place(Section.FAILURES, pipeline, runId, null, List.of(), Purpose.NONE);
    }

    /** The repair of a run's open failures. {@code name} is that of its file. */
    public static Place repairOfRun(PipelineRef pipeline, String runId, String name) {
        Selection open = Selection.of(pipeline.toString()).withStatuses(FailureStatus.OPEN);
        return new Place(Section.FAILURES, pipeline, runId, new Focus(open, name), List.of(), Purpose.REPAIR);
    }

    /** The open failures at a node or a stage. */
    public static Place failuresAt(PipelineRef pipeline, String step) {
        Selection open = Selection.of(pipeline.toString()).withStatuses(FailureStatus.OPEN);
        return failures(open.withStep(step), step);
    }

    public static Place failures(Selection selection, String name) {
        PipelineRef pipeline = PipelineRef.parse(selection.pipeline());
        return new Place(Section.FAILURES, pipeline, null, new Focus(selection, name), List.of(), Purpose.NONE);
    }

    public static Place receipt(@Nullable PipelineRef pipeline, String runId) {
        return new Place(Section.FILES, pipeline, runId, null, List.of(), Purpose.NONE);
    }

    public static Place upload(@Nullable PipelineRef pipeline, List<Path> files) {
        return new Place(Section.FILES, pipeline, null, null, List.copyOf(files), Purpose.NONE);
    }
}
