package dev.sluice.desktop.feature.pipelines.canvas;

import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.domain.api.TrafficApi;
import java.util.HashMap;
import java.util.Map;

/** How many records recently passed a card, and how many failed there. */
public record CardTraffic(long passed, long failed) {

    static final CardTraffic NONE = new CardTraffic(0, 0);

    /** By card. Repairs have none. */
    public static Map<GraphElement, CardTraffic> of(TrafficApi.Passages traffic) {
        Map<GraphElement, CardTraffic> tallies = new HashMap<>();
        traffic.nodes()
                .forEach(node -> tallies.put(
                        new GraphElement.Vertex(node.step()), new CardTraffic(node.passed(), node.failed())));
        for (GraphElement stage : GraphElement.Intake.values()) {
            traffic.stages().stream()
                    .filter(passage -> passage.step().equals(stage.step()))
                    .forEach(passage -> tallies.put(stage, new CardTraffic(passage.passed(), passage.failed())));
        }
        return tallies;
    }
}
