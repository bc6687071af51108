package dev.sluice.desktop.feature.pipelines.graph;

import java.util.List;

/** Where a new node goes: it takes records from these outlets, and stands between them and these nodes. */
public record Gap(List<Spot> from, List<String> to) {

    /** Connected to nothing. */
    public static final Gap APART = new Gap(List.of(), List.of());

    /** A further way on from an outlet. */
    public static Gap beside(Spot outlet) {
        return new Gap(List.of(outlet), List.of());
    }

    /** In the flow: on a link, after an outlet, or before a node that nothing can follow. */
    public static Gap at(Graph graph, Spot spot) {
        if (spot instanceof Spot.Link link) {
            return new Gap(List.of(link.from()), List.of(link.to()));
        }
        return graph.outlet(spot)
                .map(outlet -> new Gap(
                        List.of(outlet),
                        graph.leaving(outlet).stream().map(Spot.Link::to).toList()))
                .orElseGet(() -> new Gap(
                        graph.entering(spot.step()).stream()
                                .map(Spot.Link::from)
                                .toList(),
                        List.of(spot.step())));
    }
}
