package dev.sluice.desktop.feature.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.pipelines.graph.GraphEdits;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.feature.pipelines.graph.InsertionPoint;
import dev.sluice.desktop.feature.pipelines.graph.TargetJson;
import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.desktop.testkit.Fx;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.json.JsonArea;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.step.Steps;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.scene.Group;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class CanvasTest {

    private static final String BUNDLE = """
            connectors:
              alerts: {type: http, url: "http://127.0.0.1:9/in"}
            pipelines:
              - pipelineCode: prices
                pipelineName: Prices
                schema: {fields: [{name: symbol, type: string}, {name: close, type: decimal, min: 0}]}
                startNodeId: route
                nodes:
                  route:
                    type: condition-branching
                    filters:
                      high: {filter: {check: {key: $.close, operator: gt, value: 1000.50}}, next: [flag]}
                      all: {next: [store]}
                  flag:
                    {type: transformation, transformation_fn: add_key, transformation_params: {value: 1.10, key: level}, next: [notify]}
                  store: {type: end, target_id: prices}
                  notify: {type: end, target_id: desk}
                targets:
                  prices: {connector: local-mongodb, collection: prices}
                  desk: {connector: alerts}
            """;

    private final TestRuntime runtime = SharedRuntime.get();
    private final ProjectRef project = TestRuntime.newProject();
    private ConsoleDriver console;

    @BeforeEach
    void open(@TempDir Path folder) {
        runtime.apply(project, BUNDLE);
        console = new ConsoleDriver(() -> RuntimeAddress.find(runtime.environment()), folder);
        console.go(Place.of(Section.PIPELINES, project.pipeline("prices")));
        console.sees("close > 1000.50");
    }

    @AfterEach
    void close() {
        console.close();
    }

    @Test
    void connectsReconnectsAndAddsByDragging() {
        console.drag("Outlet of flag", "Node route");
        console.drag("Outlet of flag", "Node store");
        console.find(Group.class, "Link flag → store");
        console.drag("Link route › all → store", "Node notify");
        console.find(Group.class, "Link route › all → notify");
        console.drag("Outlet of all", "Fit");
        console.click("Deliver to local-objects");
        console.sees("Built-in object store");
        console.snapshot("editor-target");

        JsonNode draft = draft();
        assertThat(draft.at("/nodes/flag/next").toString()).isEqualTo("[\"notify\",\"store\"]");
        assertThat(draft.at("/nodes/route/filters/all/next").toString()).isEqualTo("[\"notify\",\"records\"]");
    }

    @Test
    void connectsReconnectsAndDeletesByKeyboardAlone() {
        Fx.run(console.find(Region.class, "Pipeline graph")::requestFocus);
        keys(KeyCode.RIGHT, KeyCode.RIGHT, KeyCode.DOWN, KeyCode.C);
        console.sees("Connect route › high to");
        console.write("store");
        keys(KeyCode.ENTER, KeyCode.L, KeyCode.C);
        console.sees("Reconnect route › high to");
        console.write("notify");
        keys(KeyCode.ENTER);
        console.sees("Not connected");
        keys(KeyCode.DELETE, KeyCode.F8, KeyCode.DELETE);
        console.seesNo("Set a field");

        JsonNode draft = draft();
        assertThat(draft.at("/nodes/route/filters/high/next").toString()).isEqualTo("[\"store\"]");
        assertThat(draft.at("/nodes").has("flag")).isFalse();
    }

    @Test
    void formsShowProblemsAtTheirFieldsAndChangeOnlyWhatIsTyped() {
        console.click("Node flag");
        console.type("Field", "$.a..b");
        console.sees("\"$.a..b\" is not a path", "1 problem");
        console.type("Field", "clo");
        console.press(KeyCode.S);
        console.click("close");
        console.sees("Set a field: close · 1.10");

        console.click("Node Files and events");
        console.type("Encoding", "klingon");
        console.sees("There is no encoding \"klingon\"");
        console.snapshot("editor-file-options");
        console.press(KeyCode.SHORTCUT, KeyCode.Z);
        console.seesNo("klingon");

        console.click("Node route");
        console.click("Add a group");
        console.sees("Choose the field that the condition checks.");
        console.snapshot("editor-conditions");
        console.click("Undo");

        JsonNode draft = draft();
        assertThat(draft.at("/nodes/flag/transformation_params").toString())
                .isEqualTo("{\"value\":1.10,\"key\":\"close\"}");
        assertThat(draft.has("file")).isFalse();
    }

    @Test
    void triesAPastedEventAndSaysWhereItFails() {
        console.snapshot("editor-no-sample");
        console.click("Paste an event…");
        console.write("{\"symbol\": ");
        console.click("Use as the sample");
        console.sees("This is not JSON");
        console.type("Event", "{\"pipeline_id\": \"prices\", \"logs\": [{\"close\": -1}, {\"close\": 2000}]}");
        console.click("Use as the sample");
        console.sees("1 failed", "Fails at Schema", "is below the minimum of 0");
        console.snapshot("editor-failing-record");
        console.click("1 delivered");
        console.sees("Delivered at notify, store");
    }

    @Test
    void opensSixtyNodesAtAReadableSizeAndFitsThemOnRequest() {
        ObjectNode definition = Json.object().put("pipelineCode", "large").put("startNodeId", "region");
        definition
                .putObject("nodes")
                .putObject("region")
                .put("type", GraphEdits.BRANCHING)
                .putObject("filters");
        for (int region = 0; definition.path("nodes").size() < 60; region++) {
            GraphElement outlet =
                    GraphEdits.addBranch(definition, new GraphElement.Vertex("region"), "region_" + region);
            for (int step = 0; step < 3; step++) {
                outlet = GraphEdits.addStep(definition, InsertionPoint.beside(outlet), Steps.KINDS.get(2));
            }
            GraphElement.Vertex fork = GraphEdits.addBranching(definition, InsertionPoint.beside(outlet), "amount");
            for (String branch : List.of("matching", "otherwise")) {
                GraphEdits.addTarget(
                        definition,
                        InsertionPoint.beside(new GraphElement.Branch(fork.id(), branch)),
                        "store",
                        id -> TargetJson.withDefaults("local-mongodb", ConnectorType.LOCAL_MONGODB, id));
            }
        }
        runtime.api().call(CatalogApi.CREATE_PIPELINE, new CatalogApi.NewPipeline(project, definition));

        console.go(Place.of(Section.PIPELINES, project.pipeline("large")));
        console.sees("store_20", "70%");
        assertThat(inView("Node Schema")).isTrue();
        assertThat(inView("Node store_20")).isFalse();
        console.snapshot("editor-sixty");
        console.click("Fold the preview");
        console.click("Fit");
        assertThat(List.of("Node Schema", "Node store", "Node store_20")).allMatch(this::inView);
        console.snapshot("editor-sixty-fitted");
    }

    @Test
    void theMinimapHidesNoNodeOfAGraphThatIsTooWide() {
        console.press(KeyCode.SHORTCUT, KeyCode.B);
        console.sees("70%");
        console.snapshot("editor-beside-tree");

        assertThat(inView("Node notify")).isFalse();
        assertThat(List.of("Prepare", "Schema", "route", "flag", "notify", "store"))
                .noneMatch(node -> onScreen("Node " + node).intersects(onScreen("Map of the graph")));
    }

    private boolean inView(String name) {
        return onScreen("Pipeline graph").contains(onScreen(name));
    }

    private Bounds onScreen(String name) {
        Region region = console.find(Region.class, name);
        return Fx.get(() -> region.localToScene(region.getLayoutBounds()));
    }

    private void keys(KeyCode... keys) {
        Stream.of(keys).forEach(console::press);
    }

    private JsonNode draft() {
        console.click("JSON");
        return Json.read(Fx.get(console.find(JsonArea.class, "Pipeline JSON")::getText), JsonNode.class);
    }
}
