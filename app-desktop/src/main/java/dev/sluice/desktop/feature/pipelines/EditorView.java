package dev.sluice.desktop.feature.pipelines;

import atlantafx.base.theme.Styles;
import dev.sluice.desktop.feature.pipelines.draft.Draft;
import dev.sluice.desktop.feature.pipelines.draft.DraftValidation;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.feature.pipelines.preview.PreviewViewModel;
import dev.sluice.desktop.feature.pipelines.preview.SampleChooser;
import dev.sluice.desktop.feature.pipelines.versions.ConflictSheet;
import dev.sluice.desktop.feature.pipelines.versions.PublishSheet;
import dev.sluice.desktop.feature.pipelines.versions.VersionsTab;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Shortcut;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.model.spec.Flaw;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Toggle;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** One pipeline's draft: its three tabs, and the bar that undoes, discards and publishes. */
final class EditorView {

    @FXML
    StatePane states;

    @FXML
    ToggleGroup tabs;

    @FXML
    ToggleButton canvasTab;

    @FXML
    ToggleButton jsonTab;

    @FXML
    ToggleButton versionsTab;

    @FXML
    Callout stale;

    @FXML
    Callout storeError;

    @FXML
    StackPane content;

    @FXML
    StackPane status;

    @FXML
    Button format;

    @FXML
    Button undo;

    @FXML
    Button redo;

    @FXML
    Button discard;

    @FXML
    Button publish;

    private final Workspace workspace;
    private final EditorViewModel editor;
    private final Draft draft;
    private final PreviewViewModel previews;
    private final SampleChooser chooser;
    private final CanvasTab canvas;
    private final JsonTab json;
    private final StringProperty note = new SimpleStringProperty("");
    private final Button problems = Buttons.plain("", Tone.DANGER.icon(), this::pointAtProblem);

    EditorView(Workspace workspace, EditorViewModel editor, PreviewViewModel previews) {
        this.workspace = workspace;
        this.editor = editor;
        this.previews = previews;
        draft = editor.draft;
        Fxml.load(this);
        chooser = new SampleChooser(workspace, previews.sample::set);
        canvas = new CanvasTab(workspace, editor, previews, chooser, () -> jsonTab.setSelected(true));
        json = new JsonTab(draft, editor.validation);
        var versions = new VersionsTab(workspace, draft, editor::published, () -> canvasTab.setSelected(true));
        Map<Toggle, Node> views = Map.of(canvasTab, canvas.view(), jsonTab, json, versionsTab, versions.view());
        tabs.selectedToggleProperty().subscribe((before, now) -> {
            if (now == null) {
                before.setSelected(true);
            } else {
                content.getChildren().setAll(views.get(now));
            }
        });
        content.getChildren().setAll(canvas.view());
        Layouts.showWhen(format, jsonTab.selectedProperty());
        problems.getStyleClass().addAll(Styles.FLAT, Styles.DANGER);
        problems.setTooltip(new Tooltip("Go to the next problem"));
        undo.setOnAction(_ -> draft.undo());
        redo.setOnAction(_ -> draft.redo());
        format.setOnAction(_ -> json.format());
        discard.setOnAction(_ -> editor.discard());
        chooser.acceptDrops(states);
        states.watch(editor.saved, "the pipeline");
        states.addEventFilter(KeyEvent.KEY_PRESSED, this::takeHistoryKeys);
        stale.bind(draft.newer().map(this::staleWarning));
        storeError.bind(editor.storeError.map(EditorView::storeWarning));
        List.of(draft.revision(), draft.base(), editor.validation, editor.writing.busy)
                .forEach(source -> source.addListener((_, _, _) -> showState()));
        workspace.rights().subscribe(this::showState);
    }

    Node view() {
        return states;
    }

    /** Resets the view for another pipeline. */
    void reset() {
        note.set("");
        canvas.reset();
        canvasTab.setSelected(true);
    }

    void showSource(String id) {
        canvasTab.setSelected(true);
        canvas.selectOnceOpen(new GraphElement.Source(id));
    }

    List<Shortcut> shortcuts() {
        return List.of(
                Shortcut.of("Shortcut+S", "Publish the draft", this::publish),
                Shortcut.of("Shortcut+Z", "Undo", draft::undo),
                Shortcut.of("Shortcut+Shift+Z", "Redo", draft::redo),
                Shortcut.of("F8", "Go to the next problem", this::pointAtProblem));
    }

    @FXML
    void publish() {
        PipelineDetail base = draft.base().getValue();
        if (base == null || !draft.isChanged() || !editor.mayPublish()) {
            return;
        }
        List<Flaw> flaws = editor.check();
        if (draft.newer().getValue() != null) {
            compare();
        } else if (flaws.isEmpty()) {
            confirm(base);
        } else {
            workspace.notices().warning("Not published: " + flaws.getFirst().message());
            canvas.select(null);
            pointAtProblem();
        }
    }

    private void confirm(PipelineDetail base) {
        Button agree = Buttons.primary("Publish version " + (base.summary().version() + 1), () -> {});
        agree.disableProperty().bind(editor.writing.busy);
        Sheet sheet = new PublishSheet(draft, base, previews, chooser, note, agree, () -> {
                    canvasTab.setSelected(true);
                    canvas.select(null);
                })
                .sheet();
        agree.setOnAction(_ -> editor.publish(note.get(), published -> {
            sheet.close();
            if (published) {
                note.set("");
            } else {
                compare();
            }
        }));
        workspace.dialogs().open(sheet);
    }

    private void pointAtProblem() {
        DraftValidation validation = editor.validation.getValue();
        if (validation == null || validation.flaws().isEmpty()) {
            return;
        }
        if (jsonTab.isSelected() || draft.now().definition() == null) {
            jsonTab.setSelected(true);
            json.nextProblem();
        } else {
            canvasTab.setSelected(true);
            canvas.pointAtProblem(validation);
        }
    }

    /** Sends undo and redo keys to the draft. A text box's own history would know nothing of the other edits. */
    private void takeHistoryKeys(KeyEvent key) {
        if (key.isShortcutDown() && !key.isAltDown() && (key.getCode() == KeyCode.Z || key.getCode() == KeyCode.Y)) {
            key.consume();
            if (key.getCode() == KeyCode.Z && !key.isShiftDown()) {
                draft.undo();
            } else {
                draft.redo();
            }
        }
    }

    private Message staleWarning(@Nullable PipelineDetail newer) {
        int version = Objects.requireNonNull(newer).summary().version();
        String text = "Version " + version + " was published while you were editing. Your draft is kept.";
        return new Message(Tone.WARNING, text, "Compare…", this::compare);
    }

    private static Message storeWarning(@Nullable TaskError why) {
        String text = "The draft cannot be written to the disk, so closing the console would lose it. ";
        return new Message(Tone.WARNING, text + Objects.requireNonNull(why).message());
    }

    private void compare() {
        PipelineDetail base = draft.base().getValue();
        PipelineDetail newer = draft.newer().getValue();
        if (base != null && newer != null) {
            workspace.dialogs().open(ConflictSheet.of(draft, base, newer));
        }
    }

    private void showState() {
        DraftValidation validation = editor.validation.getValue();
        int count = validation == null ? 0 : validation.flaws().size();
        boolean changed = draft.isChanged();
        problems.setText(Formats.count(count, "problem"));
        if (count == 0) {
            String state = editor.mayPublish() ? "Draft, not published" : "Only a trial: an admin publishes changes";
            status.getChildren()
                    .setAll(changed ? Labels.toned(Tone.INFO, state) : Labels.toned(Tone.SUCCESS, "Published"));
        } else if (!status.getChildren().contains(problems)) {
            status.getChildren().setAll(problems);
        }
        describe(undo, "Undo", draft.undoable());
        describe(redo, "Redo", draft.redoable());
        discard.setDisable(!changed);
        Layouts.show(publish, editor.mayPublish());
        publish.setDisable(!changed || editor.writing.busy.get());
    }

    private static void describe(Button button, String verb, Optional<String> what) {
        button.setDisable(what.isEmpty());
        button.getTooltip().setText(what.map(edit -> verb + ": " + edit).orElse(verb));
    }
}
