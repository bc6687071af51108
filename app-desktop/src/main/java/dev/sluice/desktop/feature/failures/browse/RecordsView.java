package dev.sluice.desktop.feature.failures.browse;

import dev.sluice.desktop.feature.failures.common.FailureLabels;
import dev.sluice.desktop.feature.failures.common.ProgressRow;
import dev.sluice.desktop.feature.failures.common.TableScrolling;
import dev.sluice.desktop.feature.failures.query.ActionScope;
import dev.sluice.desktop.feature.failures.query.FailureActions;
import dev.sluice.desktop.feature.failures.query.FailureQuery;
import dev.sluice.desktop.feature.failures.query.FilterField;
import dev.sluice.desktop.feature.failures.query.QueryViewModel;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Shortcut;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.failure.FailureStatus;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The table of failures, under a bar with the active filters and the actions for all of them. */
public final class RecordsView {
    @FXML
    Label count;

    @FXML
    HBox chips;

    @FXML
    HBox actions;

    @FXML
    ProgressRow search;

    @FXML
    StatePane state;

    @FXML
    TableView<Failure> table;

    /** The row whose details are shown; null if there are no rows. */
    public final ObjectProperty<@Nullable Failure> current = new SimpleObjectProperty<>();

    /** Keeps its value while another query loads, so that the screen is not rearranged for a moment. */
    public final BooleanProperty hasRows = new SimpleBooleanProperty();

    private final Parent root;
    private final RecordsViewModel model;
    private final QueryViewModel queries;
    private final FailureActions failureActions;
    private final RecordsPlaceholders placeholders;
    private final Button repair;
    private final Button replay;
    private final Button archive;
    private final Button restore;
    private List<Object> chipsDrawnFor = List.of();
    private boolean updating;

    public RecordsView(
            RecordsViewModel model,
            QueryViewModel queries,
            FailureActions failureActions,
            RecordsPlaceholders placeholders) {
        this.model = model;
        this.queries = queries;
        this.failureActions = failureActions;
        this.placeholders = placeholders;
        root = Fxml.load(this);
        repair = addButton("Repair…", Feather.TOOL, failureActions::repair);
        replay = addButton("Replay…", Feather.REPEAT, failureActions::replay);
        archive = addButton("Archive…", Feather.ARCHIVE, failureActions::archive);
        restore = addButton("Restore…", Feather.CORNER_UP_LEFT, failureActions::restore);
        addButton("Export…", Feather.DOWNLOAD, failureActions::export);
        fillTable();
        state.watch(model.pages, "the failures");
        search.bind(model.observe(model::searchProgress));
        placeholders.counts.subscribe(this::show);
        placeholders.hasUnreadRows.subscribe(_ -> show());
        model.onChange(this::show);
    }

    public Parent root() {
        return root;
    }

    public List<Shortcut> shortcuts() {
        return List.of(
                Shortcut.of("Shortcut+B", "Build a repair for these failures", () -> press(repair)),
                Shortcut.of("Shortcut+R", "Replay these failures", () -> press(replay)));
    }

    private void fillTable() {
        Columns.fill(
                table,
                List.of(
                        Columns.time("Time", Failure::timestamp),
                        Layouts.styled(Columns.text("Source", 160, FailureLabels::source), "source"),
                        Columns.text("Step", 84, Failure::step),
                        Columns.text("Error", 330, Failure::message),
                        Layouts.styled(Columns.text("Value", 110, row -> Objects.toString(row.value(), "")), "value"),
                        Columns.fixed(Columns.node("Status", 108, row -> FailureLabels.badge(row.status())))));
        table.getColumns().getFirst().getStyleClass().add("first");
        table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        table.getSelectionModel().getSelectedItems().subscribe(this::selectionChanged);
        table.getSelectionModel().selectedIndexProperty().addListener((_, _, _) -> selectionChanged());
        table.setRowFactory(_ -> {
            var row = new TableRow<Failure>();
            row.setOnMouseClicked(click -> {
                if (click.getClickCount() == 2 && !row.isEmpty()) {
                    edit(row.getItem());
                }
            });
            return row;
        });
        TableScrolling.onNearEnd(table, model::loadMore);
    }

    private void show() {
        int selectedBefore = table.getSelectionModel().getSelectedIndex();
        boolean wasEmpty = table.getItems().isEmpty();
        updating = true;
        TableScrolling.update(table, model.rows(), Failure::id);
        if (table.getSelectionModel().isEmpty() && !model.rows().isEmpty()) {
            // When the selected record leaves the table, the next one is selected.
            table.getSelectionModel()
                    .select(Math.clamp(selectedBefore, 0, model.rows().size() - 1));
        }
        if (wasEmpty) {
            table.scrollTo(0);
        }
        updating = false;
        selectionChanged();
        if (model.pages.phase().get() != Loader.Phase.LOADING) {
            hasRows.set(!model.rows().isEmpty());
        }
        LoadedFailures loaded = model.loaded();
        if (loaded != null) {

            showFilter(loaded);
        }
    }

    private void selectionChanged() {
        if (updating) {
            return;
        }
        int selected = table.getSelectionModel().getSelectedItems().size();
        count.setText(selected > 1 ? Formats.count(selected) + " selected" : model.count());
        int row = table.getSelectionModel().getSelectedIndex();
        current.set(
                row < 0 || row >= table.getItems().size()
                        ? null
                        : table.getItems().get(row));
    }

    private void showFilter(LoadedFailures loaded) {
        FailureQuery query = loaded.query();
        boolean open = query.filter().status().includes(FailureStatus.OPEN);
        Layouts.show(repair, open && query.pipeline() != null && failureActions.mayRepair());
        Layouts.show(replay, open && query.pipeline() != null);
        Layouts.show(archive, open && failureActions.mayArchive());
        Layouts.show(restore, query.filter().status().includes(FailureStatus.ARCHIVED) && failureActions.mayArchive());
        actions.setDisable(loaded.rows().isEmpty());
        // Drawing the chips and the placeholder again at each refresh would take the focus from their buttons.
        List<Object> wanted = List.of(
                query,
                loaded.rows().isEmpty(),
                loaded.isComplete(),
                placeholders.counts.getValue(),
                placeholders.hasUnreadRows.getValue());
        if (!wanted.equals(chipsDrawnFor)) {
            chipsDrawnFor = wanted;
            chips.getChildren().clear();
            query.filter()
                    .fields()
                    .forEach((field, value) -> chips.getChildren().add(chip(field, value)));
            table.setPlaceholder(loaded.isComplete() ? placeholders.of(query) : new Region());
        }
    }

    private Node chip(FilterField field, FilterField.FilterValue value) {
        // A link from another screen gives only the id of a run, so the name comes from a row.
        String name = !value.label().isEmpty()
                ? value.label()
                : model.rows().stream()
                        .flatMap(row -> Stream.ofNullable(row.name()))
                        .findFirst()
                        .orElse(FailureLabels.shortId(value.id()));
        Label label = Labels.of(field.label() + ": " + name);
        Labels.withTooltip(label, label.getText());
        String removeText = "Remove the " + field.label().toLowerCase(Locale.ROOT) + " filter";
        var chip =
                new HBox(label, Buttons.icon(Feather.X, removeText, () -> queries.change(now -> now.without(field))));
        chip.getStyleClass().add("filter-chip");
        return chip;
    }

    private Button addButton(String text, Ikon icon, Consumer<ActionScope> action) {
        Button button = Buttons.small(
                text,
                () -> action.accept(
                        model.scopeOf(List.copyOf(table.getSelectionModel().getSelectedItems()))));
        button.setGraphic(new FontIcon(icon));
        actions.getChildren().add(button);
        return button;
    }

    private void edit(Failure row) {
        queries.current()
                .filter(query -> query.pipeline() != null && row.status() == FailureStatus.OPEN)
                .ifPresent(
                        query -> failureActions.edit(query.scope(List.of(row.id()), FailureLabels.source(row), null)));
    }

    private static void press(Button button) {
        if (button.isVisible()) {
            button.fire();
        }
    }
}
