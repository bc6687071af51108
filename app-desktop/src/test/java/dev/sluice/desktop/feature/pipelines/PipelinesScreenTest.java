package dev.sluice.desktop.feature.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.desktop.testkit.Fx;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.json.JsonArea;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.domain.name.PipelineRef;
import dev.sluice.domain.name.ProjectRef;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.nio.file.Path;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PipelinesScreenTest {
    private static final String BUNDLE = """
            pipelines:
              - pipelineCode: stock_price
                pipelineName: Stock prices
                schema: {fields: [{name: symbol, type: string, required: true}, {name: close, type: decimal, min: 0}]}
                startNodeId: store
                nodes: {store: {type: end, target_id: prices}}
                targets: {prices: {connector: local-mongodb, collection: prices}}
              - pipelineCode: trades
                pipelineName: Trades
                paused: true
                startNodeId: store
                nodes: {store: {type: end, target_id: trades}}
                targets: {trades: {connector: local-mongodb, collection: trades}}
            """;

    private final TestRuntime runtime = SharedRuntime.get();
    private final ProjectRef project = TestRuntime.newProject();
    private final PipelineRef prices = project.pipeline("stock_price");
    private ConsoleDriver console;

    @BeforeEach
    void open(@TempDir Path folder) {
        runtime.apply(project, BUNDLE);
        console = new ConsoleDriver(() -> RuntimeAddress.find(runtime.environment()), folder);
        console.go(Place.of(Section.PIPELINES, prices));
        console.sees("Version 1", "\"pipelineCode\": \"stock_price\"");
    }

    @AfterEach
    void close() {
        console.close();
    }

    @Test
    void createsAPipelineWithANewOrganisationAndProject() {
        ProjectRef fresh = TestRuntime.newProject();
        console.click("All pipelines");
        console.snapshot("pipelines-all");
        console.click("New pipeline");
        console.type("Name", "Café orders");
        console.type("Organisation", "Not A Code");
        console.click("Create");
        console.sees("\"Not A Code\" is not a valid organisation code");

        console.type("Organisation", fresh.organisation());
        console.type("Project", fresh.project());
        console.click("Check, then store");
        console.sees("are new, and will be created too");
        console.snapshot("pipelines-new");
        console.click("Create");

        console.sees("\"pipelineCode\": \"cafe_orders\"", "Active");
        assertThat(saved(fresh.pipeline("cafe_orders"))
                        .definition()
                        .at("/schema/fields/0/name")
                        .asText())
                .isEqualTo("id");
    }

    @Test
    void showsProblemsWhereTheyLieAndSavesOnceTheyAreMended() {
        replace("\"decimal\"", "\"money\"");
        replace("\"startNodeId\": \"store\"", "\"startNodeId\": \"stor\"");
        console.sees("2 problems");
        assertThat(console.row("There is no type \"money\"")).contains("Line " + lineOf("money"));
        assertThat(console.row("There is no node \"stor\"")).contains("Line " + lineOf("startNodeId"));
        console.snapshot("pipelines-problems");
        console.press(KeyCode.SHORTCUT, KeyCode.S);

        replace("\"stor\",", "\"store\"");
        console.sees("This is not JSON");
        replace("\"startNodeId\": \"store\"", "\"startNodeId\": \"store\",");
        replace("money", "double");
        console.type("Note for this version", "Prices may be rounded");
        console.click("Save as version 2");

        console.sees("Version 2", "Saved");
        assertThat(saved(prices).note()).isEqualTo("Prices may be rounded");
        assertThat(saved(prices).definition().at("/schema/fields/1/type").asText())
                .isEqualTo("double");
        console.snapshot("pipelines-editor");
    }

    @Test
    void switchingAPipelineKeepsTheEditAndSavingItKeepsTheSwitch() {
        replace("Stock prices", "Closing prices");
        console.click("Pause");
        console.sees("Paused", "Closing prices");
        console.click("Deactivate");
        console.click("Deactivate");
        console.sees("Inactive");
        console.click("Save as version 4");
        console.sees("Version 4");
        assertThat(saved(prices).summary())
                .extracting("name", "active", "paused")
                .containsExactly("Closing prices", false, true);

        console.click("Activate");
        console.sees("Version 5");
        console.click("Unpause");
        console.sees("Version 6", "Active");
        assertThat(saved(prices).summary()).extracting("active", "paused").containsExactly(true, false);
    }

    @Test
    void aStaleCopyOverwritesNothingAndKeepsTheEdit() {
        replace("Stock prices", "Mine");
        runtime.apply(project, BUNDLE.replace("collection: prices", "collection: theirs"));
        console.press(KeyCode.SHORTCUT, KeyCode.S);

        console.sees("Version 2 was saved elsewhere", "\"pipelineName\": \"Mine\"");
        assertThat(saved(prices).summary().name()).isEqualTo("Stock prices");
        if (!console.text().contains("Your edit and version 2")) {
            console.click("Compare…");
        }
        console.sees("\"collection\": \"theirs\"");
        console.snapshot("pipelines-conflict");
        console.click("Keep my edit");
        console.press(KeyCode.SHORTCUT, KeyCode.S);

        console.sees("Version 3");
        assertThat(saved(prices).summary().name()).isEqualTo("Mine");
    }

    @Test
    void asksBeforeAnEditIsDropped() {
        Fx.run(console.find(JsonArea.class, "Pipeline JSON")::requestFocus);
        console.press(KeyCode.END);
        console.press(KeyCode.ENTER);
        console.write("\"processorId\": \"fast\",");
        console.sees("{\n  \"processorId\": \"fast\",\n");

        console.requestClose();
        console.sees("is not saved, and would be lost");
        console.click("Cancel");
        console.go(Place.of(Section.PIPELINES, project.pipeline("trades")));
        console.click("Cancel");
        assertThat(console.isOpen()).isTrue();
        console.sees("processorId");

        console.go(Place.of(Section.PIPELINES, project.pipeline("trades")));
        console.click("Discard edit");
        console.sees("\"pipelineCode\": \"trades\"");
        assertThat(saved(prices).summary().version()).isEqualTo(1);
    }

    private void replace(String text, String with) {
        JsonArea editor = console.find(JsonArea.class, "Pipeline JSON");
        Fx.run(() -> {
            assertThat(editor.getText()).contains(text);
            editor.edit(editor.getText().replace(text, with));
        });
    }

    private long lineOf(String text) {
        String json = Fx.get(console.find(JsonArea.class, "Pipeline JSON")::getText);
        return json.substring(0, json.indexOf(text)).lines().count();
    }

    private PipelineDetail saved(PipelineRef pipeline) {
        return runtime.api().call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(pipeline));
    }
}
