package dev.sluice.desktop.feature.failures.repair;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.form.IncompleteFormException;
import dev.sluice.domain.api.FailureApi.Detail;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.ReplayApi.Edit;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.Values;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.layout.VBox;

/** Corrects one record and sends it again. As the user types, the engine says whether it would pass. */
public final class EditRecordSheet {
    private interface EditReader {
        Edit read() throws IncompleteFormException;
    }

    private final ReplayViewModel model;
    private final Sheet sheet;
    private final EditReader reader;
    private final Runnable focus;

    /** {@code detail} is the one failure in the view model's scope. */
    public EditRecordSheet(ReplayViewModel model, Detail detail) {
        this.model = model;
        Node form;
        if (detail.log().originalInput() instanceof ObjectNode record) {
            var draft = new RecordDraft(record);
            Optional<FieldKey> failedField = failedField(detail.failure());
            if (detail.failure().errorType().equals(Problem.Type.MISSING_VALUE.name())) {
                failedField.ifPresent(draft::addField);
            }
            var fields = new RecordForm(draft, failedField, this::edited);
            reader = () -> new Edit(draft.record(), null);
            focus = fields::focusFailedField;
            form = fields;
        } else {
            TextArea text = rawText(detail.log().originalInput());
            text.textProperty().addListener((_, _, _) -> edited());
            reader = () -> new Edit(null, text.getText());
            focus = text::requestFocus;
            form = new VBox(8, Layouts.field("The row as it was written", text), columns(detail.log()));
        }
        edited();
        model.markUnedited();
        Callout verdict = new Callout().bind(model.observe(model::verdict));
        var content = new VBox(14, Labels.paragraph(detail.log().error().description(), "muted"), form, verdict);
        content.setMinHeight(0);
        Button replay = Buttons.primary("Replay this record", () -> model.start(null));
        sheet = ReplaySheet.frame(model, "Edit and replay", content, replay);
        sheet.setPrefWidth(680);
        sheet.setNote(Labels.of("The stored log stays as it is.", "small-print"));
        sheet.setOnCancel(() -> model.cancel("Discard your changes?", "The record has not been replayed."));
    }

    public Sheet sheet() {
        return sheet;
    }

    /** Puts the caret in the failed field. The sheet must be open. */
    public void focus() {
        focus.run();
    }

    private void edited() {
        try {
            model.setChange(new RecordChange(null, reader.read()));
        } catch (IncompleteFormException why) {
            model.setIncomplete(String.valueOf(why.getMessage()));
        }
    }

    private static TextArea rawText(JsonNode original) {
        var text = new TextArea(original.isTextual() ? original.textValue() : Json.pretty(original));
        text.getStyleClass().add("raw-text");
        text.setPrefRowCount(6);
        text.setWrapText(true);
        return text;
    }

    private static Label columns(FailureLog log) {
        FailureLog.Source file = log.context() == null ? null : log.context().source();
        List<String> header = file == null ? List.of() : file.header();
        Label columns = Labels.paragraph(
                "It is read as its file was"
                        + (header.isEmpty()
                                ? "."
                                : ", with the columns: " + Values.truncate(String.join(", ", header), 400)),
                "small-print");
        Layouts.show(columns, file != null);
        return columns;
    }

    private static Optional<FieldKey> failedField(Failure failure) {
        try {
            return Optional.ofNullable(failure.field()).map(FieldKey::parse);
        } catch (IllegalArgumentException notAKey) {
            return Optional.empty();
        }
    }
}
