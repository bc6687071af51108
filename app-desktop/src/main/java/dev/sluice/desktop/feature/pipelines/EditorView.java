package dev.sluice.desktop.feature.pipelines;

import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.CatalogApi.PipelineSummary;
import java.util.List;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** One pipeline: its state and switches above, its definition in the middle, and saving below. */
final class EditorView {
    @FXML
    StatePane states;

    @FXML
    Label name;

    @FXML
    StackPane state;

    @FXML
    Label version;

    @FXML
    Button pause;

    @FXML
    Button activate;

    @FXML
    Callout stale;

    @FXML
    StackPane tab;

    @FXML
    StackPane verdict;

    @FXML
    TextField note;

    @FXML
    Button discard;

    @FXML
    Button save;

    private final Workspace workspace;
    private final PipelineEditor editor;
    private final Draft draft;
    private final JsonTab json;

    EditorView(Workspace workspace, PipelineEditor editor) {
        this.workspace = workspace;
        this.editor = editor;
        draft = editor.draft();
        json = new JsonTab(draft, editor.review());
        Fxml.load(this);
        tab.getChildren().add(json.view());
        states.watch(editor.saved(), "the pipeline");
        editor.saved().onValue(this::show);
        pause.disableProperty().bind(editor.busy());
        activate.disableProperty().bind(editor.busy());
        discard.disableProperty().bind(draft.changed().not());
        note.visibleProperty().bind(draft.changed());
        draft.changed().addListener((_, _, _) -> note.clear());
        draft.newer().subscribe(this::showStale);
        List.of(draft.changed(), draft.base(), draft.newer(), editor.review(), editor.busy())
                .forEach(source -> source.addListener((_, _, _) -> showVerdict()));
        showVerdict();
    }

    Node view() {
        return states;
    }

    @FXML
    void save() {
        PipelineDetail newer = draft.newer().getValue();
        if (newer == null) {
            editor.save(note.getText(), note::clear);
        } else {
            compare(newer);
        }
    }

    @FXML
    void discard() {
        workspace
                .dialogs()
                .confirmLoss(
                        "Discard your edit?",
                        "The pipeline goes back to its saved version.",
                        "Discard edit",
                        draft::discard);
    }

    @FXML
    void format() {
        json.format();
    }

    @FXML
    void showFailures() {
        workspace.navigator().go(Place.of(Section.FAILURES, editor.pipeline().orElse(null)));
    }

    @FXML
    void showFiles() {
        workspace.navigator().go(Place.of(Section.FILES, editor.pipeline().orElse(null)));
    }

    private void show(PipelineDetail saved) {
        PipelineSummary summary = saved.summary();
        name.setText(summary.name());
        state.getChildren().setAll(PipelineState.badge(summary));
        version.setText("Version " + summary.version() + "  ·  saved " + Formats.time(saved.savedAt()) + "  ·  queue "
                + saved.taskQueue() + (saved.note() == null ? "" : "  ·  " + saved.note()));
        pause.setText(summary.paused() ? "Unpause" : "Pause");
        pause.setGraphic(new FontIcon(summary.paused() ? Feather.PLAY : Feather.PAUSE));
        pause.setOnAction(_ -> editor.setPaused(!summary.paused()));
        activate.setText(summary.active() ? "Deactivate" : "Activate");
        activate.setOnAction(_ -> switchOver(summary));
    }

    private void switchOver(PipelineSummary summary) {
        if (summary.active()) {
            workspace
                    .dialogs()
                    .confirmLoss(
                            "Deactivate " + summary.name() + "?",
                            "It will refuse new events, and hold new files until it is activated. To go on accepting events and only hold their delivery, pause it instead.",
                            "Deactivate",
                            () -> editor.setActive(false));
        } else {
            editor.setActive(true);
        }
    }

    private void showStale(@Nullable PipelineDetail newer) {
        if (newer == null) {
            stale.hide();
        } else {
            stale.show(
                    Tone.WARNING,
                    "Version " + newer.summary().version()
                            + " was saved elsewhere while you were editing. Your edit is kept.",
                    Buttons.small("Compare…", () -> compare(newer)));
        }
    }

    private void compare(PipelineDetail newer) {
        workspace.dialogs().open(new ConflictSheet(draft, newer).sheet());
    }

    private void showVerdict() {
        Review review = editor.review().getValue();
        PipelineDetail base = draft.base().getValue();
        int problems = review == null ? 0 : review.problems().size();
        boolean changed = draft.changed().get();
        Label text;
        if (problems > 0) {
            text = Labels.toned(Tone.DANGER, Formats.count(problems, "problem"));
        } else {
            text = changed ? Labels.toned(Tone.INFO, "Unsaved changes") : Labels.toned(Tone.SUCCESS, "Saved");
        }
        verdict.getChildren().setAll(text);
        save.setDisable(!changed || problems > 0 || editor.busy().get());
        save.setText(
                base == null || !changed || draft.newer().getValue() != null
                        ? "Save"
                        : "Save as version " + (base.summary().version() + 1));
    }
}
