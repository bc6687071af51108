package dev.sluice.desktop.feature.failures.repair;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.sluice.desktop.feature.failures.common.FailureStyles;
import dev.sluice.desktop.feature.failures.common.RateLimitField;
import dev.sluice.desktop.feature.failures.query.ActionScope;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.form.RecordKeys;
import dev.sluice.desktop.ui.form.StepListForm;
import dev.sluice.desktop.ui.form.StepSummary;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.domain.api.FailureApi.Cause;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ReplayApi.Job;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Values;
import java.util.Optional;
import java.util.function.Consumer;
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

/** The repair builder: steps on the left, and on the right what they would do to every record of the selection. */
public final class RepairSheet {
    private static final int OFFERED_VALUES = 5;
    private static final int OFFERED_KEYS = 200;

    @FXML
    Label about;

    @FXML
    VBox steps;

    @FXML
    VBox commonest;

    @FXML
    FlowPane values;

    @FXML
    Label hint;

    @FXML
    Callout news;

    @FXML
    Callout refusal;

    @FXML
    VBox preview;

    private final Workspace workspace;
    private final ActionScope subject;
    private final ReplayViewModel model;
    private final ObservableList<String> keys = FXCollections.observableArrayList();
    private final StepListForm form = new StepListForm(keys, this::edited);
    private final RateLimitField rate = new RateLimitField();
    private final Button save = Buttons.plain("Save to the pipeline", this::save);
    private final Button replay;
    private final Sheet sheet;
    private Optional<ArrayNode> untouched = Optional.of(Json.array());

    public RepairSheet(Workspace workspace, ActionScope subject, Consumer<Job> onStarted) {
        this.workspace = workspace;
        this.subject = subject;
        model = new ReplayViewModel(workspace, subject);
        Parent root = Fxml.load(this);
        replay = Buttons.primary("Replay", () -> {});
        sheet = FailureStyles.apply(new Sheet("Repair and replay", root, save, replay));
        replay.setOnAction(_ -> model.start(rate.value(), job -> {
            sheet.close();
            onStarted.accept(job);
        }));
        sheet.setPrefSize(1160, 660);
        sheet.setNote(rate);
        sheet.setOnCancel(this::cancel);
        sheet.whenClosed(model::close);
        // Enter in a field must not send thousands of records.
        root.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ENTER) {
                key.consume();
            }
        });
        save.setTooltip(
                new Tooltip("Adds these steps to the pipeline as a new version, so that new records get them too"));
        if (!workspace.rights().may(ReplayApi.SAVE_REPAIR, subject.pipeline())) {
            save.setText("Save as a draft");
            save.setOnAction(_ -> saveAsDraft());
            save.getTooltip().setText("An admin can approve these steps, and then new records get them too");
        }
        about.setText(subject.description());
        steps.getChildren().add(form);
        var examples = new PreviewExamples(model);
        VBox.setVgrow(examples, Priority.ALWAYS);
        preview.getChildren().addAll(new PreviewSummary(model), examples);
        offerValues();
        model.onChange(this::show);
    }

    public Sheet open() {
        workspace.dialogs().open(sheet);
        Cause cause = subject.cause();
        form.setDisable(true);
        ActionScope like = cause == null
                ? subject
                : new ActionScope(subject.selection().withCause(cause.id()), subject.pipeline(), "", cause);
        // A sample only improves the proposal, so the form opens without one too.
        BackgroundExecutor.Cancellable sampling = workspace
                .requests()
                .background()
                .run(
                        () -> like.newestOpen(workspace.api()),
                        sample -> start(
                                sample.map(found -> found.log().originalInput()).orElse(Json.object())),
                        _ -> start(Json.object()));
        sheet.whenClosed(sampling::cancel);
        return sheet;
    }

    /** Whether closing would lose steps that the user has made. */
    public boolean hasEdits() {
        return !form.read().equals(untouched);
    }

    private void start(JsonNode sample) {
        keys.setAll(RecordKeys.of(sample).stream()
                .limit(OFFERED_KEYS)
                .map(FieldKey::toString)
                .toList());
        Optional<Cause> cause = Optional.ofNullable(subject.cause());
        ArrayNode proposed = Json.array();
        cause.flatMap(known -> RepairSuggestion.of(known, sample)).ifPresent(proposed::add);
        form.setDefaultKey(cause.map(Cause::field).orElse(""));
        form.setSteps(proposed);
        form.setDisable(false);
        form.requestFocus();
        untouched = form.read();
    }

    private void offerValues() {
        Cause cause = subject.cause();
        String field = cause == null ? null : cause.field();
        if (cause != null && field != null) {
            cause.values().stream()
                    .limit(OFFERED_VALUES)
                    .forEach(value -> RepairSuggestion.parseValue(value).ifPresent(whole -> {
                        Button chip = Buttons.plain(
                                Values.truncate(value.value(), 24),
                                () -> form.add(RepairSuggestion.replacing(field, whole)));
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

    private void edited() {
        model.setChange(form.read().map(RecordChange::of).orElse(null));
    }

    private void show() {
        replay.setText(model.recordCount()
                .map(count -> "Replay " + Formats.count(count, "record"))
                .orElse("Replay"));
        replay.setDisable(!model.canStart());
        save.setDisable(!model.canSave());
        Layouts.show(hint, RecordChange.NONE.equals(model.change()) && !news.isVisible());
        model.submitError().ifPresentOrElse(why -> refusal.show(Tone.DANGER, why), refusal::hide);
    }

    /** The pipeline now runs the steps itself. They leave the form, or a replay would run them twice. */
    private void save() {
        Optional<ArrayNode> saved = form.read();
        model.save(version -> {
            news.show(
                    Tone.SUCCESS,
                    "Saved as version " + version + " of the pipeline: " + StepSummary.of(saved.orElseThrow())
                            + ". New records get this repair, and so do these when you replay them.");
            form.setSteps(Json.array());
            untouched = form.read();
        });
    }

    /** The pipeline is as it was, so the steps stay for the replay. */
    private void saveAsDraft() {
        Optional<ArrayNode> saved = form.read();
        model.saveAsDraft(() -> {
            news.show(Tone.SUCCESS, "Saved as a draft, which waits for an admin. You can replay these records now.");
            untouched = saved;
        });
    }

    private void cancel() {
        if (hasEdits()) {
            workspace
                    .dialogs()
                    .confirmLoss(
                            "Discard this repair?",
                            "Its steps have not been replayed or saved.",
                            "Discard",
                            sheet::close);
        } else {
            sheet.close();
        }
    }
}
