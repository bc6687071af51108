package dev.sluice.desktop.feature.files;

import dev.sluice.desktop.feature.files.plan.UploadPlanSheet;
import dev.sluice.desktop.feature.files.raw.RawBucketView;
import dev.sluice.desktop.feature.files.receipt.ReceiptsView;
import dev.sluice.desktop.feature.files.transfer.UploadQueueView;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Screen;
import dev.sluice.desktop.ui.Shortcut;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.repair.PendingRepairsBanner;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.desktop.ui.tree.TreePane;
import dev.sluice.domain.model.name.PipelineRef;
import java.io.File;
import java.nio.file.Path;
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
    private final FilesViewModel model;
    private @Nullable UploadPlanSheet plan;

    public FilesScreen(Workspace workspace) {
        this.workspace = workspace;
        view = Fxml.load(this);
        model = new FilesViewModel(workspace, () -> view.getScene() != null);
        var receipts = new ReceiptsView(workspace, model.receipts, this::chooseFiles, model::upload);
        var raw = new RawBucketView(workspace, model.raw);
        main.getChildren().addAll(0, List.of(PendingRepairsBanner.of(workspace), new UploadQueueView(model.uploads)));
        tabs.getChildren().add(receipts.filters());
        receipts.filters().visibleProperty().bind(receiptsTab.selectedProperty());
        receiptsTab.setOnAction(_ -> model.showTab(true));
        rawTab.setOnAction(_ -> model.showTab(false));
        tree.setOnChoose(model::select);
        model.catalog.onValue(now -> tree.setEntries(CatalogScope.withAll(CatalogScope.entries(now))));
        model.observe(model::isOnReceiptsTab)
                .subscribe(on -> content.getChildren().setAll(on ? receipts.view() : raw.view()));
        model.observe(model::scope).subscribe(scope -> tree.select(scope.key()));
        model.onChange(() -> {
            path.setText(model.catalog.value().map(model.scope()::names).orElse(""));
            Layouts.show(rawTab, model.mayBrowse());
            receiptsTab.setSelected(model.isOnReceiptsTab());
            rawTab.setSelected(!model.isOnReceiptsTab());
        });
    }

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void show(Place place) {

        if (!place.files().isEmpty()) {
            plan(place.pipeline(), place.files());
        } else if (place.runId() != null || place.pipeline() != null) {
            model.showReceipts(place.pipeline(), place.runId());
        }
    }

    @Override
    public Optional<PipelineRef> pipeline() {
        return model.scope().asPipeline();
    }

    @Override
    public Optional<String> closeWarning() {
        return model.uploads.closeWarning();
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

        if (clipboard.hasFiles()) {
            plan(clipboard.getFiles().stream().map(File::toPath).toList());
        } else {
            model.paste(clipboard.getString());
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
            open = new UploadPlanSheet(workspace, model::upload);
            open.sheet().whenClosed(() -> plan = null);
            workspace.dialogs().open(open.sheet());
            plan = open;
        }
        open.add(pipeline, files);
    }
}
