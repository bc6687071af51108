package dev.sluice.desktop.feature.pipelines;

import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Screen;
import dev.sluice.desktop.ui.Shortcut;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.tree.Scope;
import dev.sluice.desktop.ui.tree.TreePane;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.Catalog;
import dev.sluice.domain.name.PipelineRef;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/** The tree of pipelines, and beside it the chosen one's editor. */
public final class PipelinesScreen implements Screen {
    @FXML
    HBox crumbs;

    @FXML
    StatePane states;

    @FXML
    TreePane<Scope> tree;

    @FXML
    StackPane detail;

    private final Workspace workspace;
    private final Node view;
    private final Loader<Catalog> catalog;
    private final PipelineEditor editor;
    private final EditorView editorView;
    private final PipelineTable table;
    private Scope scope = new Scope.All();

    public PipelinesScreen(Workspace workspace) {
        this.workspace = workspace;
        view = Fxml.load(this);
        catalog = workspace.requests().<Catalog>loader().every(Duration.ofSeconds(3));
        editor = new PipelineEditor(workspace, catalog::refresh);
        editorView = new EditorView(workspace, editor);
        table = new PipelineTable(pipeline -> choose(new Scope.Pipeline(pipeline)), this::create);
        tree.setOnChoose(this::choose);
        states.watch(catalog, "the pipelines", this::welcome);
        catalog.onValue(now -> {
            tree.setEntries(Scope.withAll(Scope.entries(now)));
            table.show(scope.pipelines(now));
        });
        catalog.load(() -> workspace.api().call(CatalogApi.CATALOG));
        enter(scope);
    }

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void show(Place place) {
        if (place.pipeline() != null) {
            choose(new Scope.Pipeline(place.pipeline()));
        }
    }

    @Override
    public Optional<PipelineRef> pipeline() {
        return editor.pipeline();
    }

    @Override
    public Optional<String> unfinished() {
        return editor.pipeline()
                .filter(_ -> editor.draft().changed().get())
                .map(pipeline -> "Your edit of " + Formats.path(pipeline) + " is not saved, and would be lost.");
    }

    @Override
    public List<Shortcut> shortcuts() {
        return List.of(
                Shortcut.of("Shortcut+N", "Create a pipeline", this::create),
                Shortcut.of("Shortcut+S", "Save the edit as a new version", editorView::save));
    }

    @FXML
    void create() {
        catalog.value()
                .ifPresent(now ->
                        workspace.dialogs().open(new NewPipelineForm(workspace, now, scope, this::created).sheet()));
    }

    private void created(PipelineRef pipeline) {
        catalog.refresh();
        choose(new Scope.Pipeline(pipeline));
    }

    private void choose(Scope wanted) {
        if (wanted.equals(scope)) {
            return;
        }
        unfinished()
                .ifPresentOrElse(
                        loss -> {
                            tree.select(scope.key());
                            workspace
                                    .dialogs()
                                    .confirmLoss("Discard your edit?", loss, "Discard edit", () -> enter(wanted));
                        },
                        () -> enter(wanted));
    }

    private void enter(Scope next) {
        scope = next;
        tree.select(next.key());
        PipelineRef pipeline = next.asPipeline().orElse(null);
        editor.open(pipeline);
        crumbs.getChildren().setAll(Labels.of(next.path(), "muted"));
        if (pipeline != null) {
            crumbs.getChildren().add(Buttons.copy("Copy the pipeline's path", pipeline::toString));
        }
        catalog.value().ifPresent(now -> table.show(next.pipelines(now)));
        detail.getChildren().setAll(pipeline == null ? table.view() : editorView.view());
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
