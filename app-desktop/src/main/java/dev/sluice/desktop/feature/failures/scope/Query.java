package dev.sluice.desktop.feature.failures.scope;

import dev.sluice.domain.api.FailureApi.Cause;
import dev.sluice.domain.api.FailureApi.PipelineNode;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.name.PipelineRef;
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
public record Query(String address, @Nullable PipelineRef pipeline, Filter filter) {

    public static Query of(PipelineRef pipeline, Filter filter) {
        return new Query(pipeline.toString(), pipeline, filter);
    }

    public static Query of(PipelineNode node, Filter filter) {
        return new Query(node.address(), node.pipeline(), filter);
    }

    public Query with(Filter next) {
        return new Query(address, pipeline, next);
    }

    /** As of now, since "the last hour" moves. */
    public Selection selection() {
        return filter.selection(address, ZonedDateTime.now(ZoneId.systemDefault()));
    }

    /** Everything that this query shows, as the subject of an action. */
    public Subject subject(@Nullable Cause cause) {
        List<String> words = new ArrayList<>();
        filter.picks()
                .forEach((facet, pick) ->
                        words.add(facet == Facet.CAUSE ? pick.label() : (facet.label() + " " + pick.label()).strip()));
        if (!filter.search().isEmpty()) {
            words.add("Matching “" + filter.search() + "”");
        }
        if (!filter.period().equals(Period.ALWAYS)) {
            words.add(filter.period().label());
        }
        return new Subject(selection(), pipeline, words.isEmpty() ? "Every cause" : String.join(" · ", words), cause);
    }

    /** Exactly these failures, as the subject of an action. */
    public Subject subject(List<String> ids, String description, @Nullable Cause cause) {
        return new Subject(Selection.of(address).withIds(ids), pipeline, description, cause);
    }
}
