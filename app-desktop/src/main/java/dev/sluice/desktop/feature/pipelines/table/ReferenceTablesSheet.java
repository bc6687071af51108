package dev.sluice.desktop.feature.pipelines.table;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.feature.pipelines.table.ReferenceTablesViewModel.Upload;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.domain.api.table.TableApi;
import dev.sluice.domain.api.table.TableApi.Table;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.record.Values;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Lists a project's reference tables above the rows of the chosen one. */
public final class ReferenceTablesSheet {
    private static final int LONGEST_CELL = 200;

    private final Workspace workspace;
    private final ReferenceTablesViewModel model;
    private final TableView<JsonNode> rows = new TableView<>();
    private final TableView<Table> list = Columns.table(
            "Tables",
            List.of(
                    Columns.text("Table", 150, Table::name),
                    Columns.number("Rows", 80, table -> String.format(Locale.ROOT, "%,d", table.rows())),
                    Columns.number("Version", 80, table -> Integer.toString(table.version())),
                    Columns.time("Saved", Table::savedAt),
                    Columns.text("By", 110, Table::author),
                    Columns.text(
                            "Used by",
                            200,
                            table -> table.usedBy().isEmpty() ? "No pipeline" : String.join(", ", table.usedBy()))));

    private ReferenceTablesSheet(Workspace workspace, ProjectRef project) {
        this.workspace = workspace;
        model = new ReferenceTablesViewModel(workspace, project);
        rows.setAccessibleText("Rows of the table");
        list.setMinHeight(150);
        list.setPrefHeight(150);
        var rowStates = new StatePane(rows);
        rowStates.watch(model.content, "the rows");
        VBox.setVgrow(rowStates, Priority.ALWAYS);

        Label caption = Labels.of("", "muted");
        Button replace = Buttons.small("Replace…", () -> chosen().ifPresent(this::replace));
        Button remove = Buttons.small("Remove…", () -> chosen().ifPresent(model::remove));
        Button add = Buttons.primary("Add a table…", this::add);
        List.of(replace, remove, add).forEach(button -> Layouts.show(button, model.mayChange()));
        var states =
                new StatePane(new VBox(10, list, Layouts.row(caption, Layouts.spacer(), replace, remove), rowStates));
        states.setPrefHeight(440);
        states.watch(model.tables, "the tables", tables -> tables.isEmpty() ? empty() : null);

        model.tables.onValue(this::showTables);
        model.content.onValue(this::showRows);
        list.getSelectionModel()
                .selectedItemProperty()
                .addListener((_, _, table) -> Optional.ofNullable(table).ifPresent(model.chosen::set));
        model.chosen.addListener((_, _, _) -> chosen().ifPresent(table -> {
            remove.setDisable(!table.usedBy().isEmpty());
            caption.setText("Rows of " + table.name()
                    + (table.usedBy().isEmpty() ? "" : ". It cannot be removed while a pipeline uses it."));
        }));

        var sheet = new Sheet("Reference tables of " + project, states, add);
        sheet.setCancelText("Close");
        sheet.setPrefWidth(900);
        sheet.whenClosed(model::release);
        workspace.dialogs().open(sheet);
    }

    public static void open(Workspace workspace, ProjectRef project) {
        new ReferenceTablesSheet(workspace, project);
    }

    private Optional<Table> chosen() {
        return Optional.ofNullable(model.chosen.get());
    }

    private void showTables(List<Table> tables) {
        Optional<Table> chosen = chosen();
        if (!list.getItems().equals(tables)) {
            list.getItems().setAll(tables);
        }
        chosen.ifPresent(list.getSelectionModel()::select);
    }

    private void showRows(TableApi.Content shown) {
        List<String> names = shown.table().columns();
        rows.getColumns()
                .setAll(IntStream.range(0, names.size())
                        .mapToObj(i -> Columns.<JsonNode>text(
                                names.get(i)
                                        + (names.get(i).equals(shown.table().key()) ? " (key)" : ""),
                                170,
                                row -> Values.truncate(Values.plainText(row.path(i)), LONGEST_CELL)))
                        .toList());
        rows.getItems().setAll(shown.content().path("rows").valueStream().toList());
    }

    private void add() {
        workspace.choosers().openFile("Add a table").ifPresent(file -> {
            var name = new TextField(
                    String.valueOf(file.getFileName()).replaceFirst("\\..*", "").replaceAll("[^A-Za-z0-9_-]+", "_"));
            var key = new TextField();
            var form = new Submission(workspace);
            workspace
                    .dialogs()
                    .openForm(
                            form,
                            "Add " + file.getFileName() + " as a table",
                            "Add the table",
                            () -> model.add(form, upload(file, name.getText().strip(), key)),
                            Layouts.field("Name", name, "Steps know the table by this name."),
                            keyField(key));
        });
    }

    private void replace(Table table) {
        workspace.choosers().openFile("Replace " + table.name()).ifPresent(file -> {
            var key = new TextField(table.key());
            var form = new Submission(workspace);
            workspace
                    .dialogs()
                    .openForm(
                            form,
                            "Replace " + table.name() + " with " + file.getFileName() + "?",
                            "Replace the rows",
                            () -> model.put(form, upload(file, table.name(), key)),
                            Labels.paragraph("Its " + Formats.count(table.rows(), "row") + " are kept as version "
                                    + table.version() + ". New runs, events and replays use the new rows at once."),
                            keyField(key));
        });
    }

    private static Upload upload(Path file, String name, TextField key) {
        return new Upload(
                file, name, key.getText().isBlank() ? null : key.getText().strip(), FileOptions.DETECT);
    }

    private static Node keyField(TextField key) {
        key.setPromptText("The first column");
        return Layouts.field("Key column", key, "The column in which a record's value is looked for.");
    }

    private static Placeholder empty() {
        return new Placeholder(
                Feather.BOOK_OPEN,
                "This project has no tables",
                "Add a file with a column of keys, such as country codes. The step “Look up in a table” then fills a field from it.");
    }
}
