package dev.sluice.domain.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one path through a pipeline did with one record. Paths share what they did not change, so read only. */
public sealed interface Outcome {
    /** The nodes that the record went through. */
    List<String> route();

    record Emitted(Arrival arrival, ObjectNode data) implements Outcome {
        @Override
        public List<String> route() {
            return arrival.route();
        }
    }

    /** The path ended at a node from which nothing led on, or at a step that dropped the record. */
    record Filtered(List<String> route) implements Outcome {}

    /**
     * The path could not go on.
     *
     * @param route the nodes up to and including the failing one; empty before the graph
     * @param branch the branch whose filter failed, at {@link Stage#BRANCH}
     */
    record Failed(Stage stage, List<String> route, @Nullable String branch, JsonNode current, Problem problem)
            implements Outcome {
        public @Nullable String nodeId() {
            return route.isEmpty() ? null : route.getLast();
        }
    }
}
