package dev.sluice.desktop.feature.pipelines;

import dev.sluice.desktop.feature.pipelines.create.Bundles;
import dev.sluice.desktop.feature.pipelines.create.CreatedPipeline;
import dev.sluice.desktop.feature.pipelines.create.Creations;
import dev.sluice.desktop.feature.pipelines.draft.DraftStore;
import dev.sluice.desktop.feature.pipelines.preview.FileSample;
import dev.sluice.desktop.feature.pipelines.preview.PreviewViewModel;
import dev.sluice.desktop.feature.pipelines.preview.SampleSource;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Screen;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Shortcut;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.catalog.ResultsSheet;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.repair.PendingRepairsBanner;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.desktop.ui.tree.TreePane;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.Catalog;
import dev.sluice.domain.api.CatalogApi.PipelineSummary;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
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
    private final Loader<Catalog> catalog;
    private final Loader<Set<String>> drafts;
    private final EditorViewModel editor;
    private final PreviewViewModel trials;
    private final EditorView editorView;
    private final TitleBar titleBar;
    private final PipelineTable table;
    private final Creations creations;
    private final Bundles bundles;
    private final Workspace workspace;
    private final DraftStore store;
    private final Map<PipelineRef, SampleSource> samples = new HashMap<>();
    private @Nullable Place awaitingCatalog;
    private CatalogScope scope = new CatalogScope.All();

    public PipelinesScreen(Workspace workspace) {
        this.workspace = workspace;
        view = (VBox) Fxml.load(this);
        view.getChildren().add(1, new PendingRepairsBanner(workspace).view());
        workspace.rights().showIf(CatalogApi.CREATE_PIPELINE, newPipeline);
        workspace.rights().showIf(CatalogApi.APPLY, actions);
        store = new DraftStore(workspace.folder());
        catalog = workspace.requests().<Catalog>loader().every(Duration.ofSeconds(3));
        editor = new EditorViewModel(workspace, store, catalog::refresh);
        trials = new PreviewViewModel(workspace.requests(), editor.draft(), editor.validation());
        creations = new Creations(workspace, catalog::value, () -> scope, this::created);
        bundles = new Bundles(workspace);
        editorView = new EditorView(workspace, editor, trials);
        titleBar = new TitleBar(workspace, editor, creations, this::showChanged);
        table = new PipelineTable(
                workspace.rights(), pipeline -> go(new CatalogScope.Pipeline(pipeline)), this::create);
        drafts = workspace.requests().<Set<String>>loader().onValue(table::markDrafts);
        tree.setOnChoose(this::choose);
        treeShown.selectedProperty().addListener((_, _, shown) -> showTree(shown));
        states.watch(catalog, "the pipelines", this::welcome);
        catalog.onValue(now -> {
            tree.setEntries(CatalogScope.withAll(CatalogScope.entries(readable(now))));
            showCrumbs();
            showTable();
            if (awaitingCatalog != null) {
                creations.fromSample(awaitingCatalog.files());
                awaitingCatalog = null;
            }
        });
        workspace.rights().subscribe(this::reload);
        enter(scope);
    }

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void show(Place place) {
        if (place.purpose() == Place.Purpose.CREATE_PIPELINE) {
            awaitingCatalog = place;
            reload();
        }
        if (place.pipeline() != null) {
            go(new CatalogScope.Pipeline(place.pipeline()));
            if (place.purpose() == Place.Purpose.SHOW_RECORDS) {
                ResultsSheet.open(workspace, place.pipeline());
            }
        }
    }

    @Override
    public Optional<PipelineRef> pipeline() {
        return editor.pipeline();
    }

    @Override
    public Optional<String> closeWarning() {
        return Optional.ofNullable(editor.storeError().getValue())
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
        creations.fromSample(List.of());
    }

    @FXML
    void importBundle() {
        catalog.value().ifPresent(now -> bundles.importInto(now, this::showChanged));
    }

    @FXML
    void importNodeMap() {
        creations.importNodeMap();
    }

    @FXML
    void export() {
        if (scope instanceof CatalogScope.Project(ProjectRef project)) {
            bundles.export(project, null);
        }
    }

    @FXML
    void goUp() {
        editor.pipeline().ifPresent(pipeline -> go(new CatalogScope.Project(pipeline.project())));
    }

    private void created(CreatedPipeline created) {
        PipelineSummary summary = created.pipeline().summary();
        created.sample().ifPresent(sample -> samples.put(summary.pipeline(), sample));
        created.draft()
                .ifPresentOrElse(
                        definition -> {
                            editor.storeDraft(created.pipeline(), definition);
                            workspace
                                    .notices()
                                    .warning(summary.name()
                                            + " has problems, so it is inactive until you mend and publish its draft.");
                        },
                        () -> published(summary, created.sample()));
        catalog.refresh();
        go(new CatalogScope.Pipeline(summary.pipeline()));
    }

    private void published(PipelineSummary summary, Optional<SampleSource> sample) {
        String news = summary.name() + " is published as version 1.";
        if (sample.orElse(null) instanceof FileSample file) {
            Place upload = Place.upload(summary.pipeline(), List.of(file.path()));
            workspace
                    .notices()
                    .offer(
                            Tone.SUCCESS,
                            news,
                            "Upload this file",
                            () -> workspace.navigator().go(upload));
        } else {
            workspace.notices().success(news);
        }
    }

    private void showChanged(ProjectRef project) {
        catalog.refresh();
        go(new CatalogScope.Project(project));
    }

    /** As a choice in the tree, but the tree need not stay. */
    private void go(CatalogScope wanted) {
        if (!wanted.equals(scope)) {
            treeShown.setSelected(
                    wanted.asPipeline().isEmpty() || view.getLayoutBounds().getWidth() >= ROOM_FOR_BOTH);
            enter(wanted);
        }
    }

    private void choose(CatalogScope wanted) {
        if (!wanted.equals(scope)) {
            enter(wanted);
        }
    }

    private void enter(CatalogScope next) {
        scope.asPipeline()
                .ifPresent(
                        left -> samples.compute(left, (_, _) -> trials.sample().get()));
        scope = next;
        tree.select(next.key());
        PipelineRef pipeline = next.asPipeline().orElse(null);
        editor.open(pipeline);
        editorView.reset();
        trials.sample().set(pipeline == null ? null : samples.get(pipeline));
        showCrumbs();
        crumbs.setDisable(pipeline == null);
        export.setDisable(
                !(next instanceof CatalogScope.Project && workspace.rights().may(CatalogApi.EXPORT, next.key())));
        export.setText(export.isDisable() ? "Export a project (choose one in the tree)" : "Export this project…");
        header.getChildren().setAll(pipeline == null ? actions : titleBar.view());
        detail.getChildren().setAll(pipeline == null ? table.view() : editorView.view());
        showTable();
    }

    private void reload() {
        catalog.update(() -> workspace.api().call(CatalogApi.CATALOG));
    }

    private Catalog readable(Catalog all) {
        return workspace.rights().filter(all, Section.PIPELINES.route());
    }

    private void showCrumbs() {
        CatalogScope above = scope instanceof CatalogScope.Pipeline(PipelineRef open)
                ? new CatalogScope.Project(open.project())
                : scope;
        String names = catalog.value().map(above::names).orElse("");
        crumbs.setText(above.equals(scope) || names.isEmpty() ? names : names + "  ›");
    }

    private void showTable() {
        catalog.value().map(this::readable).map(scope::pipelines).ifPresent(pipelines -> {
            table.show(pipelines);
            drafts.update(() -> pipelines.stream()
                    .map(PipelineSummary::pipelineId)
                    .filter(store::has)
                    .collect(Collectors.toSet()));
        });
    }

    private void showTree(boolean shown) {
        if (shown) {
            split.getItems().addFirst(tree);
            split.setDividerPositions(0);
        } else {
            split.getItems().remove(tree);
        }
    }

    private Optional<Placeholder> welcome(Catalog now) {
        if (!now.organisations().isEmpty()) {
            return Optional.empty();
        }
        var welcome = new Placeholder(
                Feather.GIT_MERGE,
                "Create your first pipeline",
                "A pipeline checks the records in your files and events, and sends them on. Those that fail are kept, for you to fix and send again.",
                Buttons.primary("Create a pipeline", this::create));
        Tone.INFO.applyTo(welcome);
        return Optional.of(welcome);
    }
}
