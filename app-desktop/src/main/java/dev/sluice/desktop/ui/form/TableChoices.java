package dev.sluice.desktop.ui.form;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.table.TableApi;
import dev.sluice.domain.model.name.ProjectRef;
import java.util.List;
import java.util.function.Consumer;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The reference tables that one form offers, and the columns of the chosen one. */
final class TableChoices {

    final ObservableList<String> names = FXCollections.observableArrayList();
    final ObservableList<String> columns = FXCollections.observableArrayList();

    private final StepEditing editing;
    private List<TableApi.Table> tables = List.of();
    private String chosen = "";

    TableChoices(StepEditing editing) {
        this.editing = editing;
    }

    /** Asks for the project's tables, and then gives {@code prompt} the words for an empty input. */
    void load(Consumer<String> prompt) {
        ProjectRef project = editing.project();
        if (project == null) {
            return;
        }
        Workspace workspace = editing.workspace();
        workspace
                .background()
                .run(
                        workspace.request(TableApi.LIST, new CatalogApi.OfProject(project)),
                        found -> {
                            tables = found.tables();
                            names.setAll(
                                    tables.stream().map(TableApi.Table::name).toList());
                            choose(chosen);
                            prompt.accept(tables.isEmpty() ? "The project has no tables yet" : "Choose a table");
                        },
                        _ -> prompt.accept("The tables could not be listed"));
    }

    /** The name may be that of a table that is added later. */
    void choose(String name) {
        chosen = name;
        columns.setAll(tables.stream()
                .filter(table -> table.name().equals(name))
                .flatMap(table -> table.columns().stream())
                .toList());
    }
}
