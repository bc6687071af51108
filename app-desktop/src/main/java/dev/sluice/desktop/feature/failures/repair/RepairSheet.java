package dev.sluice.desktop.feature.failures.repair;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.failures.common.RateLimitField;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.form.RecordKeys;
import dev.sluice.desktop.ui.form.StepEditing;
import dev.sluice.desktop.ui.form.StepListForm;
import dev.sluice.domain.api.FailureApi.Cause;
import dev.sluice.domain.api.FailureApi.ValueCount;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.step.Steps;
import java.util.Optional;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The repair builder: steps on the left, and on the right what they would do to the selected records. */
public final class RepairSheet {
    private static final int OFFERED_VALUES = 5;
    private static final int OFFERED_KEYS = 200;

    @FXML
    Label description;

    @FXML
    VBox steps;

    @FXML
    VBox suggested;

    @FXML
    VBox commonest;

    @FXML
    FlowPane values;

    @FXML
    Label hint;

    @FXML
    Callout saved;

    @FXML
    Callout caution;

    @FXML
    Callout submitError;

    @FXML
    VBox preview;

    private final ReplayViewModel model;
    private final ObservableList<String> keys = FXCollections.observableArrayList();
    private final StepListForm form;
    private final Sheet sheet;

    public RepairSheet(Workspace workspace, ReplayViewModel model) {
        this.model = model;
        form = new StepListForm(StepEditing.withoutTrial(workspace, keys), this::edited);
        Parent root = Fxml.load(this);
        var rate = new RateLimitField();
        sheet = ReplaySheet.frame(
                model, "Repair and replay", root, saveButton(), ReplaySheet.replayButton(model, rate));
        sheet.setPrefSize(1160, 660);
        sheet.setNote(rate);
        sheet.setOnCancel(() -> model.cancel("Discard this repair?", "Its steps have not been replayed or saved."));
        // Enter in a field must not send thousands of records.
        root.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ENTER) {
                key.consume();
            }
        });
        description.setText(model.scope.description());
        steps.getChildren().add(form);
        var examples = new PreviewExamples(model);
        VBox.setVgrow(examples, Priority.ALWAYS);
        preview.getChildren().addAll(new PreviewSummary(model), examples);
        offerValues();
        saved.bind(model.observe(model::savedMessage));
        submitError.bind(model.observe(model::submitError));
        Layouts.showWhen(hint, model.observe(model::showsStepsHint));
        form.setDisable(true);
        caution.bind(model.observe(model::caution));
        var suggestions = new SuggestionList(model, chosen -> chosen.steps().forEach(form::add));
        suggested.getChildren().add(suggestions);
        model.loadSample(sample -> {
            openForm(sample);
            model.loadSuggestions(
                    found -> {
                        suggestions.show(found);
                        startWithSafeSteps();
                    },
                    suggestions::showNote);
        });
    }

    public Sheet sheet() {
        return sheet;
    }

    private Button saveButton() {
        boolean draft = model.needsApproval();
        Button save = Buttons.plain(
                draft ? "Save as a draft" : "Save to the pipeline",
                () -> model.saveRepair(() -> form.setSteps(Json.array())));
        save.setTooltip(new Tooltip(
                draft
                        ? "An admin can approve these steps, and then new records get them too"
                        : "Adds these steps to the pipeline as a new version, so that new records get them too"));
        save.disableProperty().bind(model.observe(() -> !model.canSave()));
        return save;
    }

    private void openForm(JsonNode sample) {
        keys.setAll(RecordKeys.of(sample).stream()
                .limit(OFFERED_KEYS)
                .map(FieldKey::toString)
                .toList());
        Optional<Cause> cause = Optional.ofNullable(model.scope.cause());
        form.setDefaultKey(cause.map(Cause::field).orElse(""));
        form.setSteps(Json.array());
        form.setDisable(false);
        form.requestFocus();
        model.markUnedited();
    }

    private void startWithSafeSteps() {
        if (!model.hasEdits() && model.savedMessage() == null) {
            form.setSteps(model.safeSteps());
            model.markUnedited();
        }
    }

    private void offerValues() {
        Cause cause = model.scope.cause();
        String field = cause == null ? null : cause.field();
        if (cause != null && field != null) {
            cause.values().stream()
                    .limit(OFFERED_VALUES)
                    .forEach(value -> parseValue(value).ifPresent(parsed -> {
                        Button chip = Buttons.plain(
                                Values.truncate(value.value(), 24), () -> form.add(replacing(field, parsed)));
                        chip.getStyleClass().addAll("value-chip", "mono");
                        chip.setGraphic(Labels.of("×" + Formats.count(value.count()), "times"));
                        chip.setAccessibleText("Add a step that replaces " + value.value());
                        chip.setTooltip(new Tooltip(chip.getAccessibleText()));
                        values.getChildren().add(chip);
                    }));
        }
        commonest.disableProperty().bind(form.disableProperty());
        Layouts.show(commonest, !values.getChildren().isEmpty());
    }

    /** Replaces the value with no value, for the user to change. */
    private static ObjectNode replacing(String field, JsonNode value) {
        ObjectNode step = Json.object().put(Steps.FUNCTION, "replace_value");
        step.putObject(Steps.PARAMETERS)
                .put("key", field)
                .<ObjectNode>set("from", value)
                .putNull("to");
        return step;
    }

    /** Empty for a value that the runtime truncated. */
    private static Optional<JsonNode> parseValue(ValueCount value) {
        try {
            return Optional.of(Json.parse(value.value()));
        } catch (MalformedJsonException truncated) {
            return Optional.empty();
        }
    }

    private void edited() {
        model.setChange(form.read().map(RecordChange::of).orElse(null));
    }
}
