package dev.sluice.desktop.feature.pipelines.examples;

import dev.sluice.desktop.feature.pipelines.draft.Draft;
import dev.sluice.desktop.feature.pipelines.examples.FieldExamplesViewModel.Phase;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.feature.pipelines.graph.InsertionPoint;
import dev.sluice.desktop.feature.pipelines.preview.PreviewViewModel;
import dev.sluice.desktop.feature.pipelines.preview.SampleChooser;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Keys;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.examples.ExampleGrid;
import dev.sluice.desktop.ui.form.KeyField;
import dev.sluice.desktop.ui.form.StepSummary;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The dialog in which a person types what a field should be, and gets the steps that do it for every record. */
public final class FieldExamplesSheet {

    private static final double STEPS_HEIGHT = 62;

    private final FieldExamplesViewModel model;
    private final PreviewViewModel previews;
    private final SampleChooser chooser;
    private final ObservableList<String> fields = FXCollections.observableArrayList();
    private final KeyField field = new KeyField("Field to fill", "", fields, _ -> {});
    private final Label fieldError = Labels.toned(Tone.DANGER, "");
    private final HBox fieldRow;
    private final StackPane middle = new StackPane();
    private final Label steps = Labels.paragraph("");
    private final Label verdict = Labels.of("", "toned");
    private final Button add;
    private final Sheet sheet;
    private List<Object> shown = List.of();

    private FieldExamplesSheet(
            Workspace workspace,
            Draft draft,
            PreviewViewModel previews,
            @Nullable InsertionPoint point,
            Consumer<GraphElement> onAdded) {
        this.previews = previews;
        model = new FieldExamplesViewModel(workspace, draft, previews, point);
        chooser = new SampleChooser(workspace, previews.sample::set);
        Runnable choose = () -> model.choose(field.getEditor().getText());
        field.setPromptText("A new name, or an existing field");
        field.setPrefWidth(280);
        HBox.setHgrow(field, Priority.NEVER);
        Keys.onPressed(field, KeyCode.ENTER, choose);
        fieldRow = Layouts.row(
                Labels.whole("Field", "field-label"), field, Buttons.plain("Type its values", choose), fieldError);
        middle.setMinHeight(0);
        VBox.setVgrow(middle, Priority.ALWAYS);
        ScrollPane learned = Layouts.scrolling(steps);
        learned.setMinHeight(STEPS_HEIGHT);
        learned.setPrefHeight(STEPS_HEIGHT);
        VBox stepsBox = Layouts.field(
                point == null ? "Steps to add at the end of Prepare" : "Steps to add, each as a node", learned);
        stepsBox.visibleProperty().bind(model.observe(() -> model.phase() == Phase.TYPING));
        var content = new VBox(12, fieldRow, middle, stepsBox);
        // Enter ends a value, and must not also add the steps.
        content.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ENTER) {
                key.consume();
            }
        });
        add = Buttons.primary("Add to the draft", () -> onAdded.accept(model.add()));
        sheet = new Sheet("Fill a field from examples", content, add).closingOn(add);
        sheet.setPrefSize(1000, 640);
        sheet.setNote(verdict);
        sheet.setOnCancel(() -> model.cancel(sheet::close));
        sheet.whenClosed(model::close);
    }

    /**
     * The steps go to {@code point}, or with null to the end of {@code prepare}. {@code onAdded} gets the last card that
     * runs them.
     */
    public static void open(
            Workspace workspace,
            Draft draft,
            PreviewViewModel previews,
            @Nullable InsertionPoint point,
            Consumer<GraphElement> onAdded) {
        var view = new FieldExamplesSheet(workspace, draft, previews, point, onAdded);
        workspace.dialogs().open(view.sheet);
        view.model.onChange(view::show);
    }

    private void show() {
        Phase phase = model.phase();
        fieldRow.setDisable(phase != Phase.NO_FIELD && phase != Phase.TYPING);
        fieldError.setText(model.fieldError());
        fieldError.setVisible(!model.fieldError().isEmpty());
        List<Object> state = List.of(phase, model.obstacle(), model.examples());
        if (!state.equals(shown)) {
            shown = state;
            fields.setAll(model.fields());
            middle.getChildren().setAll(content(phase));
            sheet.applyCss();
            if (middle.getChildren().getFirst() instanceof ExampleGrid grid) {
                grid.startTyping();
            } else {
                Layouts.inputs(phase == Phase.NO_FIELD ? fieldRow : middle)
                        .findFirst()
                        .ifPresent(Node::requestFocus);
            }
        }
        steps.setText(
                model.steps().isEmpty()
                        ? "None yet."
                        : IntStream.range(0, model.steps().size())
                                .mapToObj(i -> (i + 1) + ". "
                                        + StepSummary.ofStep(model.steps().get(i)))
                                .collect(Collectors.joining("\n")));
        Message message = model.verdict();
        message.tone().applyTo(verdict);
        verdict.setText(message.text());
        verdict.setGraphic(
                message.text().isEmpty() ? null : new FontIcon(message.tone().icon()));
        add.setDisable(!model.canAdd());
    }

    private Node content(Phase phase) {
        return switch (phase) {
            case NO_SAMPLE ->
                askForSample(
                        Feather.FILE_TEXT,
                        "Choose a sample first",
                        "You type what a field should be in its first rows, and Sluice writes the steps. The sample is not uploaded.");
            case BLOCKED -> askForSample(Feather.SLASH, "There are no rows to show", model.obstacle());
            case LOADING -> Labels.of("Reading the sample…", "muted");
            case NO_FIELD ->
                new Placeholder(
                        Feather.EDIT_3,
                        "Which field?",
                        "Name a new field above, or choose one to change. Then type what it should be in the first rows, and Sluice fills in the rest.");
            case TYPING -> new ExampleGrid(model.examples().orElseThrow(), "Row");
        };
    }

    private Node askForSample(Ikon icon, String title, String hint) {
        return new Placeholder(
                icon,
                title,
                hint,
                Buttons.primary("Choose a file…", chooser::chooseFile),
                Buttons.plain("Paste an event…", chooser::paste),
                Buttons.plain("Use stored failures", previews::useFailures));
    }
}
