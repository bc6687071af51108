package dev.sluice.desktop.feature.pipelines;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.pipelines.create.Bundles;
import dev.sluice.desktop.feature.pipelines.create.Creations;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.TextPrompt;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.catalog.DeleteSheet;
import dev.sluice.desktop.ui.catalog.ResultsSheet;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Layouts;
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

    private final Workspace workspace;
    private final EditorViewModel editor;
    private final Creations creations;
    private final Consumer<ProjectRef> onDeleted;

    TitleBar(Workspace workspace, EditorViewModel editor, Creations creations, Consumer<ProjectRef> onDeleted) {
        this.workspace = workspace;
        this.editor = editor;
        this.creations = creations;
        this.onDeleted = onDeleted;
        Fxml.load(this);
        pause.disableProperty().bind(editor.busy());
        activate.disableProperty().bind(editor.busy());
        List.of(editor.draft().base(), editor.draft().newer()).forEach(source -> source.subscribe(_ -> show()));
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
    void showRecords() {
        editor.pipeline().ifPresent(pipeline -> ResultsSheet.open(workspace, pipeline));
    }

    @FXML
    void pause() {
        summary().ifPresent(now -> editor.setPaused(!now.paused()));
    }

    @FXML
    void activate() {
        summary().ifPresent(now -> {
            if (now.active()) {
                workspace
                        .dialogs()
                        .confirmLoss(
                                "Deactivate " + now.name() + "?",
                                "It will refuse new events, and hold new files until it is activated. To go on accepting events and only hold their delivery, pause it instead.",
                                "Deactivate",
                                () -> editor.setActive(false));
            } else {
                editor.setActive(true);
            }
        });
    }

    @FXML
    void rename() {
        editor.draft().live().ifPresent(live -> {
            PipelineSummary now = live.summary();
            var prompt = new TextPrompt(
                    "Rename " + now.name(),
                    "Name",
                    now.name(),
                    "Its code stays " + now.pipeline().code() + ", so files and events keep arriving.",
                    "Rename");
            workspace.ask(
                    prompt,
                    wanted -> {
                        ObjectNode definition = live.definition().deepCopy();
                        definition.put(
                                "pipelineName",
                                wanted.isEmpty() ? now.pipeline().code() : wanted);
                        return workspace.request(
                                CatalogApi.SAVE_PIPELINE,
                                new CatalogApi.NewVersion(now.pipeline(), now.version(), definition, "Renamed"));
                    },
                    editor::published);
        });
    }

    @FXML
    void duplicate() {
        editor.draft().live().ifPresent(creations::duplicate);
    }

    @FXML
    void export() {
        editor.pipeline().ifPresent(pipeline -> new Bundles(workspace).export(pipeline.project(), pipeline.code()));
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
        return editor.draft().live().map(PipelineDetail::summary);
    }

    private void show() {
        PipelineDetail live = editor.draft().live().orElse(null);
        view.setVisible(live != null);
        if (live == null) {
            return;
        }
        PipelineSummary now = live.summary();
        boolean changes = workspace.rights().may(CatalogApi.SAVE_PIPELINE, now.pipeline());
        Layouts.show(pause, workspace.rights().may(CatalogApi.SET_STATE, now.pipeline()));
        more.getItems().forEach(item -> item.setVisible(changes || item.equals(records)));
        name.setText(now.name());
        state.getChildren()
                .setAll(
                        Buttons.copy("Copy the pipeline's path", now.pipeline()::toString),
                        PipelineStateBadge.badge(now));
        version.setText("Version " + now.version());
        version.setTooltip(new Tooltip("Published by " + live.author() + " on " + Formats.fullTime(live.savedAt())
                + ". It runs on the task queue " + live.taskQueue() + "."));
        pause.setText(now.paused() ? "Unpause" : "Pause");
        pause.setGraphic(new FontIcon(now.paused() ? Feather.PLAY : Feather.PAUSE));
        activate.setText(now.active() ? "Deactivate…" : "Activate");
    }
}
