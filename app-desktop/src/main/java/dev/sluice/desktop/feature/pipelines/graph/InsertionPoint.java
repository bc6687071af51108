package dev.sluice.desktop.feature.pipelines.graph;

import java.util.List;
import java.util.stream.Stream;

/**
 * Where a new node goes: it takes records from the outlets {@code from}, and passes them on to the nodes {@code to}.
 */
public record InsertionPoint(List<GraphElement> from, List<String> to) {

    /** Connected to nothing. */
    public static final InsertionPoint UNCONNECTED = new InsertionPoint(List.of(), List.of());

    /** A new link from the outlet, beside those that it has. */
    public static InsertionPoint beside(GraphElement outlet) {
        return new InsertionPoint(List.of(outlet), List.of());
    }

    /** Within the flow: on a link, after an outlet, or before a node that nothing can follow. */
    public static InsertionPoint at(Graph graph, GraphElement element) {
        if (element instanceof GraphElement.Link link) {
            return new InsertionPoint(List.of(link.from()), List.of(link.to()));
        }
        GraphElement outlet = graph.outlet(element).orElse(null);
        if (outlet == null) {
            Stream<GraphElement> sources =
                    graph.entering(element.step()).stream().map(GraphElement.Link::from);
            return new InsertionPoint(sources.toList(), List.of(element.step()));
        }
        Stream<String> following = graph.leaving(outlet).stream().map(GraphElement.Link::to);
        return new InsertionPoint(List.of(outlet), following.toList());
    }
}
