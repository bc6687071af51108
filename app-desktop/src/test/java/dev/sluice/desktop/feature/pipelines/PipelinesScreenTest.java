package dev.sluice.desktop.feature.pipelines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.desktop.testkit.Fx;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.json.JsonArea;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.IOException;
import java.nio.file.Files;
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

    @TempDir
    Path folder;

    private ConsoleDriver console;

    @BeforeEach
    void open() {
        runtime.apply(project, BUNDLE);
        console = start(folder.resolve("console"));
        console.sees("Version 1", "2 fields");
    }

    @AfterEach
    void close() {
        console.close();
    }

    @Test
    void addsReplacesAndRemovesAReferenceTable() throws IOException {
        Path shops = Files.writeString(
                folder.resolve("shops.csv"), "city;code;manager\nBern;007;Zoë Müller\nBern;7;\nSão Paulo;0042;=A1\n");
        console.shrink();
        console.click("More");
        console.click("Reference tables…");
        console.sees("This project has no tables");
        console.choosers().answerWith(shops);
        console.click("Add a table…");
        console.click("Add the table");
        console.sees("\"Bern\" in line 2 and line 3");
        console.snapshot("tables-refused");
        console.type("Key column", "code");
        console.click("Add the table");
        console.sees("code (key)", "007", "São Paulo");
        console.snapshot("tables");

        console.choosers().answerWith(Files.writeString(shops, "city,code\nLinz,009\nGraz,010\n"));
        console.click("Replace…");
        console.click("Replace the rows");
        console.sees("Linz");
        console.click("Remove…");
        console.click("Remove the table");
        console.sees("This project has no tables");
    }

    @Test
    void createsAPipelineWithANewOrganisationAndProject() {
        ProjectRef fresh = TestRuntime.newProject();
        console.click("New pipeline");
        console.type("Name", "Café orders");
        console.type("Organisation", "Not A Code");
        console.click("Create");
        console.sees("\"Not A Code\" is not a valid organisation code");
        console.type("Organisation", fresh.organisation());
        console.type("Project", fresh.project());
        console.click("Check, then store");
        console.sees("are new, and will be created too");
        console.click("Create");

        console.sees("3 fields", "Active");
        assertThat(saved(fresh.pipeline("cafe_orders"))
                        .definition()
                        .at("/schema/fields/0/name")
                        .asText())
                .isEqualTo("id");
    }

    @Test
    void theJsonTabShowsProblemsWhereTheyLieAndStaysInStepWithTheCanvas() {
        replace("\"decimal\"", "\"money\"");
        console.sees("2 problems");
        replace("\"startNodeId\": \"store\"", "\"startNodeId\": \"stor\"");

        console.sees("3 problems");
        console.eventually(
                () -> assertThat(console.row("There is no type \"money\"")).contains("Line " + lineOf("money")));
        console.eventually(
                () -> assertThat(console.row("There is no node \"stor\"")).contains("Line " + lineOf("startNodeId")));
        console.snapshot("editor-json");
        console.press(KeyCode.SHORTCUT, KeyCode.S);
        console.sees("Not published");

        replace("\"stor\",", "\"store\"");
        console.sees("This is not JSON");
        console.click("Canvas");
        console.snapshot("editor-unreadable");
        console.click("Undo the last edit");
        console.click("Node Schema");
        console.click("Field close");
        console.sees("Most decimal places");
        console.snapshot("editor-field-rules");
        console.sees("There is no type \"money\"");
        console.choose("Type", "double");
        console.click("Publish…");
        console.type("Note", "Prices may be rounded");
        console.click("Publish version 2");

        console.sees("Version 2", "Published");
        assertThat(saved(prices).note()).isEqualTo("Prices may be rounded");
        assertThat(saved(prices).definition().at("/schema/fields/1/type").asText())
                .isEqualTo("double");
    }

    @Test
    void deactivatingOrRenamingKeepsTheDraftAndPublishingKeepsThoseChanges() {
        console.type("Task queue", "fast");
        console.click("Pause");
        console.sees("Paused");
        chooseFromMoreMenu("Deactivate…");
        console.click("Deactivate");
        console.sees("Inactive");
        chooseFromMoreMenu("Rename…");
        console.type("Name", "Closing prices");
        console.click("Rename");
        console.sees("Version 4");
        console.click("Publish…");
        console.click("Publish version 5");

        console.sees("Version 5");
        assertThat(saved(prices).summary())
                .extracting("name", "active", "paused")
                .containsExactly("Closing prices", false, true);
        assertThat(saved(prices).taskQueue()).isEqualTo("fast");
        chooseFromMoreMenu("Activate");
        console.sees("Version 6");
        console.click("Unpause");
        console.sees("Version 7", "Active");
    }

    @Test
    void aDraftOutlivesACrashAndStillKnowsThatItIsStale() throws IOException {
        console.click("Node store");
        console.type("Collection", "mine");
        Path draft = Path.of("drafts", saved(prices).summary().pipelineId() + ".json");
        console.eventually(() ->
                assertThat(folder.resolve("console").resolve(draft)).content().contains("mine"));
        // A copy of the running console's folder is what a crash would leave on the disk.
        Path afterCrash = folder.resolve("crashed");
        Files.createDirectories(afterCrash.resolve("drafts"));
        Files.copy(folder.resolve("console").resolve(draft), afterCrash.resolve(draft));
        console.click(new CatalogScope.Project(project).path() + "  ›");
        console.eventually(() -> assertThat(console.row(Formats.path(prices))).contains("Draft"));
        console.snapshot("editor-list");
        console.close();
        runtime.apply(project, BUNDLE.replace("collection: prices", "collection: theirs"));

        console = start(afterCrash);

        console.sees("Version 2 was published while you were editing", "mine · local-mongodb");
        console.click("Compare…");
        console.sees("You both changed the same thing", "\"collection\": \"theirs\"");
        console.click("Keep only mine");
        console.press(KeyCode.SHORTCUT, KeyCode.S);
        console.click("Publish version 3");
        console.sees("Version 3");
        assertThat(saved(prices).definition().toString()).contains("mine");
        console.eventually(() -> assertThat(afterCrash.resolve(draft)).doesNotExist());
    }

    @Test
    void duplicatesExportsDeletesAndImportsAPipeline() {
        PipelineRef copy = project.pipeline("stock_prices_copy");
        chooseFromMoreMenu("Duplicate…");
        console.click("Create");
        console.sees("Stock prices copy is published");
        JsonNode definition = saved(copy).definition();
        assertThat(definition.path("schema"))
                .isEqualTo(saved(prices).definition().path("schema"));
        Path bundle = folder.resolve("copy.json");
        console.choosers().answerWith(bundle);
        chooseFromMoreMenu("Export as a bundle…");
        console.sees("Exported to copy.json");
        assertThat(bundle).content().doesNotContain("trades");

        chooseFromMoreMenu("Delete…");
        console.click("Delete pipeline");
        console.choosers().answerWith(bundle);
        console.click("Import and export");
        assertThatThrownBy(() -> saved(copy)).isInstanceOf(ApiException.class);
        console.click("Import a bundle…");
        console.sees("Import copy.json?");
        console.snapshot("editor-import-bundle");
        console.click("Import");

        console.sees("Imported copy.json");
        assertThat(saved(copy).definition()).isEqualTo(definition);
    }

    @Test
    void anImportThatWouldUndoAPauseAsksFirst() {
        Path bundle = folder.resolve("older.json");
        console.choosers().answerWith(bundle);
        chooseFromMoreMenu("Export as a bundle…");
        console.sees("Exported to older.json");
        runtime.api().call(CatalogApi.SET_STATE, new CatalogApi.NewState(prices, null, true));

        console.click(new CatalogScope.Project(project).path() + "  ›");
        console.choosers().answerWith(bundle);
        console.click("Import and export");
        console.click("Import a bundle…");
        console.sees("Import older.json?");
        console.click("Import");

        console.sees("The bundle would undo 1 newer change", "changed paused");
        console.snapshot("editor-import-refused");
        assertThat(saved(prices).summary().paused()).isTrue();
        console.click("Undo and import");
        console.sees("Imported older.json");
        assertThat(saved(prices).summary().paused()).isFalse();
    }

    @Test
    void importsANodeMapAndLetsItsProblemsBeFixedOnTheCanvas() throws IOException {
        console.click(new CatalogScope.Project(project).path() + "  ›");
        console.choosers().answerWith(Files.writeString(folder.resolve("legacy.json"), """
                {"out": {"type": "end", "target_id": "audit", "name": "Audit log", "message": "Done"},
                 "sort": {"type": "condition-branching", "name": "Sort by size", "filters": {
                          "big": {"filter": {"check": {"key": "size", "operator": "gt", "value": 9}}, "next": ["tag"]},
                          "off": {"filter": {}, "next": ["out"]}}},
                 "tag": {"type": "transformation", "transformation_fn": "Transformation.JSON.add_key", "input_type": "JSON",
                         "transformation_params": {"key": "$.seen", "value": true}, "next": ["out", "gone"]}}
                """));
        console.shrink();
        console.click("Import and export");
        console.click("Import a Data Nadhi node map…");
        console.sees("Can route differently", "Rewritten to route as before", "In Sort by size");
        console.choose("Connector of audit", "local-objects");
        console.snapshot("editor-import-map");
        console.click("Create");

        console.sees("Inactive", "Audit log");
        console.click("1 problem");
        console.sees("There is no node \"gone\"");
        console.click("Remove");
        console.click("Publish…");
        console.click("Publish version 2");
        console.sees("Version 2", "Active");
        JsonNode definition = saved(project.pipeline("legacy")).definition();
        assertThat(definition.path("startNodeId").asText()).isEqualTo("sort");
        assertThat(definition
                        .at("/nodes/sort/filters/off/filter/check/operator")
                        .asText())
                .isEqualTo("not_exists");
        assertThat(definition.at("/targets/audit/connector").asText()).isEqualTo("local-objects");
    }

    @Test
    void importsDatrisPipelinesAndAsksOnceForTheirSecrets() throws IOException {
        Path configs = Files.writeString(folder.resolve("datris.json"), """
                [{"name": "visits", "source": {"fileAttributes": {"jsonAttributes": {}}},
                  "destination": {"restEndpoint": {"endpoint": "http://127.0.0.1:9/in", "bearerToken": "old"}}},
                 {"name": "reviews", "source": {"fileAttributes": {"csvAttributes": {}}},
                  "dataQuality": {"aiRule": {"instruction": "Be polite"}},
                  "destination": {"objectStore": {"prefixKey": "reviews"}, "kafka": {"topic": "reviews"}}}]
                """);
        console.shrink();
        console.click(new CatalogScope.Project(project).path() + "  ›");
        chooseDatrisFile(configs);
        console.sees("1 pipeline will be inactive", "/1/dataQuality/aiRule", "Sluice calls no language model");
        console.snapshot("editor-import-datris");
        console.click("Import");
        console.sees("The bearer token of the endpoint of visits is missing");
        console.snapshot("editor-import-datris-refused");
        console.type("The bearer token of the endpoint of visits", "new");
        console.click("Import");

        console.sees("Imported datris.json", "Inactive");
        assertThat(saved(project.pipeline("visits")).summary().active()).isTrue();
        assertThat(saved(project.pipeline("reviews")).summary().active()).isFalse();

        chooseDatrisFile(configs);
        console.sees("Keeps connectors");
        console.click("Import");
        console.sees("already matches datris.json");
    }

    private void chooseDatrisFile(Path file) {
        console.choosers().answerWith(file);
        console.click("Import and export");
        console.click("Import Datris pipelines…");
        console.click("Continue");
        console.sees("Import " + file.getFileName() + "?");
    }

    private ConsoleDriver start(Path own) {
        var started = new ConsoleDriver(() -> RuntimeAddress.find(runtime.environment()), own);
        started.go(Place.of(Section.PIPELINES, prices));
        return started;
    }

    private void chooseFromMoreMenu(String item) {
        console.click("More");
        console.click(item);
    }

    private void replace(String text, String with) {
        console.click("JSON");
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
