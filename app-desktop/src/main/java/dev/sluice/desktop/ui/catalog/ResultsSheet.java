package dev.sluice.desktop.ui.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.json.JsonArea;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.ResultApi;
import dev.sluice.domain.api.ResultApi.TargetResults;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.record.Values;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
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
    private static final int MOST_COLUMNS = 30;
    private static final int LONGEST_CELL = 200;

    private final Loader<ResultApi.Results> results;
    private final ComboBox<String> target = new ComboBox<>();
    private final Label place = Labels.of("", "muted");
    private final TableView<JsonNode> table = new TableView<>();
    private final JsonArea record = new JsonArea();
    private final SplitPane records = new SplitPane(table, record);
    private final StackPane body = new StackPane();

    private ResultsSheet(Workspace workspace, PipelineRef pipeline) {
        results = workspace.requests().loader();
        target.setAccessibleText("Target");
        table.setAccessibleText("Latest records");
        record.setEditable(false);
        records.setDividerPositions(0.66);
        var states = new StatePane(body);
        states.setPrefHeight(420);
        states.watch(results, "the latest records");
        var sheet = new Sheet(
                "Latest records of " + pipeline.code(),
                new VBox(
                        10,
                        Layouts.row(
                                target,
                                place,
                                Layouts.spacer(),
                                Buttons.icon(Feather.REFRESH_CW, "Refresh the records", results::refresh)),
                        states));
        sheet.setPrefWidth(1040);
        sheet.setCancelText("Close");
        sheet.whenClosed(() -> workspace.requests().release(results));
        target.valueProperty().addListener((_, _, _) -> showTarget());
        table.getSelectionModel()
                .selectedItemProperty()
                .addListener((_, _, chosen) -> Optional.ofNullable(chosen).ifPresent(record::show));
        results.onValue(this::show);
        results.load(() -> workspace.api().call(ResultApi.LATEST, new ResultApi.Latest(pipeline, null)));
        workspace.dialogs().open(sheet);
    }

    public static void open(Workspace workspace, PipelineRef pipeline) {
        new ResultsSheet(workspace, pipeline);
    }

    private void show(ResultApi.Results now) {
        String chosen = target.getValue();
        target.getItems()
                .setAll(now.targets().stream()
                        .sorted(Comparator.comparing(each -> each.records().isEmpty()))
                        .map(TargetResults::target)
                        .toList());
        target.getSelectionModel().select(Math.max(0, target.getItems().indexOf(chosen)));
        showTarget();
    }

    private void showTarget() {
        TargetResults shown = results.value().stream()
                .flatMap(now -> now.targets().stream())
                .filter(each -> each.target().equals(target.getValue()))
                .findFirst()
                .orElse(null);
        if (shown == null || shown.place() == null) {
            place.setText("");
            body.getChildren()
                    .setAll(
                            new Placeholder(
                                    Feather.EXTERNAL_LINK,
                                    shown == null
                                            ? "This pipeline has no target"
                                            : "These records went to " + shown.connector(),
                                    "Sluice shows what lies in its built-in MongoDB and object store. Other systems it only writes to."));
            return;
        }
        place.setText(Formats.count(Objects.requireNonNullElse(shown.total(), 0L), "record") + " in " + shown.place());
        table.getColumns().setAll(columns(shown.records()));
        table.getItems().setAll(shown.records());
        table.getSelectionModel().selectFirst();
        body.getChildren()
                .setAll(
                        shown.records().isEmpty()
                                ? new Placeholder(
                                        Feather.INBOX,
                                        "Nothing has arrived yet",
                                        "Drop a file on the pipeline or send it an event, and refresh.")
                                : records);
    }

    /** Sluice's own fields, which start with an underscore, show in the whole record beside the table. */
    private static List<TableColumn<JsonNode, JsonNode>> columns(List<JsonNode> records) {
        Set<String> names = new LinkedHashSet<>();
        records.forEach(record -> record.fieldNames().forEachRemaining(names::add));
        names.removeAll(Set.of("_id", "_arrived", "_meta"));
        return names.stream()
                .limit(MOST_COLUMNS)
                .map(name -> {
                    Function<JsonNode, String> text =
                            record -> Values.truncate(Values.text(record.path(name)), LONGEST_CELL);
                    boolean numbers = records.stream()
                            .allMatch(record ->
                                    !record.hasNonNull(name) || record.get(name).isNumber());
                    return numbers ? Columns.number(name, 110, text) : Columns.text(name, 130, text);
                })
                .toList();
    }
}
