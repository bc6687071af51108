package dev.sluice.desktop.feature.pipelines;

import dev.sluice.desktop.feature.pipelines.create.BundlesViewModel;
import dev.sluice.desktop.feature.pipelines.create.CopyOrigin;
import dev.sluice.desktop.feature.pipelines.create.PipelineOrigin;
import dev.sluice.desktop.feature.pipelines.table.ReferenceTablesSheet;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.catalog.DeleteSheet;
import dev.sluice.desktop.ui.catalog.ResultsSheet;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.question.RememberedAnswersSheet;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.CatalogApi.PipelineSummary;
import dev.sluice.domain.model.name.ProjectRef;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The open pipeline's name and state, and what can be done to it as a whole. These act at once, and not on the draft. */
final class TitleBar {

    @FXML
    HBox view;

    @FXML
    Label name;

    @FXML
    HBox state;

    @FXML
    Label version;

    @FXML
    Button pause;

    @FXML
    MenuItem activate;

    @FXML
    MenuButton more;

    @FXML
    MenuItem records;

    @FXML
    MenuItem answers;

    @FXML
    MenuItem tables;

    private final Workspace workspace;
    private final EditorViewModel editor;
    private final Consumer<PipelineOrigin> openForm;
    private final Consumer<ProjectRef> onDeleted;

    TitleBar(
            Workspace workspace,
            EditorViewModel editor,
            Consumer<PipelineOrigin> openForm,
            Consumer<ProjectRef> onDeleted) {
        this.workspace = workspace;
        this.editor = editor;
        this.openForm = openForm;
        this.onDeleted = onDeleted;
        Fxml.load(this);
        pause.setOnAction(_ -> summary().ifPresent(editor::togglePaused));
        activate.setOnAction(_ -> summary().ifPresent(editor::toggleActive));
        records.setOnAction(_ -> editor.pipeline().ifPresent(pipeline -> ResultsSheet.open(workspace, pipeline)));
        answers.setOnAction(
                _ -> editor.pipeline().ifPresent(pipeline -> RememberedAnswersSheet.open(workspace, pipeline)));
        tables.setOnAction(
                _ -> editor.pipeline().ifPresent(pipeline -> ReferenceTablesSheet.open(workspace, pipeline.project())));
        pause.disableProperty().bind(editor.writing.busy);
        activate.disableProperty().bind(editor.writing.busy);
        List.of(editor.draft.base(), editor.draft.newer()).forEach(source -> source.subscribe(_ -> show()));
        workspace.rights().subscribe(this::show);
    }

    Node view() {
        return view;
    }

    @FXML
    void showFailures() {
        workspace.navigator().go(Place.of(Section.FAILURES, editor.pipeline().orElse(null)));
    }

    @FXML
    void showFiles() {
        workspace.navigator().go(Place.of(Section.FILES, editor.pipeline().orElse(null)));
    }

    @FXML
    void rename() {
        editor.draft.live().ifPresent(editor::rename);
    }

    @FXML
    void duplicate() {
        editor.draft.live().map(CopyOrigin::new).ifPresent(openForm);
    }

    @FXML
    void export() {
        editor.pipeline()
                .ifPresent(pipeline -> new BundlesViewModel(workspace).export(pipeline.project(), pipeline.code()));
    }

    @FXML
    void delete() {
        summary()
                .ifPresent(now -> DeleteSheet.open(workspace, new CatalogScope.Pipeline(now.pipeline()), () -> {
                    editor.deleteDraft(now.pipelineId());
                    onDeleted.accept(now.pipeline().project());
                }));
    }

    private Optional<PipelineSummary> summary() {
        return editor.draft.live().map(PipelineDetail::summary);
    }

    private void show() {
        PipelineDetail live = editor.draft.live().orElse(null);
        view.setVisible(live != null);
        if (live == null) {
            return;
        }
        PipelineSummary now = live.summary();
        boolean changes = editor.mayPublish();
        Layouts.show(pause, workspace.rights().may(CatalogApi.SET_STATE, now.pipeline()));
        more.getItems()
                .forEach(item -> item.setVisible(
                        changes || List.of(records, answers, tables).contains(item)));
        name.setText(now.name());
        state.getChildren()
                .setAll(
                        Buttons.copy("Copy the pipeline's path", now.pipeline()::toString),
                        PipelineTable.stateBadge(now));
        version.setText("Version " + now.version());
        version.setTooltip(new Tooltip("Published by " + live.author() + " on " + Formats.fullTime(live.savedAt())
                + ". It runs on the task queue " + live.taskQueue() + "."));
        pause.setText(now.paused() ? "Unpause" : "Pause");
        pause.setGraphic(new FontIcon(now.paused() ? Feather.PLAY : Feather.PAUSE));
        activate.setText(now.active() ? "Deactivate…" : "Activate");
    }
}
