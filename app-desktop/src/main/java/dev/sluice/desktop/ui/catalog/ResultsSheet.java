package dev.sluice.desktop.ui.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Inputs;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.json.JsonArea;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.ResultApi.TargetResults;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.record.Values;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The latest records in a pipeline's built-in targets, so that nobody needs another tool to see where a file went. */
public final class ResultsSheet {

    private static final int LONGEST_CELL = 200;

    private final ComboBox<TargetResults> target = Inputs.choice(List.<TargetResults>of(), TargetResults::target);
    private final Label place = Labels.of("", "muted");
    private final TableView<JsonNode> table = new TableView<>();
    private final JsonArea record = new JsonArea();
    private final SplitPane records = new SplitPane(table, record);
    private final StackPane body = new StackPane();

    private ResultsSheet(Workspace workspace, PipelineRef pipeline) {
        Loader<List<TargetResults>> results = new ResultsViewModel(workspace, pipeline).targets;
        target.setAccessibleText("Target");
        table.setAccessibleText("Latest records");

        records.setDividerPositions(0.66);
        var states = new StatePane(body);
        states.setPrefHeight(420);
        states.watch(results, "the latest records");
        Node refresh = Buttons.icon(Feather.REFRESH_CW, "Refresh the records", results::refresh);
        var content = new VBox(10, Layouts.row(target, place, Layouts.spacer(), refresh), states);
        var sheet = new Sheet("Latest records of " + pipeline.code(), content);
        sheet.setPrefWidth(1040);
        sheet.whenClosed(results::release);
        target.valueProperty().addListener((_, _, _) -> showTarget());
        table.getSelectionModel()
                .selectedItemProperty()
                .addListener((_, _, chosen) -> Optional.ofNullable(chosen).ifPresent(record::show));
        results.onValue(this::show);

        workspace.dialogs().open(sheet);
    }

    public static void open(Workspace workspace, PipelineRef pipeline) {
        new ResultsSheet(workspace, pipeline);
    }

    private void show(List<TargetResults> targets) {
        String chosen = target.getValue() == null ? "" : target.getValue().target();
        target.getItems().setAll(targets);
        target.getSelectionModel()
                .select(Math.max(
                        0, targets.stream().map(TargetResults::target).toList().indexOf(chosen)));
        showTarget();
    }

    private void showTarget() {
        TargetResults shown = target.getValue();
        if (shown == null || shown.place() == null) {
            String title = shown == null ? "This pipeline has no target" : "These records went to " + shown.connector();
            String hint =
                    "Sluice shows what lies in its built-in MongoDB and object store. Other systems it only writes to.";
            place.setText("");
            body.getChildren().setAll(new Placeholder(Feather.EXTERNAL_LINK, title, hint));
            return;
        }
        place.setText(Formats.count(Objects.requireNonNullElse(shown.total(), 0L), "record") + " in " + shown.place());
        table.getColumns()
                .setAll(Columns.fieldsOf(shown.records()).stream()
                        .map(name -> column(name, shown.records()))
                        .toList());
        table.getItems().setAll(shown.records());
        table.getSelectionModel().selectFirst();
        var empty = new Placeholder(
                Feather.INBOX,
                "Nothing has arrived yet",
                "Drop a file on the pipeline or send it an event, and refresh.");
        body.getChildren().setAll(shown.records().isEmpty() ? empty : records);
    }

    private static TableColumn<JsonNode, JsonNode> column(String name, List<JsonNode> records) {
        Function<JsonNode, String> text = row -> Values.truncate(Values.text(row.path(name)), LONGEST_CELL);
        boolean numbers = records.stream()
                .allMatch(row -> !row.hasNonNull(name) || row.get(name).isNumber());
        return numbers ? Columns.number(name, 110, text) : Columns.text(name, 130, text);
    }
}
