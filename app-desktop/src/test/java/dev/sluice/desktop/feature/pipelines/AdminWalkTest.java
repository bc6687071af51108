package dev.sluice.desktop.feature.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.desktop.testkit.Fx;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.json.JsonArea;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.testkit.EventClient;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import org.bson.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An admin creates a pipeline from a sample file, publishes a faulty version and rolls it back, without typing JSON. */
@Tag("slow")
class AdminWalkTest {

    private static final String SAMPLE = """
            order_id,zip,customer,amount,placed
            A-1001,01067,Northwind,120.50,2026-03-02
            A-1002,04109,Contoso,2400.00,2026-03-02
            A-1003,10115,Fabrikam,89.90,2026-03-03
            A-1004,01067,Northwind,1250.75,2026-03-04
            A-1005,80331,Contoso,15.00,2026-03-05
            """;

    private final TestRuntime runtime = SharedRuntime.get();
    private final ProjectRef project = TestRuntime.newProject();
    private final PipelineRef orders = project.pipeline("orders");

    @TempDir
    Path folder;

    private ConsoleDriver console;
    private String key;

    @AfterEach
    void close() {
        console.close();
    }

    @Test
    void theAdminBuildsTriesPublishesAndRollsBack() throws Exception {
        console = start("first");
        createFromASample();
        addABranchAndAStep();
        deleteANodeAndUndoIt();
        handleAnUnconnectedNode();
        previewEachStep();
        publishAndSendAnEvent();
        publishAFaultyVersionAndRollBack();
        testAFixOnTheStoredFailures();
        resolveAConflictWithASecondEditor();
    }

    private void createFromASample() throws IOException {
        console.go(Place.of(Section.PIPELINES));
        console.eventually(
                () -> assertThat(console.text()).containsAnyOf("All pipelines", "Create your first pipeline"));
        console.click("New pipeline");
        console.type("Organisation", project.organisation());
        console.type("Project", project.project());
        console.snapshot("editor-new");
        console.choosers().answerWith(Files.writeString(folder.resolve("orders.csv"), SAMPLE));
        console.click("Choose a file…");
        console.eventually(() ->
                assertThat(console.row("zip")).contains("string").anyMatch(text -> text.contains("so it stays text")));
        console.snapshot("editor-proposal");
        console.click("Create");
        console.sees("Version 1", "5 delivered");
        assertThat(live().at("/schema/fields").findValuesAsText("type"))
                .containsExactly("string", "string", "string", "decimal", "date");
        assertThat(live().at("/targets/records/keyFields").toString()).isEqualTo("[\"order_id\"]");
    }

    private void addABranchAndAStep() {
        console.click("Outlet of Schema");
        console.snapshot("editor-palette");
        console.click("Branch");
        console.type("Name of the branch matching", "large");
        console.type("Field to check", "amount");
        console.choose("Comparison", "is greater than");
        console.type("Value to compare", "1000");
        console.sees("amount > 1000");

        console.click("Outlet of large");
        console.type("Search the choices", "set a");
        console.press(KeyCode.ENTER);
        console.sees("Fill this in.");
        console.snapshot("editor-unfinished-step");
        console.type("Field", "review");
        console.type("To", "needed");
        console.sees("Draft, not published", "2 different");
    }

    private void deleteANodeAndUndoIt() {
        console.click("Node Set a field");
        console.press(KeyCode.DELETE);
        console.seesNo("review · needed");
        console.seesNo("2 different");
        console.press(KeyCode.SHORTCUT, KeyCode.Z);
        console.sees("review · needed", "2 different");
    }

    private void handleAnUnconnectedNode() {
        console.press(KeyCode.ESCAPE);
        console.click("Add…");
        console.type("Search the choices", "trim");
        console.click("Trim spaces");
        console.click("Node Schema");
        console.click("Publish…");
        console.sees("Not published: Trim spaces is not connected", "Not connected", "0 of 5 reach Trim spaces");
        console.snapshot("editor-unconnected");
        assertThat(version()).isEqualTo(1);
        console.click("Delete");
        console.sees("Draft, not published");
    }

    private void previewEachStep() {
        console.click("Node Schema");
        console.eventually(() -> assertThat(record("before")).contains("\"amount\": \"120.50\""));
        assertThat(record("after")).contains("\"amount\": 120.50", "\"zip\": \"01067\"");

        console.click("Branch otherwise");
        console.sees("Takes otherwise");
        console.click("Node Set a field");
        console.sees("2 of 5 reach Set a field");
        assertThat(record("before")).contains("A-1002").doesNotContain("review");
        assertThat(record("after")).contains("\"review\": \"needed\"");
        assertThat(isOnPath("Branch large")).isTrue();
        assertThat(isOnPath("Branch otherwise")).isFalse();

        assertThat(stored().countDocuments()).isZero();
    }

    private void publishAndSendAnEvent() throws IOException {
        publish(2, "Flag large orders");
        console.go(Place.of(Section.ACCESS, orders));
        console.click("New API key");
        console.type("Name", "Shop");
        console.click("Create key");
        console.sees("\"pipeline_id\":\"orders\"");
        key = copy("Copy the key");
        var curl = new ProcessBuilder("sh", "-c", copy("Copy the command")).redirectErrorStream(true);
        console.click("Close");
        curl.environment().put("no_proxy", "*");
        assertThat(new String(curl.start().getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .contains("Started Processing");
        console.eventually(() -> assertThat(stored().countDocuments()).isOne());
        console.go(Place.of(Section.PIPELINES, orders));
    }

    private void publishAFaultyVersionAndRollBack() {
        console.click("Node Schema");
        console.click("Field amount");
        console.choose("Type", "int");
        console.sees("3 newly failing");

        publish(3, "Whole amounts");
        send("B-1", "19.99");
        send("B-2", "1999.99");
        send("B-3", "\"n/a\"");
        console.find(Label.class, "1 passed store");
        console.find(Button.class, "3 failed at Schema");

        console.click("3 failed at Schema");
        console.sees("3 failures", "amount is not a whole number");

        console.go(Place.of(Section.PIPELINES, orders));
        console.click("Versions");
        console.click("Show version 2");
        console.sees("Schema field amount: type \"decimal\" → \"int\"", "Flag large orders");
        console.snapshot("editor-versions");
        console.click("Roll back to version 2…");
        console.snapshot("editor-roll-back");
        console.click("Roll back");
        console.sees("Version 4 is live");
        send("B-4", "1500.25");
        console.eventually(() -> assertThat(stored().countDocuments(Filters.eq("review", "needed")))
                .isOne());
        assertThat(stored().countDocuments()).isEqualTo(2);
    }

    private void testAFixOnTheStoredFailures() {
        console.click("Canvas");
        console.click("Sample");
        console.click("Use stored failures");
        console.sees("2 delivered", "1 failed");
        console.click("Node Prepare");
        console.click("Add a step");
        console.click("Replace a value");
        console.type("Field", "amount");
        console.type("Replace", "n/a");
        console.type("With", "0");
        console.sees("3 delivered", "1 fixed");
        console.snapshot("editor-fix");
        assertThat(stored().countDocuments()).isEqualTo(2);
        publish(5, "Take a missing amount as 0");
        send("B-5", "\"n/a\"");
        console.eventually(() -> assertThat(stored().countDocuments()).isEqualTo(3));
    }

    private void resolveAConflictWithASecondEditor() {
        console.click("Node store");
        console.type("Collection", "orders_archive");
        console.click("Publish…");
        console.snapshot("editor-publish");
        try (ConsoleDriver second = start("second")) {
            second.go(Place.of(Section.PIPELINES, orders));
            second.type("Task queue", "fast");
            second.click("Publish…");
            second.click("Publish version 6");
            second.sees("Version 6 of Orders is live");
        }
        console.click("Publish version 6");
        console.sees(
                "Your draft and version 6",
                "Pipeline: processorId not set → \"fast\"",
                "\"collection\": \"orders_archive\"");
        console.snapshot("editor-conflict");
        assertThat(version()).isEqualTo(6);
        assertThat(live().toString()).contains("fast").doesNotContain("orders_archive");
        console.click("Keep both");
        publish(7, "Archive");
        assertThat(live().toString()).contains("fast", "orders_archive");
    }

    private ConsoleDriver start(String name) {
        return new ConsoleDriver(() -> RuntimeAddress.find(runtime.environment()), folder.resolve(name));
    }

    private void publish(int number, String note) {
        console.click("Publish…");
        console.type("Note", note);
        console.sees("newly fail");
        console.click("Publish version " + number);
        console.sees("Version " + number + " of Orders is live");
    }

    private void send(String id, String amount) {
        try (var sender = new EventClient(runtime, key)) {
            sender.send("orders", "{\"order_id\": \"%s\", \"amount\": %s}".formatted(id, amount))
                    .messageId();
        }
    }

    private String copy(String button) {
        console.click(button);
        return Fx.get(() -> Clipboard.getSystemClipboard().getString());
    }

    private String record(String side) {
        return Fx.get(console.find(JsonArea.class, "Record " + side)::getText);
    }

    private boolean isOnPath(String name) {
        Region part = console.find(Region.class, name);
        return Fx.get(() -> part.getPseudoClassStates().contains(PseudoClass.getPseudoClass("traversed")));
    }

    private MongoCollection<Document> stored() {
        return runtime.data(project).getCollection("orders");
    }

    private JsonNode live() {
        return runtime.api()
                .call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(orders))
                .definition();
    }

    private int version() {
        return runtime.api()
                .call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(orders))
                .summary()
                .version();
    }
}
