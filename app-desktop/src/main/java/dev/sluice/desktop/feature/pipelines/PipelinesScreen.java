package dev.sluice.desktop.feature.pipelines;

import dev.sluice.desktop.feature.pipelines.create.BundlesViewModel;
import dev.sluice.desktop.feature.pipelines.create.DatrisImportForm;
import dev.sluice.desktop.feature.pipelines.create.DatrisImportViewModel;
import dev.sluice.desktop.feature.pipelines.create.NewPipelineForm;
import dev.sluice.desktop.feature.pipelines.create.NewPipelineViewModel;
import dev.sluice.desktop.feature.pipelines.create.NodeMapOrigin;
import dev.sluice.desktop.feature.pipelines.create.PipelineOrigin;
import dev.sluice.desktop.feature.pipelines.table.ReferenceTablesSheet;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Screen;
import dev.sluice.desktop.ui.Shortcut;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.catalog.ResultsSheet;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.PropertyGrid;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.repair.PendingRepairsBanner;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.desktop.ui.tree.TreePane;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SplitPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The tree of pipelines, and beside it the chosen one's editor. */
public final class PipelinesScreen implements Screen {

    /** In a narrower screen the tree makes way for the editor. */
    private static final double ROOM_FOR_BOTH = 1500;

    @FXML
    ToggleButton treeShown;

    @FXML
    Button crumbs;

    @FXML
    StackPane header;

    @FXML
    HBox actions;

    @FXML
    MenuItem export;

    @FXML
    Button tables;

    @FXML
    Button newPipeline;

    @FXML
    StatePane states;

    @FXML
    SplitPane split;

    @FXML
    TreePane<CatalogScope> tree;

    @FXML
    StackPane detail;

    private final VBox view;
    private final Workspace workspace;
    private final PipelinesViewModel model;
    private final EditorView editorView;
    private final TitleBar titleBar;
    private final PipelineTable table;

    /** The sample files for a new pipeline, whose form opens once the catalogue has loaded. */
    private @Nullable List<Path> awaitingCatalog;

    public PipelinesScreen(Workspace workspace) {
        this.workspace = workspace;
        view = (VBox) Fxml.load(this);
        view.getChildren().add(1, PendingRepairsBanner.of(workspace));
        workspace.rights().showIf(CatalogApi.CREATE_PIPELINE, newPipeline);
        workspace.rights().showIf(CatalogApi.APPLY, actions);
        model = new PipelinesViewModel(workspace);
        editorView = new EditorView(workspace, model.editor, model.preview);
        titleBar = new TitleBar(workspace, model.editor, this::openForm, this::showChanged);
        table = new PipelineTable(
                workspace.rights(), pipeline -> go(new CatalogScope.Pipeline(pipeline)), this::create);
        model.drafts.onValue(table::markDrafts);

        tree.setOnChoose(model.scope::set);
        treeShown.selectedProperty().addListener((_, _, shown) -> showTree(shown));
        states.watch(model.catalog, "the pipelines", now -> now.organisations().isEmpty() ? welcome() : null);
        model.catalog.onValue(_ -> {
            tree.setEntries(CatalogScope.withAll(CatalogScope.entries(model.readable())));
            showCatalog();
            if (awaitingCatalog != null) {
                openForm(PipelineOrigin.sample(workspace, awaitingCatalog));
                awaitingCatalog = null;
            }
        });
        model.scope.subscribe(this::enter);
    }

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void show(Place place) {
        if (place.purpose() == Place.Purpose.CREATE_PIPELINE) {
            awaitingCatalog = place.files();
            model.reload();
        }
        if (place.pipeline() != null) {
            go(new CatalogScope.Pipeline(place.pipeline()));
            if (place.source() != null) {
                editorView.showSource(place.source());
            }
            if (place.purpose() == Place.Purpose.SHOW_RECORDS) {
                ResultsSheet.open(workspace, place.pipeline());
            }
        }
    }

    @Override
    public Optional<PipelineRef> pipeline() {
        return model.editor.pipeline();
    }

    @Override
    public Optional<String> closeWarning() {
        return Optional.ofNullable(model.editor.storeError.getValue())
                .map(why -> "A pipeline's draft could not be written to the disk, and would be lost. " + why.message());
    }

    @Override
    public List<Shortcut> shortcuts() {
        List<Shortcut> keys = new ArrayList<>();
        if (newPipeline.isVisible()) {
            keys.add(Shortcut.of("Shortcut+N", "Create a pipeline", this::create));
        }
        keys.add(Shortcut.of("Shortcut+B", "Show or hide the tree", treeShown::fire));
        keys.addAll(editorView.shortcuts());
        return keys;
    }

    @FXML
    void create() {
        openForm(PipelineOrigin.sample(workspace, List.of()));
    }

    @FXML
    void importBundle() {
        model.catalog.value().ifPresent(now -> model.bundles.choose(now, this::confirmImport));
    }

    @FXML
    void importDatris() {
        model.catalog
                .value()
                .ifPresent(now -> DatrisImportViewModel.choose(
                        workspace,
                        now,
                        model.scope.get(),
                        read -> DatrisImportForm.open(workspace.dialogs(), read, this::showChanged)));
    }

    @FXML
    void importNodeMap() {
        NodeMapOrigin.choose(workspace, this::openForm);
    }

    @FXML
    void export() {
        if (model.scope.get() instanceof CatalogScope.Project(ProjectRef project)) {
            model.bundles.export(project, null);
        }
    }

    @FXML
    void showTables() {
        if (model.scope.get() instanceof CatalogScope.Project(ProjectRef project)) {
            ReferenceTablesSheet.open(workspace, project);
        }
    }

    @FXML
    void goUp() {
        pipeline().ifPresent(pipeline -> go(new CatalogScope.Project(pipeline.project())));
    }

    private void openForm(PipelineOrigin origin) {
        model.catalog.value().ifPresent(now -> {
            var form = new NewPipelineForm(
                    new NewPipelineViewModel(workspace, now, model.scope.get()), origin, created -> {
                        model.created(created, origin.sample().orElse(null));
                        go(new CatalogScope.Pipeline(
                                created.pipeline().summary().pipeline()));
                    });
            workspace.dialogs().open(form.sheet());
        });
    }

    private void confirmImport(BundlesViewModel.PendingImport pending) {
        var effects = new PropertyGrid();
        pending.effects().forEach(effects::put);
        Node help = Labels.paragraph(
                "Pipelines go live at once, and keep their earlier versions. What the bundle does not name stays as it is.",
                "muted");
        var form = new Submission(workspace);
        Runnable submit = () -> model.bundles.apply(form, pending, () -> showChanged(pending.project()));
        workspace
                .dialogs()
                .openForm(form, "Import " + pending.file() + "?", "Import", submit, effects, help)
                .setPrefWidth(620);
    }

    private void showChanged(ProjectRef project) {
        model.catalog.refresh();
        go(new CatalogScope.Project(project));
    }

    /** Selects the scope as a click in the tree does, and hides the tree if an editor needs its room. */
    private void go(CatalogScope wanted) {
        if (!wanted.equals(model.scope.get())) {
            treeShown.setSelected(
                    wanted.asPipeline().isEmpty() || view.getLayoutBounds().getWidth() >= ROOM_FOR_BOTH);
            model.scope.set(wanted);
        }
    }

    private void enter(CatalogScope scope) {
        boolean editing = scope.asPipeline().isPresent();
        tree.select(scope.key());
        editorView.reset();
        crumbs.setDisable(!editing);
        Layouts.show(tables, scope instanceof CatalogScope.Project);
        export.setDisable(
                !(scope instanceof CatalogScope.Project && workspace.rights().may(CatalogApi.EXPORT, scope.key())));
        export.setText(export.isDisable() ? "Export a project (choose one in the tree)" : "Export this project…");
        header.getChildren().setAll(editing ? titleBar.view() : actions);
        detail.getChildren().setAll(editing ? editorView.view() : table);
        showCatalog();
    }

    private void showCatalog() {
        crumbs.setText(model.breadcrumbs());
        table.show(model.pipelines());
    }

    private void showTree(boolean shown) {
        if (shown) {
            split.getItems().addFirst(tree);
            split.setDividerPositions(0);
        } else {
            split.getItems().remove(tree);
        }
    }

    private Placeholder welcome() {
        return new Placeholder(
                        Feather.GIT_MERGE,
                        "Create your first pipeline",
                        "A pipeline checks the records in your files and events, and sends them on. Those that fail are kept, for you to fix and send again.",
                        Buttons.primary("Create a pipeline", this::create))
                .withTone(Tone.INFO);
    }
}
