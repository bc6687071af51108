package dev.sluice.desktop.feature.pipelines.graph;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.step.Steps;
import dev.sluice.domain.target.ConnectorType;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GraphEditsTest {

    private static final GraphElement.Vertex ROUTE = new GraphElement.Vertex("route");
    private static final GraphElement.Vertex FLAG = new GraphElement.Vertex("flag");
    private static final GraphElement.Vertex STORE = new GraphElement.Vertex("store");
    private static final GraphElement.Branch HIGH = new GraphElement.Branch("route", "high");
    private static final GraphElement.Branch ALL = new GraphElement.Branch("route", "all");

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
    void aStepAddedAtATargetIsInsertedOnEveryIncomingLink() {
        GraphEdits.addStep(
                json, InsertionPoint.at(Graph.of(json), new GraphElement.Vertex("notify")), Steps.KINDS.getFirst());

        assertThat(GraphEdits.next(json, ALL)).containsExactly("store", "replace_value");
        assertThat(GraphEdits.next(json, FLAG)).containsExactly("replace_value");
        assertThat(GraphEdits.next(json, new GraphElement.Vertex("replace_value")))
                .containsExactly("notify");
    }

    @Test
    void addingANodeAndDeletingItLeavesTheTextAsItWas() {
        String before = json.toString();

        for (GraphElement.Link link : Graph.of(json).links()) {
            GraphEdits.remove(json, GraphEdits.addBranching(json, InsertionPoint.at(Graph.of(json), link), "close"));
        }

        assertThat(json.toString()).isEqualTo(before).contains("1000.50");
    }

    @Test
    void aSecondTargetAtTheStartGetsACopyOfEachRecord() {
        GraphEdits.addTarget(
                json,
                InsertionPoint.at(Graph.of(json), GraphElement.Intake.SCHEMA),
                "prices",
                id -> TargetJson.withDefaults("local-mongodb", ConnectorType.LOCAL_MONGODB, id));

        Pipeline pipeline = Pipeline.parse(json, Map.of());
        assertThat(pipeline.node(pipeline.startNodeId()).next()).containsExactly("route", "prices_2");
        assertThat(json.at("/targets/prices_2/collection").asText()).isEqualTo("prices_2");
    }

    @Test
    void deletingATargetsLastEndNodeDeletesTheTarget() {
        GraphEdits.remove(json, STORE);

        assertThat(Pipeline.parse(json, Map.of()).targets()).containsOnlyKeys("desk");
        assertThat(GraphEdits.next(json, ALL)).containsExactly("notify");
    }

    @Test
    void deletingABranchingNodeDoesNotSendEveryRecordDownAllItsBranches() {
        GraphEdits.remove(json, ROUTE);

        assertThat(Graph.of(json).unreached()).containsExactly(FLAG, STORE, new GraphElement.Vertex("notify"));
    }

    @Test
    void aReconnectedLinkKeepsItsPlace() {
        GraphEdits.reconnect(json, new GraphElement.Link(ALL, "store"), "flag");

        assertThat(GraphEdits.next(json, ALL)).containsExactly("flag", "notify");
    }

    @Test
    void offersNoLinkThatMakesACycleOrIsThereAlready() {
        assertThat(Graph.of(json).connectable(FLAG)).containsExactly(STORE);
        assertThat(Graph.of(json).connectable(HIGH)).containsExactly(STORE, new GraphElement.Vertex("notify"));
    }

    @Test
    void aSettingThatIsClearedAndTypedAgainKeepsItsPlace() {
        ObjectNode earlier = json.deepCopy();

        JsonPointers.setInOrderOf(earlier, json, "/targets/desk/connector", null);
        JsonPointers.setInOrderOf(earlier, json, "/targets/desk/connector", Json.tree("local-mongodb"));

        assertThat(json.toString()).isEqualTo(earlier.toString());
    }

    @Test
    void aRenamedBranchKeepsItsPlace() {
        JsonPointers.rename(JsonPointers.object(json, "/nodes/route/filters"), "high", "a/b~c");

        assertThat(Graph.of(json).card(ROUTE).orElseThrow().branches())
                .extracting(GraphCard.BranchRow::condition)
                .containsExactly("close > 1000.50", "every record");
        assertThat(GraphEdits.next(json, new GraphElement.Branch("route", "a/b~c")))
                .containsExactly("flag");
    }
}
