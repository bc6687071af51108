package dev.sluice.desktop.feature.failures.query;

import dev.sluice.domain.api.FailureApi.Cause;
import dev.sluice.domain.api.FailureApi.PipelineNode;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.model.name.PipelineRef;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline and a filter: what the screen shows.
 *
 * @param address what a {@link Selection} takes as its pipeline
 * @param pipeline null for one that only the bucket knows, whose failures cannot be replayed
 */
public record FailureQuery(String address, @Nullable PipelineRef pipeline, FailureFilter filter) {

    public static FailureQuery of(PipelineRef pipeline, FailureFilter filter) {
        return new FailureQuery(pipeline.toString(), pipeline, filter);
    }

    public static FailureQuery of(PipelineNode node, FailureFilter filter) {
        return new FailureQuery(node.address(), node.pipeline(), filter);
    }

    public FailureQuery with(FailureFilter next) {
        return new FailureQuery(address, pipeline, next);
    }

    /** Computed on each call, because a period such as "the last hour" moves. */
    public Selection selection() {
        return filter.selection(address, ZonedDateTime.now(ZoneId.systemDefault()));
    }

    /** Everything that this query shows, as the scope of an action. */
    public ActionScope scope(@Nullable Cause cause) {
        List<String> parts = new ArrayList<>();
        filter.fields()
                .forEach((field, value) -> parts.add(
                        field == FilterField.CAUSE ? value.label() : (field.label() + " " + value.label()).strip()));
        if (!filter.search().isEmpty()) {
            parts.add("Matching “" + filter.search() + "”");
        }
        if (!filter.period().equals(TimeFilter.ALWAYS)) {
            parts.add(filter.period().label());
        }
        return new ActionScope(
                selection(), pipeline, parts.isEmpty() ? "Every cause" : String.join(" · ", parts), cause);
    }

    /** Exactly these failures, as the scope of an action. */
    public ActionScope scope(List<String> ids, String description, @Nullable Cause cause) {
        return new ActionScope(Selection.of(address).withIds(ids), pipeline, description, cause);
    }
}
