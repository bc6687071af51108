package dev.sluice.domain.engine;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record's outcomes, with every stop on its way to them. */
public record Trace(List<Outcome> outcomes, List<Visit> visits) {
    /**
     * One stage, or one visit to a node. A node that two paths reach has two.
     *
     * @param route the nodes that led here, this one last; empty before the graph
     * @param after null if the record failed here
     * @param branches at a branching node, the names of those that the record took
     */
    public record Visit(
            Stage stage,
            List<String> route,
            ObjectNode before,
            @Nullable ObjectNode after,
            List<String> branches) {
        public @Nullable String nodeId() {
            return route.isEmpty() ? null : route.getLast();
        }
    }
}
