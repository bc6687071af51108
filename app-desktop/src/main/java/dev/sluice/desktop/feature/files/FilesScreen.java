package dev.sluice.desktop.feature.files;

import dev.sluice.desktop.feature.files.plan.UploadPlanSheet;
import dev.sluice.desktop.feature.files.raw.RawBucketView;
import dev.sluice.desktop.feature.files.receipt.ReceiptsView;
import dev.sluice.desktop.feature.files.receipt.RunTracker;
import dev.sluice.desktop.feature.files.transfer.UploadQueueView;
import dev.sluice.desktop.feature.files.transfer.UploadQueueViewModel;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Screen;
import dev.sluice.desktop.ui.Shortcut;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.desktop.ui.tree.TreePane;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.Catalog;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.upload.Transfer;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.Clipboard;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The tree of pipelines, and beside it the uploads under way above the receipts or the raw bucket. */
public final class FilesScreen implements Screen {
    @FXML
    Label path;

    @FXML
    TreePane<CatalogScope> tree;

    @FXML
    VBox main;

    @FXML
    HBox tabs;

    @FXML
    ToggleButton receiptsTab;

    @FXML
    ToggleButton rawTab;

    @FXML
    StackPane content;

    private final Workspace workspace;
    private final Node view;
    private final Loader<Catalog> catalog;
    private final UploadQueueViewModel transfers;
    private final RunTracker outcomes;
    private final ReceiptsView receipts;
    private final RawBucketView raw;
    private CatalogScope scope = new CatalogScope.All();
    private @Nullable UploadPlanSheet plan;
    private boolean showing;

    public FilesScreen(Workspace workspace) {
        this.workspace = workspace;
        view = Fxml.load(this);
        receipts = new ReceiptsView(workspace, this::chooseFiles);
        raw = new RawBucketView(workspace);
        transfers = new UploadQueueViewModel(workspace, this::started);
        outcomes = new RunTracker(workspace, transfers::isIdle, () -> showing);
        main.getChildren().addFirst(new UploadQueueView(transfers, workspace.dialogs()).view());
        tabs.getChildren().add(receipts.filters());
        receipts.filters().visibleProperty().bind(receiptsTab.selectedProperty());
        receiptsTab.setOnAction(_ -> showTab(true));
        rawTab.setOnAction(_ -> showTab(false));
        tree.setOnChoose(next -> enter(next, receiptsTab.isSelected()));
        catalog = workspace.requests().<Catalog>loader().every(Duration.ofSeconds(5));
        catalog.onValue(now -> {
            tree.setEntries(CatalogScope.withAll(CatalogScope.entries(now)));
            path.setText(scope.names(now));
        });
        catalog.load(() -> workspace.api().call(CatalogApi.CATALOG));
        enter(scope, true);
        workspace.rights().subscribe(() -> enter(scope, receiptsTab.isSelected()));
    }

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void show(Place place) {
        showing = true;
        if (!place.files().isEmpty()) {
            plan(place.pipeline(), place.files());
        } else if (place.runId() != null) {
            receipts.clearFilters();
            enter(
                    place.pipeline() == null ? new CatalogScope.All() : new CatalogScope.Pipeline(place.pipeline()),
                    true);
            receipts.openReceipt(place.runId());
        } else if (place.pipeline() != null) {
            enter(new CatalogScope.Pipeline(place.pipeline()), true);
        }
    }

    @Override
    public void hide() {
        showing = false;
    }

    @Override
    public Optional<PipelineRef> pipeline() {
        return scope.asPipeline();
    }

    @Override
    public Optional<String> closeWarning() {
        return transfers.unsent() == 0
                ? Optional.empty()
                : Optional.of("Closing pauses " + Formats.count(transfers.unsent(), "upload")
                        + " until you next open the console on this runtime. Nothing is lost.");
    }

    @Override
    public List<Shortcut> shortcuts() {
        return List.of(
                Shortcut.of("Shortcut+V", "Upload the files or rows on the clipboard", this::paste),
                Shortcut.of("Shortcut+Shift+O", "Upload a folder", this::chooseFolder));
    }

    @FXML
    void chooseFiles() {
        plan(workspace.choosers().openFiles("Upload files"));
    }

    @FXML
    void chooseFolder() {
        plan(workspace.choosers().openFolder("Upload a folder").stream().toList());
    }

    @FXML
    void paste() {
        Clipboard clipboard = Clipboard.getSystemClipboard();
        String text = clipboard.getString();
        if (clipboard.hasFiles()) {
            plan(clipboard.getFiles().stream().map(File::toPath).toList());
        } else if (text == null || text.isBlank()) {
            workspace.notices().warning("The clipboard is empty. Copy some files, or rows with their header, first.");
        } else {
            var pasted = new PastedTextFiles(workspace.folder().resolve("pasted"));
            workspace
                    .requests()
                    .background()
                    .run(
                            () -> pasted.save(text),
                            file -> workspace
                                    .navigator()
                                    .go(Place.upload(pipeline().orElse(null), List.of(file))),
                            why -> workspace.notices().failure("The text could not be pasted", why));
        }
    }

    private void plan(List<Path> files) {
        if (!files.isEmpty()) {
            plan(pipeline().orElse(null), files);
        }
    }

    private void plan(@Nullable PipelineRef pipeline, List<Path> files) {
        UploadPlanSheet open = plan;
        if (open == null) {
            open = new UploadPlanSheet(workspace, this::upload);
            open.sheet().whenClosed(() -> plan = null);
            workspace.dialogs().open(open.sheet());
            plan = open;
        }
        open.add(pipeline, files);
    }

    private void upload(List<Transfer> planned) {
        transfers.start(planned);
        PipelineRef first = planned.getFirst().pipeline();
        boolean one = planned.stream().allMatch(transfer -> transfer.pipeline().equals(first));
        receipts.clearFilters();
        enter(one ? new CatalogScope.Pipeline(first) : new CatalogScope.Project(first.project()), true);
    }

    private void started(String runId) {
        outcomes.track(runId);
        receipts.refresh();
    }

    private void enter(CatalogScope next, boolean onReceipts) {
        scope = next;
        tree.select(next.key());
        path.setText(catalog.value().map(next::names).orElse(""));
        boolean browses = workspace.rights().may(UploadApi.BROWSE, next.key());
        Layouts.show(rawTab, browses);
        showTab(onReceipts || !browses);
    }

    private void showTab(boolean onReceipts) {
        receiptsTab.setSelected(onReceipts);
        rawTab.setSelected(!onReceipts);
        content.getChildren().setAll(onReceipts ? receipts.view() : raw.view());
        if (onReceipts) {
            raw.suspend();
            receipts.show(scope);
        } else {
            receipts.suspend();
            raw.show(scope);
        }
    }
}
