package dev.sluice.desktop.feature.files.receipt;

import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Inputs;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.ListCells;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.SearchField;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Receipts;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.upload.Transfer;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The receipts, newest first, and beside them the open one. */
public final class ReceiptsView {

    @FXML
    HBox filters;

    @FXML
    SearchField search;

    @FXML
    ComboBox<Optional<Status>> status;

    @FXML
    StatePane states;

    @FXML
    SplitPane split;

    @FXML
    ListView<Receipt> list;

    @FXML
    HBox more;

    private final ReceiptsViewModel model;
    private boolean updating;

    public ReceiptsView(
            Workspace workspace, ReceiptsViewModel model, Runnable chooseFiles, Consumer<List<Transfer>> upload) {
        this.model = model;
        Fxml.load(this);
        split.getItems().add(new ReceiptView(workspace, model, upload).states);
        status.getItems().add(Optional.empty());
        Stream.of(Status.values()).map(Optional::of).forEach(status.getItems()::add);
        status.setConverter(Inputs.converter(one -> one.map(Formats::title).orElse("Any status")));
        status.valueProperty().bindBidirectional(model.status);
        search.query().subscribe(model.search::set);
        model.search.subscribe(text -> {
            if (!text.equals(search.query().get())) {
                search.search(text);
            }
        });
        list.setCellFactory(_ -> ListCells.of(this::line));
        list.getSelectionModel().selectedItemProperty().addListener((_, _, receipt) -> {
            if (!updating && receipt != null) {
                model.openReceipt(receipt.runId());
            }
        });
        states.watch(model.receipts, "the receipts", page -> page.runs().isEmpty() ? empty(chooseFiles) : null);
        model.onChange(() -> model.receipts.value().ifPresent(this::fill));
    }

    public Node view() {
        return states;
    }

    /** The search and the status, for the bar above the view. */
    public Node filters() {
        return filters;
    }

    @FXML
    void showMore() {
        model.showMore();
    }

    private void fill(Receipts page) {
        updating = true;
        Lists.update(list, page.runs(), Receipt::runId);
        int row = page.runs().stream().map(model::isOpen).toList().indexOf(true);
        if (row != list.getSelectionModel().getSelectedIndex()) {
            list.getSelectionModel().clearAndSelect(row);
        }
        updating = false;
        Layouts.show(more, page.next() != null);
    }

    private Node line(Receipt receipt) {
        Label name = Labels.name(RunLabels.name(receipt), "strong");
        Label time = Labels.whole(Formats.time(receipt.createdAt()), "small-print");
        return Layouts.lines(
                5,
                Layouts.row(name, Layouts.spacer(), time),
                Layouts.row(RunLabels.badge(receipt), Labels.of(RunLabels.outcome(receipt), "small-print")));
    }

    private Placeholder empty(Runnable chooseFiles) {
        if (model.isFiltered()) {
            return new Placeholder(
                    Feather.SEARCH,
                    "No receipt matches",
                    "The search looks in file names and publisher tokens.",
                    Buttons.plain("Clear the filters", model::clearFilters));
        }
        var welcome = new Placeholder(
                Feather.UPLOAD_CLOUD,
                "Drop files or folders anywhere in this window",
                "CSV, Excel, OpenDocument, JSON, XML, Parquet and archives of them. You see a plan before anything goes up, and each file gets a receipt here.",
                Buttons.plain("Choose files to upload…", chooseFiles));
        return Layouts.styled(welcome.withTone(Tone.INFO), "drop-zone");
    }
}
