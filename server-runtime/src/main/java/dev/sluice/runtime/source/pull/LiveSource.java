package dev.sluice.runtime.source.pull;

import dev.sluice.domain.model.name.Digests;
import dev.sluice.domain.source.FileSelection;
import dev.sluice.domain.source.PipelineSource;
import dev.sluice.domain.source.TableSelection;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** One source of one version of a pipeline. {@code id} is its id in the pipeline. */
record LiveSource(LivePipeline pipeline, String id, PipelineSource definition) {
    static List<LiveSource> of(LivePipeline pipeline) {
        return pipeline.pipeline().sources().entrySet().stream()
                .map(entry -> new LiveSource(pipeline, entry.getKey(), entry.getValue()))
                .toList();
    }

    static Optional<LiveSource> find(LivePipeline pipeline, String id) {
        return Optional.ofNullable(pipeline.pipeline().sources().get(id))
                .map(definition -> new LiveSource(pipeline, id, definition));
    }

    String stateId() {
        return pipeline.id() + "/" + id;
    }

    /** A paused pipeline goes on fetching, and its runs wait. */
    boolean mayPull() {
        return pipeline.pipeline().active() && !pipeline.closed();
    }

    /** What it could do to others if it went on from an earlier state, as in a restored backup. Empty if nothing. */
    Optional<String> harmOfRepeating() {
        if (pipeline.pipeline().targets().values().stream()
                .anyMatch(target ->
                        !target.type().isBuiltIn() && target.options().keys().isEmpty())) {
            return Optional.of(
                    "A target without keyFields would get again what the source has fetched since. Remove that"
                            + " from the target, or "
                            + (definition.options() instanceof TableSelection
                                    ? "set the cursor past it."
                                    : "take those files out of the folder."));
        }
        return definition.options() instanceof FileSelection files
                        && files.afterwards() != FileSelection.Afterwards.LEAVE
                ? Optional.of("The source would take files away from the original. Make sure that it runs no more.")
                : Optional.empty();
    }

    /** Its folder or table, for people. */
    String place() {
        return switch (definition.options()) {
            case FileSelection files -> files.path();
            case TableSelection rows -> Objects.requireNonNullElse(rows.table(), "a query");
        };
    }

    /** A digest of what it takes, and from which connector. */
    String selection() {
        return Digests.sha256(definition.connector(), definition.options().toString());
    }

    @Override
    public String toString() {
        return "the source " + id + " of " + pipeline.ref();
    }
}
