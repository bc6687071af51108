package dev.sluice.desktop.feature.pipelines.graph;

import java.util.List;
import java.util.stream.Stream;

/** Where a new node goes: it takes records from these outlets, and stands between them and these nodes. */
public record InsertionPoint(List<GraphElement> from, List<String> to) {

    /** Connected to nothing. */
    public static final InsertionPoint UNCONNECTED = new InsertionPoint(List.of(), List.of());

    /** A further way on from an outlet. */
    public static InsertionPoint beside(GraphElement outlet) {
        return new InsertionPoint(List.of(outlet), List.of());
    }

    /** In the flow: on a link, after an outlet, or before a node that nothing can follow. */
    public static InsertionPoint at(Graph graph, GraphElement spot) {
        if (spot instanceof GraphElement.Link link) {
            return new InsertionPoint(List.of(link.from()), List.of(link.to()));
        }
        GraphElement outlet = graph.outlet(spot).orElse(null);
        if (outlet == null) {
            Stream<GraphElement> sources = graph.entering(spot.step()).stream().map(GraphElement.Link::from);
            return new InsertionPoint(sources.toList(), List.of(spot.step()));
        }
        Stream<String> following = graph.leaving(outlet).stream().map(GraphElement.Link::to);
        return new InsertionPoint(List.of(outlet), following.toList());
    }
}
