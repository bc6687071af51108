package dev.sluice.desktop.feature.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.feature.pipelines.draft.DraftStore;
import dev.sluice.desktop.feature.pipelines.preview.FileSample;
import dev.sluice.desktop.feature.pipelines.preview.PreviewViewModel;
import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.desktop.testkit.Fx;
import dev.sluice.desktop.testkit.ViewModelFixture;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.form.KeyField;
import dev.sluice.desktop.ui.json.MarkedArea;
import dev.sluice.domain.api.AnswerApi;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.CatalogApi.PipelineSummary;
import dev.sluice.domain.api.TrafficApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.table.TableApi;
import dev.sluice.domain.format.spi.ReadHistory;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The forms of steps in a real window, with no runtime. */
class StepEditingTest {

    private static final PipelineRef ORDERS = PipelineRef.parse("acme/shops/orders");
    private static final String DEFINITION = """
            {"pipelineCode": "orders",
             "schema": {"fields": [{"name": "unit price", "type": "decimal"}, {"name": "count", "type": "int"},
                                   {"name": "card", "type": "string", "sensitive": true}]},
             "startNodeId": "trim",
             "nodes": {"trim": {"type": "transformation", "transformation_fn": "trim", "next": ["store"]},
                       "store": {"type": "end", "target_id": "db"}},
             "targets": {"db": {"connector": "local-mongodb", "collection": "orders"}}}
            """;
    private static final String SAMPLE = """
            customer,unit price,count,card,mail
            Ann Lee,12.50,3,4000123456,ann@tea.example
            bo NILSSON,3.10,10,4000999999,bo@fjord.example
            Dr. Cleo van Dam,7,1,4000777777,cleo@dam.example
            Dev Rao,n/a,2,4000555555,dev@rao.example
            Eva Marie Roth,0.99,4,4000333333,none
            """;

    private final ViewModelFixture fixture = new ViewModelFixture();
    private ConsoleDriver console;
    private EditorViewModel editor;
    private PreviewViewModel previews;
    private Path sample;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        sample = Files.writeString(folder.resolve("orders.csv"), SAMPLE);
        var summary = new PipelineSummary("id", ORDERS, "Orders", 1, true, false);
        JsonNode definition = Json.read(DEFINITION, JsonNode.class);
        fixture.answer(
                CatalogApi.PIPELINE,
                _ -> new PipelineDetail(summary, definition, Map.of(), "default", "owner", Instant.EPOCH, null));
        fixture.answer(AnswerApi.HISTORY, _ -> ReadHistory.NONE);
        fixture.answer(TrafficApi.NODES, _ -> {
            throw ApiException.notFound("No traffic.");
        });
        console = new ConsoleDriver(fixture, workspace -> {
            editor = new EditorViewModel(workspace, new DraftStore(folder), () -> {});
            previews = new PreviewViewModel(workspace, editor.draft, editor.validation);
            var view = new EditorView(workspace, editor, previews);
            Fxml.style((Parent) view.view(), EditorView.class, "pipelines.css");
            editor.open(ORDERS);
            return view.view();
        });
    }

    @AfterEach
    void close() {
        console.close();
        fixture.close();
    }

    @Test
    void anExpressionIsCompletedCheckedAndTriedAsItIsTyped() {
        useSample();
        addToPrepare("formula");
        console.sees("Write an expression");
        Point2D below = console.centre("Add a condition");

        console.type("Expression", "round(pri");
        console.eventually(() -> assertThat(console.popup()).containsExactly("unit price", "field"));
        console.sees("This ( needs its closing ).");
        console.snapshot("expression-completion");
        console.press(KeyCode.ENTER);
        console.press(KeyCode.ENTER);
        console.write("  * record.cuont, 1)");
        console.sees("fails: there is no field cuont");
        assertThat(underlined("Expression")).containsExactly("cuont");
        console.snapshot("expression-error");
        assertThat(console.centre("Add a condition")).isEqualTo(below);

        for (int i = 0; i < "uont, 1)".length(); i++) {
            console.press(KeyCode.BACK_SPACE);
        }
        console.eventually(() -> assertThat(console.popup()).contains("customer", "count"));
        console.press(KeyCode.DOWN);
        console.press(KeyCode.TAB);
        console.write(", 1)");
        console.sees("gives 37.5");
        assertThat(draft("/prepare/0/transformation_params/expression").asText())
                .isEqualTo("round(record['unit price']\n  * record.count, 1)");
        console.type("Field", "total");
        console.seesNo("Fill this in.");
        assertThat(console.centre("Add a condition")).isEqualTo(below);
        console.snapshot("expression-result");

        console.type("Expression", "record.card");
        console.sees("a value that is hidden");
        console.type("Expression", "record[record.card]");
        console.sees("fails: The result could not be computed");
        assertThat(console.text()).doesNotContain("4000123456");
        console.type("Expression", "record.customer");
        console.click("Functions…");
        console.snapshot("expression-functions");
        console.write("upper");
        console.press(KeyCode.ENTER);
        console.sees("gives \"ANN LEE\"");
    }

    @Test
    void aTemplateInANodeIsEditedTheSameWay() {
        useSample();
        console.click("Node Trim spaces");
        console.click("Change the step…");
        console.write("join");
        console.press(KeyCode.ENTER);
        console.type("Field", "label");
        console.type("Text and fields", "{{cus");
        console.eventually(() -> assertThat(console.popup()).contains("customer"));
        console.press(KeyCode.ENTER);
        console.click("Functions…");
        console.click("Take part of a name");
        console.press(KeyCode.END);
        console.write(" x {{count | nope}}");
        console.sees("There is no step");
        assertThat(underlined("Text and fields")).containsExactly("{{count | nope}}");
        console.snapshot("template-error");
        console.type("Text and fields", "{{customer | take_name last}} x {{count}}");
        console.sees("gives \"Lee x 3\"");
    }

    @Test
    void aLookupOffersTheProjectsTablesAndTheColumnsOfTheChosenOne() {
        fixture.answer(
                TableApi.LIST, _ -> new TableApi.Tables(List.of(table("brands", "maker"), table("shops", "city"))));
        addToPrepare("look up");
        console.eventually(() -> assertThat(Fx.get(console.find(KeyField.class, "Table")::getPromptText))
                .isEqualTo("Choose a table"));
        console.snapshot("lookup-empty");

        console.choose("Table", "shops");
        console.choose("Column", "city");
        console.eventually(() -> assertThat(Fx.get(() -> editor.draft
                        .now()
                        .at("/prepare/0/transformation_params")
                        .toString()))
                .contains("\"table\":\"shops\"", "\"column\":\"city\""));
        console.choose("Table", "brands");
        console.choose("Column", "maker");
        console.snapshot("lookup");
    }

    private static TableApi.Table table(String name, String column) {
        return new TableApi.Table(name, 1, "code", List.of("code", column), 1, "owner", Instant.EPOCH, List.of());
    }

    @Test
    void aLongErrorTakesOnlyTheRoomOfItsLines() {
        console.click("Node Prepare");
        console.click("Add a step");
        console.sees("Correct values", "Tidy text");
        console.snapshot("step-menu");
        console.write("parse time");
        console.press(KeyCode.ENTER);
        console.type("Written as (optional)", "h:mm a");
        console.press(KeyCode.TAB);
        assertErrorFitsItsLines("A date's format is", "Time zone (optional)");
        console.snapshot("step-error");

        console.click("Node Schema");
        console.click("Field count");
        console.type("Written as", "h:mm a");
        assertErrorFitsItsLines("A number's format is", "Pattern");
        console.snapshot("schema-error");
    }

    @Test
    void examplesOfANewFieldBecomeStepsOfPrepareInOneEdit() {
        console.click("Node Prepare");
        console.click("Fill a field from examples…");
        console.sees("Choose a sample first");
        console.snapshot("examples-no-sample");
        console.choosers().answerWith(sample);
        console.click("Choose a file…");
        console.sees("Which field?");
        console.snapshot("examples-no-field");
        console.write("shop");
        console.press(KeyCode.ENTER);
        console.sees("Type what shop should be");
        assertThat(console.text()).doesNotContain("4000123456");

        console.write("oops");
        console.press(KeyCode.ESCAPE);
        typeValue("TEA");
        console.sees("FJORD", "RAO", "1 of 5 rows would fail");
        console.snapshot("examples-learned");
        console.click("Add to the draft");

        console.eventually(() -> assertThat(delivered("shop")).containsExactly("TEA", "FJORD", "DAM"));
        console.snapshot("examples-added");
        Fx.run(editor.draft::undo);
        assertThat(Fx.get(editor.draft::isChanged)).isFalse();
    }

    @Test
    void examplesAfterANodeSeeTheRecordsAsTheyAreThereAndBecomeNodes() {
        useSample();
        console.click("Node Trim spaces");
        console.click("Fill a field from examples…");
        console.sees("Which field?");
        console.write("customer");
        console.click("Type its values");
        typeValue("LEE");
        console.sees("NILSSON", "Tried on 4 rows");
        console.snapshot("examples-node");
        console.click("Cancel");
        console.sees("Discard the examples?");
        console.press(KeyCode.ESCAPE);
        console.click("Add to the draft");

        console.eventually(() -> assertThat(delivered("customer"))
                .hasSize(4)
                .startsWith("LEE", "NILSSON")
                .endsWith("ROTH"));
        assertThat(Fx.get(editor::check)).isEmpty();
        console.snapshot("examples-nodes-added");
        Fx.run(editor.draft::undo);
        assertThat(Fx.get(editor.draft::isChanged)).isFalse();
    }

    private void useSample() {
        Fx.run(() -> previews.sample.set(new FileSample(sample)));
        console.eventually(() -> assertThat(Fx.get(previews.preview::get)).isNotNull());
    }

    private void addToPrepare(String search) {
        console.click("Node Prepare");
        console.click("Add a step");
        console.write(search);
        console.press(KeyCode.ENTER);
    }

    /** The first cell has the keyboard as soon as the rows show. */
    private void typeValue(String value) {
        console.sees("should be in the first rows");
        console.write(value);
        console.press(KeyCode.ENTER);
    }

    private void assertErrorFitsItsLines(String message, String nextCaption) {
        console.sees(message);
        Label next = console.find(Label.class, nextCaption);
        Fx.run(() -> {
            Node error = next.getScene().getRoot().lookupAll(".field-error").stream()
                    .filter(label -> ((Label) label).getText().startsWith(message))
                    .findFirst()
                    .orElseThrow();
            Bounds box = error.localToScene(error.getLayoutBounds());
            assertThat(box.getHeight()).isBetween(30.0, 220.0);
            assertThat(next.localToScene(next.getLayoutBounds()).getMinY() - box.getMaxY())
                    .isBetween(0.0, 20.0);
        });
    }

    private List<String> underlined(String name) {
        MarkedArea area = console.find(MarkedArea.class, name);
        return Fx.get(() -> area.marks().stream()
                .map(mark -> area.getText().substring(mark.start(), mark.end()))
                .toList());
    }

    private List<String> delivered(String field) {
        return Fx.get(previews.preview::get).results().stream()
                .flatMap(result -> result.draft().deliveries().stream())
                .map(sent -> sent.data().path(field).asText())
                .toList();
    }

    private JsonNode draft(String pointer) {
        return Fx.get(() -> editor.draft.now().at(pointer));
    }
}
