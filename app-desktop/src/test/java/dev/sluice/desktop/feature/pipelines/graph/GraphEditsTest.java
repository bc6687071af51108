package dev.sluice.desktop.feature.pipelines.graph;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.destination.ConnectorType;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.pipeline.Pipeline;
import dev.sluice.domain.step.Steps;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GraphEditsTest {

    private static final Spot.Vertex ROUTE = new Spot.Vertex("route");
    private static final Spot.Vertex FLAG = new Spot.Vertex("flag");
    private static final Spot.Vertex STORE = new Spot.Vertex("store");
    private static final Spot.Branch HIGH = new Spot.Branch("route", "high");
    private static final Spot.Branch ALL = new Spot.Branch("route", "all");

    private final ObjectNode json = Json.read("""
            {"pipelineCode": "p", "startNodeId": "route",
             "nodes": {
               "route": {"type": "condition-branching", "input_type": "json", "filters": {
                 "high": {"filter": {"check": {"key": "$.close", "operator": "gt", "value": 1000.50}}, "next": ["flag"]},
                 "all": {"next": ["store", "notify"]}}},
               "flag": {"type": "transformation", "transformation_fn": "trim", "next": ["notify"]},
               "store": {"type": "end", "target_id": "prices"},
               "notify": {"type": "end", "target_id": "desk"}},
             "targets": {"prices": {"connector": "local-mongodb", "collection": "prices"},
                         "desk": {"connector": "local-mongodb", "collection": "desk"}}}
            """, ObjectNode.class);

    @Test
    void aStepAddedAtATargetStandsOnEveryWayInToIt() {
        GraphEdits.addStep(json, Gap.at(Graph.of(json), new Spot.Vertex("notify")), Steps.KINDS.getFirst());

        assertThat(GraphEdits.next(json, ALL)).containsExactly("store", "replace_value");
        assertThat(GraphEdits.next(json, FLAG)).containsExactly("replace_value");
        assertThat(GraphEdits.next(json, new Spot.Vertex("replace_value"))).containsExactly("notify");
    }

    @Test
    void addingANodeAndDeletingItLeavesTheTextAsItWas() {
        String before = json.toString();

        for (Spot.Link link : Graph.of(json).links()) {
            GraphEdits.remove(json, GraphEdits.addBranching(json, Gap.at(Graph.of(json), link), "close"));
        }

        assertThat(json.toString()).isEqualTo(before).contains("1000.50");
    }

    @Test
    void aSecondTargetAtTheStartGetsACopyOfEachRecord() {
        GraphEdits.addTarget(
                json,
                Gap.at(Graph.of(json), Spot.Intake.SCHEMA),
                "prices",
                id -> Targets.starter("local-mongodb", ConnectorType.LOCAL_MONGODB, id));

        Pipeline pipeline = Pipeline.parse(json, Map.of());
        assertThat(pipeline.node(pipeline.startNodeId()).next()).containsExactly("route", "prices_2");
        assertThat(json.at("/targets/prices_2/collection").asText()).isEqualTo("prices_2");
    }

    @Test
    void deletingTheLastEndOfATargetDeletesTheTarget() {
        GraphEdits.remove(json, STORE);

        assertThat(Pipeline.parse(json, Map.of()).targets()).containsOnlyKeys("desk");
        assertThat(GraphEdits.next(json, ALL)).containsExactly("notify");
    }

    @Test
    void deletingAChoiceDoesNotSendEveryRecordDownAllItsWays() {
        GraphEdits.remove(json, ROUTE);

        assertThat(Graph.of(json).unreached()).containsExactly(FLAG, STORE, new Spot.Vertex("notify"));
    }

    @Test
    void aReconnectedLinkKeepsItsPlace() {
        GraphEdits.reconnect(json, new Spot.Link(ALL, "store"), "flag");

        assertThat(GraphEdits.next(json, ALL)).containsExactly("flag", "notify");
    }

    @Test
    void offersNoLinkThatMakesACycleOrIsThereAlready() {
        assertThat(Graph.of(json).connectable(FLAG)).containsExactly(STORE);
        assertThat(Graph.of(json).connectable(HIGH)).containsExactly(STORE, new Spot.Vertex("notify"));
    }

    @Test
    void aSettingThatIsClearedAndTypedAgainKeepsItsPlace() {
        ObjectNode earlier = json.deepCopy();

        Pointers.setInOrderOf(earlier, json, "/targets/desk/connector", null);
        Pointers.setInOrderOf(earlier, json, "/targets/desk/connector", Json.tree("local-mongodb"));

        assertThat(json.toString()).isEqualTo(earlier.toString());
    }

    @Test
    void aRenamedBranchKeepsItsPlace() {
        Pointers.rename(Pointers.object(json, "/nodes/route/filters"), "high", "a/b~c");

        assertThat(Graph.of(json).card(ROUTE).orElseThrow().forks())
                .extracting(Card.Fork::condition)
                .containsExactly("close > 1000.50", "every record");
        assertThat(GraphEdits.next(json, new Spot.Branch("route", "a/b~c"))).containsExactly("flag");
    }
}
