package dev.sluice.desktop.feature.files.raw;

import atlantafx.base.theme.Styles;
import dev.sluice.desktop.feature.files.raw.RawBucketViewModel.BucketItem;
import dev.sluice.desktop.feature.files.raw.RawBucketViewModel.FolderListing;
import dev.sluice.desktop.feature.files.receipt.RunLabels;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Badge;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Keys;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.UploadApi.RawObject;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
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

    public RawBucketView(Workspace workspace, RawBucketViewModel model) {
        this.workspace = workspace;
        this.model = model;
        view = Fxml.load(this);
        Columns.fill(
                table,
                List.of(
                        Columns.node("Name", 380, RawBucketView::name),
                        Columns.fixed(Columns.node("State", 124, RawBucketView::state)),
                        Columns.text("Pipeline", 130, item -> of(item, RawBucketView::pipelineCode)),
                        Columns.number("Size", 84, item -> of(item, object -> Formats.bytes(object.size()))),
                        Columns.number("Arrived", 116, item -> of(item, object -> Formats.time(object.modifiedAt())))));
        table.setPlaceholder(Labels.of("No unclaimed objects are listed here.", "muted"));
        Columns.onOpen(table, this::open);
        Keys.onPressed(table, KeyCode.BACK_SPACE, model::up);
        table.getSelectionModel().selectedItemProperty().subscribe(_ -> updateButtons());
        copy.getChildren()
                .add(Buttons.copy(
                        "Copy the object's key",
                        () -> selected().map(RawObject::key).orElse("")));
        unclaimedOnly.selectedProperty().subscribe(_ -> model.listing.value().ifPresent(this::fill));
        states.watch(model.listing, "the raw bucket", now -> now.items().isEmpty() ? empty(now) : null);
        model.listing.onValue(this::fill);
    }

    public Node view() {
        return view;
    }

    @FXML
    void showMore() {
        model.showMore();
    }

    @FXML
    void showReceipt() {
        selected().ifPresent(model::showReceipt);
    }

    @FXML
    void send() {
        selected().ifPresent(object -> SendToPipelineSheet.open(workspace, model, object.key()));
    }

    private void fill(FolderListing listing) {
        List<BucketItem> shown = listing.items().stream()
                .filter(item -> !unclaimedOnly.isSelected()
                        || item.object() == null
                        || item.object().unclaimed())
                .toList();
        Lists.update(table, shown, BucketItem::key);
        Layouts.show(more, listing.more());
        crumbs.getChildren().setAll(crumb(listing.bucket(), "", listing));
        String folder = listing.folder();
        int from = 0;
        for (int slash = folder.indexOf('/'); slash >= 0; slash = folder.indexOf('/', from)) {
            Node crumb = crumb(folder.substring(from, slash), folder.substring(0, slash + 1), listing);
            crumbs.getChildren().addAll(Labels.of("›", "muted"), crumb);
            from = slash + 1;
        }
    }

    private Node crumb(String name, String folder, FolderListing listing) {
        Button crumb = Buttons.small(name, () -> model.open(folder));
        crumb.setMinWidth(0);
        crumb.getStyleClass().addAll(Styles.FLAT, folder.equals(listing.folder()) ? "strong" : "link");
        return crumb;
    }

    private void updateButtons() {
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

    private void open(BucketItem item) {
        if (item.object() == null) {
            model.open(item.key());
        } else if (item.object().runId() == null) {
            send();
        } else {
            showReceipt();
        }
    }

    private static Placeholder empty(FolderListing listing) {
        return new Placeholder(
                Feather.FOLDER,
                "Nothing is in this folder",
                "Drop files on this window, or write to s3://" + listing.bucket() + "/" + listing.folder()
                        + " with any S3 client. sluice credentials prints the address andkeys.");
    }

    private static Node name(BucketItem item) {
        Label name = Labels.withTooltip(Labels.name(item.name(), "raw-name"), item.key());
        name.setGraphic(new FontIcon(item.object() == null ? Feather.FOLDER : Feather.FILE));

        return name;
    }

    private static @Nullable Node state(BucketItem item) {
        RawObject object = item.object();
        if (object != null && object.status() != null) {
            return RunLabels.badge(object.status(), object.nothingLeftOpen());
        }
        return object != null && object.unclaimed() ? new Badge(Tone.INFO, Feather.HELP_CIRCLE, "Unclaimed") : null;
    }

    private static String of(BucketItem item, Function<RawObject, String> text) {
        return item.object() == null ? "" : text.apply(item.object());
    }

    private static String pipelineCode(RawObject object) {
        return object.pipeline() == null ? "" : object.pipeline().code();
    }
}
