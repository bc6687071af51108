package dev.sluice.desktop.feature.pipelines.canvas;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.feature.pipelines.RandomPipelines;
import dev.sluice.desktop.feature.pipelines.graph.Graph;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.domain.json.Json;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GraphLayoutTest {

    @ParameterizedTest
    @ValueSource(ints = {1, 12, 60})
    void noCardsOverlapAndEveryLinkRunsRightwardsFromItsOutletToItsNode(int nodes) {
        Graph graph = Graph.of(RandomPipelines.of(nodes, nodes));

        GraphGeometry geometry = GraphLayout.of(graph);

        List<Rectangle2D> boxes = graph.cards().stream()
                .map(card -> geometry.box(card.element()).orElseThrow())
                .toList();
        assertThat(boxes)
                .allSatisfy(box -> assertThat(boxes).filteredOn(box::intersects).hasSize(1));
        assertThat(geometry.routes().keySet()).containsExactlyElementsOf(graph.links());
        geometry.routes().forEach((link, route) -> {
            Rectangle2D outlet = geometry.box(link.from()).orElseThrow();
            assertThat(route.getFirst().distance(outlet.getMaxX(), outlet.getMinY() + outlet.getHeight() / 2))
                    .isLessThan(1.5);
            assertThat(geometry.cardAt(route.getLast())).contains(new GraphElement.Vertex(link.to()));
            assertThat(route).extracting(Point2D::getX).isSorted();
        });
        assertThat(GraphLayout.of(graph)).isEqualTo(geometry);
    }

    @Test
    void laysOutACycleAndAnInvalidNode() {
        Graph graph = Graph.of(Json.read("""
                {"startNodeId": "a", "nodes": {
                  "a": {"type": "transformation", "next": ["b", "a", "gone", 7]},
                  "b": {"type": "condition-branching", "filters": {"back": {"next": ["a"]}, "odd": 1}},
                  "c": []}}
                """, JsonNode.class));

        assertThat(GraphLayout.of(graph).routes()).hasSize(4);
    }
}
