package dev.sluice.desktop.feature.files.receipt;

import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.ListCells;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.SearchField;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Receipts;
import dev.sluice.domain.api.RunApi.Status;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The receipts, newest first, and beside them the open one. Until the person picks one, the newest is open. */
public final class ReceiptsView {
    private static final String ANY_STATUS = "Any status";

    @FXML
    HBox filters;

    @FXML
    SearchField search;

    @FXML
    ComboBox<String> status;

    @FXML
    StatePane states;

    @FXML
    SplitPane split;

    @FXML
    ListView<Receipt> list;

    @FXML
    HBox more;

    private final ReceiptsViewModel model;
    private final Node view;
    private boolean picked;
    private boolean updating;

    public ReceiptsView(Workspace workspace, Runnable chooseFiles) {
        model = new ReceiptsViewModel(workspace);
        view = Fxml.load(this);
        split.getItems().add(new ReceiptView(workspace, model).view());
        status.getItems().add(ANY_STATUS);
        Stream.of(Status.values()).map(RunLabels::title).forEach(status.getItems()::add);
        status.setValue(ANY_STATUS);
        List.of(search.query(), status.valueProperty())
                .forEach(input ->
                        input.addListener((_, _, _) -> show(model.filter().scope())));
        list.setCellFactory(_ -> ListCells.of(this::line));
        list.getSelectionModel().selectedItemProperty().addListener((_, _, receipt) -> {
            if (!updating && receipt != null) {
                openReceipt(receipt.runId());
            }
        });
        states.watch(
                model.receipts(),
                "the receipts",
                page -> page.runs().isEmpty() ? Optional.of(empty(chooseFiles)) : Optional.empty());
        model.receipts().onValue(this::fill);
    }

    public Node view() {
        return view;
    }

    /** The search and the status, for the bar above the view. */
    public Node filters() {
        return filters;
    }

    public void show(CatalogScope scope) {
        picked = false;
        Status chosen = Stream.of(Status.values())
                .filter(each -> RunLabels.title(each).equals(status.getValue()))
                .findFirst()
                .orElse(null);
        model.filter(new ReceiptsViewModel.ReceiptFilter(scope, search.query().get(), chosen));
    }

    /** Opens this receipt, also if it is older than those that are listed. */
    public void openReceipt(String runId) {
        picked = true;
        model.open(runId);
        model.receipts().value().ifPresent(this::fill);
    }

    public void clearFilters() {
        search.search("");
        status.setValue(ANY_STATUS);
    }

    public void refresh() {
        model.refresh();
    }

    /** Stops asking while another tab covers the view. */
    public void suspend() {
        model.open(null);
        model.receipts().clear();
    }

    @FXML
    void showMore() {
        model.showMore();
    }

    private void fill(Receipts page) {
        updating = true;
        Lists.update(list, page.runs(), Receipt::runId);
        if (!picked) {
            model.open(page.runs().isEmpty() ? null : page.runs().getFirst().runId());
        }
        int row = page.runs().stream()
                .map(Receipt::runId)
                .toList()
                .indexOf(model.openId().orElse(""));
        if (row != list.getSelectionModel().getSelectedIndex()) {
            list.getSelectionModel().clearAndSelect(row);
        }
        updating = false;
        Layouts.show(more, page.next() != null);
    }

    private Node line(Receipt receipt) {
        Label name = Labels.of(RunLabels.name(receipt), "strong");
        name.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        Label time = Labels.of(Formats.time(receipt.createdAt()), "small-print");
        time.setMinWidth(Region.USE_PREF_SIZE);
        var line = new VBox(
                5,
                Layouts.row(name, Layouts.spacer(), time),
                Layouts.row(RunLabels.badge(receipt.status()), Labels.of(RunLabels.outcome(receipt), "small-print")));
        line.setAlignment(Pos.CENTER_LEFT);
        return line;
    }

    private Placeholder empty(Runnable chooseFiles) {
        if (model.filter().narrows()) {
            return new Placeholder(
                    Feather.SEARCH,
                    "No receipt matches",
                    "The search looks in file names and publisher tokens.",
                    Buttons.plain("Clear the filters", this::clearFilters));
        }
        var welcome = new Placeholder(
                Feather.UPLOAD_CLOUD,
                "Drop files or folders anywhere in this window",
                "CSV, TSV, JSON, XML, Excel and archives of them. You see a plan before anything goes up, and each file gets a receipt here.",
                Buttons.plain("Choose files to upload…", chooseFiles));
        Tone.INFO.applyTo(welcome);
        welcome.getStyleClass().add("drop-zone");
        return welcome;
    }
}
