package dev.sluice.desktop.feature.pipelines.canvas;

import dev.sluice.desktop.feature.pipelines.graph.Spot;
import dev.sluice.domain.api.TrafficApi;
import java.util.HashMap;
import java.util.Map;

/** How many records recently passed a card, and how many failed there. */
public record Tally(long passed, long failed) {

    static final Tally NONE = new Tally(0, 0);

    /** By card. Repairs have none. */
    public static Map<Spot, Tally> of(TrafficApi.Passages traffic) {
        Map<Spot, Tally> tallies = new HashMap<>();
        traffic.nodes()
                .forEach(node -> tallies.put(new Spot.Vertex(node.step()), new Tally(node.passed(), node.failed())));
        for (Spot stage : Spot.Intake.values()) {
            traffic.stages().stream()
                    .filter(passage -> passage.step().equals(stage.step()))
                    .forEach(passage -> tallies.put(stage, new Tally(passage.passed(), passage.failed())));
        }
        return tallies;
    }
}
