package dev.sluice.desktop.feature.files.raw;

import atlantafx.base.theme.Styles;
import dev.sluice.desktop.feature.files.raw.RawBucketViewModel.BucketItem;
import dev.sluice.desktop.feature.files.raw.RawBucketViewModel.FolderListing;
import dev.sluice.desktop.feature.files.receipt.RunLabels;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Badge;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.domain.api.UploadApi.RawObject;
import dev.sluice.domain.model.name.PipelineRef;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Browses the raw bucket. An object leads to its receipt, or can be sent to a pipeline. */
public final class RawBucketView {
    @FXML
    HBox crumbs;

    @FXML
    CheckBox unclaimedOnly;

    @FXML
    StatePane states;

    @FXML
    TableView<BucketItem> table;

    @FXML
    Button more;

    @FXML
    Label hint;

    @FXML
    HBox copy;

    @FXML
    Button receipt;

    @FXML
    Button send;

    private final Workspace workspace;
    private final RawBucketViewModel model;
    private final Node view;
    private @Nullable PipelineRef suggested;

    public RawBucketView(Workspace workspace) {
        this.workspace = workspace;
        model = new RawBucketViewModel(workspace);
        view = Fxml.load(this);
        Columns.fill(
                table,
                List.of(
                        Columns.node("Name", 380, RawBucketView::name),
                        Columns.fixed(Columns.node("State", 124, RawBucketView::state)),
                        Columns.text(
                                "Pipeline",
                                130,
                                item -> of(
                                        item,
                                        object -> object.pipeline() == null
                                                ? ""
                                                : object.pipeline().code())),
                        Columns.number("Size", 84, item -> of(item, object -> Formats.bytes(object.size()))),
                        Columns.number("Arrived", 116, item -> of(item, object -> Formats.time(object.modifiedAt())))));
        table.setPlaceholder(Labels.of("No unclaimed objects are listed here.", "muted"));
        table.setRowFactory(_ -> row());
        table.setOnKeyPressed(this::press);
        table.getSelectionModel().selectedItemProperty().addListener((_, _, _) -> offerActions());
        copy.getChildren()
                .add(Buttons.copy(
                        "Copy the object's key",
                        () -> selected().map(RawObject::key).orElse("")));
        unclaimedOnly
                .selectedProperty()
                .addListener((_, _, _) -> model.listing().value().ifPresent(this::fill));
        states.watch(model.listing(), "the raw bucket", this::empty);
        model.listing().onValue(this::fill);
        offerActions();
    }

    public Node view() {
        return view;
    }

    /** Opens the folder to which the scope's uploads go. */
    public void show(CatalogScope scope) {
        suggested = scope.asPipeline().orElse(null);
        String key = suggested == null ? scope.key() : suggested.project().toString();
        model.open(key.isEmpty() ? "" : key + "/");
    }

    /** Stops asking while another tab covers the view. */
    public void suspend() {
        model.listing().clear();
    }

    @FXML
    void showMore() {
        model.showMore();
    }

    @FXML
    void showReceipt() {
        selected().ifPresent(object -> {
            if (object.runId() != null) {
                workspace.navigator().go(Place.receipt(object.pipeline(), object.runId()));
            }
        });
    }

    @FXML
    void send() {
        selected()
                .ifPresent(object ->
                        workspace.dialogs().open(new SendToPipelineSheet(workspace, object.key(), suggested).sheet()));
    }

    private void fill(FolderListing listing) {
        List<BucketItem> shown = listing.items().stream()
                .filter(item -> !unclaimedOnly.isSelected()
                        || item.object() == null
                        || item.object().unclaimed())
                .toList();
        Lists.update(table, shown, BucketItem::key);
        Layouts.show(more, listing.more());
        crumbs.getChildren().setAll(crumb(listing.bucket(), ""));
        String folder = listing.folder();
        for (int from = 0, slash = folder.indexOf('/');
                slash >= 0;
                from = slash + 1, slash = folder.indexOf('/', from)) {
            crumbs.getChildren()
                    .addAll(
                            Labels.of("›", "muted"),
                            crumb(folder.substring(from, slash), folder.substring(0, slash + 1)));
        }
    }

    private Node crumb(String name, String folder) {
        Button crumb = Buttons.small(name, () -> model.open(folder));
        crumb.setMinWidth(0);
        crumb.getStyleClass().addAll(Styles.FLAT, folder.equals(model.folder()) ? "strong" : "link");
        return crumb;
    }

    private void offerActions() {
        Optional<RawObject> object = selected();
        send.setDisable(object.isEmpty());
        copy.setDisable(object.isEmpty());
        receipt.setDisable(object.map(RawObject::runId).isEmpty());
        hint.setText(
                object.filter(RawObject::unclaimed).isPresent()
                        ? "Neither its name nor a metadata file has sent it to a pipeline."
                        : "");
    }

    private Optional<RawObject> selected() {
        return Optional.ofNullable(table.getSelectionModel().getSelectedItem()).map(BucketItem::object);
    }

    private TableRow<BucketItem> row() {
        var row = new TableRow<BucketItem>();
        row.setOnMouseClicked(click -> {
            if (!row.isEmpty() && click.getClickCount() == 2) {
                enter(row.getItem());
            }
        });
        return row;
    }

    private void press(KeyEvent key) {
        BucketItem item = table.getSelectionModel().getSelectedItem();
        if (key.getCode() == KeyCode.ENTER && item != null) {
            enter(item);
        } else if (key.getCode() == KeyCode.BACK_SPACE) {
            model.up();
        }
    }

    private void enter(BucketItem item) {
        if (item.object() == null) {
            model.open(item.key());
        } else if (item.object().runId() == null) {
            send();
        } else {
            showReceipt();
        }
    }

    private Optional<Placeholder> empty(FolderListing listing) {
        if (!listing.items().isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new Placeholder(
                Feather.FOLDER,
                "Nothing is in this folder",
                "Drop files on this window, or write to s3://" + listing.bucket() + "/" + listing.folder()
                        + " with any S3 client. sluice credentials prints the address and keys."));
    }

    private static Node name(BucketItem item) {
        Label name = Labels.of(item.name(), "raw-name");
        name.setGraphic(new FontIcon(item.object() == null ? Feather.FOLDER : Feather.FILE));
        name.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        name.setTooltip(new Tooltip(item.key()));
        return name;
    }

    private static @Nullable Node state(BucketItem item) {
        RawObject object = item.object();
        if (object != null && object.status() != null) {
            return RunLabels.badge(object.status());
        }
        return object != null && object.unclaimed() ? new Badge(Tone.INFO, Feather.HELP_CIRCLE, "Unclaimed") : null;
    }

    private static String of(BucketItem item, Function<RawObject, String> text) {
        return item.object() == null ? "" : text.apply(item.object());
    }
}
