package dev.sluice.desktop.feature.failures.repair;

import atlantafx.base.theme.Styles;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.sluice.desktop.feature.failures.common.RateLimitField;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tabs;
import dev.sluice.desktop.ui.examples.ExampleGrid;
import dev.sluice.desktop.ui.form.StepEditing;
import dev.sluice.desktop.ui.form.StepListForm;
import dev.sluice.desktop.ui.form.StepSummary;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.repair.learn.CellLearner.Rule;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Mends many records at once: suggestions to tick on the left, and on the right the rows to correct. */
public final class RepairSheet {
    @FXML
    Label description;

    @FXML
    StatePane suggested;

    @FXML
    VBox learnedBox;

    @FXML
    VBox learned;

    @FXML
    Button editSteps;

    @FXML
    HBox head;

    @FXML
    Tabs tabs;

    @FXML
    StackPane pages;

    @FXML
    StatePane rows;

    @FXML
    ScrollPane stepsPage;

    @FXML
    VBox steps;

    @FXML
    HBox foot;

    @FXML
    Label sampleNote;

    @FXML
    Callout message;

    private final RepairViewModel model;
    private final ObservableList<String> keys = FXCollections.observableArrayList();
    private final StepListForm form;
    private final ToggleButton stepsTab;
    private final Sheet sheet;
    /** The model's steps when the form last agreed with them, and how the form wrote them then. */
    private @Nullable ArrayNode shownSteps;

    private Optional<ArrayNode> written = Optional.empty();
    private boolean filling;

    public RepairSheet(Workspace workspace, RepairViewModel model) {
        this.model = model;
        PipelineRef pipeline = model.replay.scope.pipeline();
        form = new StepListForm(
                StepEditing.withoutTrial(workspace, pipeline == null ? null : pipeline.project(), keys), this::edited);
        Parent root = Fxml.load(this);
        var rate = new RateLimitField();
        sheet = new Sheet("Repair and replay", root, replayButton(rate), mainButton(rate));
        sheet.setPrefSize(1500, 900);
        sheet.setNote(rate);
        sheet.setOnCancel(model::cancel);
        model.replay.onFinished(sheet::close);
        sheet.whenClosed(model.replay::close);
        sheet.whenClosed(model::close);
        // Enter in a cell or a field must not send thousands of records.
        root.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ENTER) {
                key.consume();
            }
        });

        description.setText(model.replay.scope.description());
        suggested.setContent(Layouts.scrolling(new SuggestionList(model)));
        suggested.watch(model.suggestions, "the suggestions");
        model.observe(model.examples::rules).subscribe(this::showLearned);

        rows.setContent(new ExampleGrid(model.examples, "Line"));
        rows.watch(model.rows, "the rows", sample -> sample.rows().isEmpty() ? noRows() : null);
        steps.getChildren().add(form);
        var outcomes = new PreviewExamples(model.replay);
        pages.getChildren().add(outcomes);
        tabs.add("Rows", rows);
        stepsTab = tabs.add("Steps", stepsPage);
        tabs.add("Outcomes", outcomes);
        editSteps.setOnAction(_ -> stepsTab.setSelected(true));
        stepsTab.selectedProperty().subscribe(_ -> fillForm());
        model.onChange(this::fillForm);

        head.getChildren().add(PreviewSummary.counts(model.replay));
        VBox progress = PreviewSummary.progress(model.replay);
        HBox.setHgrow(progress, Priority.ALWAYS);
        foot.getChildren().addFirst(progress);
        sampleNote.textProperty().bind(model.observe(model::sampleNote));
        message.bind(model.observe(model::message));
    }

    public Sheet sheet() {
        return sheet;
    }

    private Button replayButton(RateLimitField rate) {
        Button replay = Buttons.plain("", () -> model.replay.start(rate.value()));
        replay.setTooltip(new Tooltip("Sends these records with the repair, and leaves the pipeline as it is"));
        replay.textProperty().bind(model.observe(model.replay::buttonText));
        replay.disableProperty().bind(model.observe(() -> !model.canReplayAlone()));
        return replay;
    }

    private Button mainButton(RateLimitField rate) {
        Button main = Buttons.plain("", () -> model.doMain(rate.value()));
        main.setMinWidth(200);
        main.textProperty().bind(model.observe(model::mainText));
        main.disableProperty().bind(model.observe(() -> !model.canDoMain()));
        // The accent also makes it the button that Enter presses.
        model.observe(model.replay::isDoubtful).subscribe(doubtful -> {
            main.getStyleClass().remove(Styles.ACCENT);
            if (!doubtful) {
                main.getStyleClass().add(Styles.ACCENT);
            }
        });
        return main;
    }

    private void showLearned(List<Rule> rules) {
        Layouts.show(learnedBox, !rules.isEmpty());
        // Columns that are made from each other, as in a swap, share their steps.
        Set<ArrayNode> shown = new HashSet<>();
        learned.getChildren()
                .setAll(rules.stream()
                        .filter(rule -> shown.add(rule.steps()))
                        .map(rule -> new VBox(
                                2,
                                Labels.paragraph(StepSummary.of(rule.steps())),
                                Labels.paragraph(
                                        "Only where " + rule.wrongField() + " is like the wrong values.",
                                        "small-print")))
                        .toList());
    }

    /** A long repair has hundreds of cards, so the form follows the steps only while it is shown. */
    private void fillForm() {
        if (stepsTab.isSelected() && !filling && !model.steps().equals(shownSteps)) {
            filling = true;
            keys.setAll(
                    model.examples.columns().stream().map(FieldKey::toString).toList());
            var cause = model.replay.scope.cause();
            form.setDefaultKey(cause == null ? "" : Objects.toString(cause.field(), ""));
            shownSteps = model.steps();
            form.setSteps(shownSteps);
            written = form.read();
            filling = false;
        }
    }

    private void edited() {
        if (!filling && !form.read().equals(written)) {
            filling = true;
            written = form.read();
            model.edit(written.orElse(null));
            shownSteps = model.steps();
            filling = false;
        }
    }

    private static Placeholder noRows() {
        return new Placeholder(
                Feather.GRID,
                "No rows to show",
                "A row that could not be read has no cells. Close this, and correct its text with Edit and replay.");
    }
}
