package dev.sluice.desktop.feature.pipelines.canvas;

import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.domain.api.TrafficApi;
import java.util.HashMap;
import java.util.Map;

/** How many records recently passed a card, and how many failed there. */
public record CardTraffic(long passed, long failed) {

    static final CardTraffic NONE = new CardTraffic(0, 0);

    /** The counts of each card. Those of repairs are left out, since a repair has no card. */
    public static Map<GraphElement, CardTraffic> of(TrafficApi.Passages traffic) {
        Map<GraphElement, CardTraffic> byCard = new HashMap<>();
        traffic.nodes()
                .forEach(node -> byCard.put(
                        new GraphElement.Vertex(node.step()), new CardTraffic(node.passed(), node.failed())));
        for (GraphElement stage : GraphElement.Intake.values()) {
            traffic.stages().stream()
                    .filter(counts -> counts.step().equals(stage.step()))
                    .forEach(counts -> byCard.put(stage, new CardTraffic(counts.passed(), counts.failed())));
        }
        return byCard;
    }
}
