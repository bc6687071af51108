package dev.sluice.desktop.feature.failures.repair;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.failures.common.FailureStyles;
import dev.sluice.desktop.feature.failures.query.ActionScope;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.form.IncompleteFormException;
import dev.sluice.domain.api.FailureApi.Detail;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.ReplayApi.Edit;
import dev.sluice.domain.api.ReplayApi.Job;
import dev.sluice.domain.api.ReplayApi.Preview;
import dev.sluice.domain.api.ReplayApi.Remaining;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.Values;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Corrects one record and sends it again. As the user types, the engine says whether it would pass. */
public final class EditRecordSheet {
    private interface Source {
        Edit read() throws IncompleteFormException;
    }

    private final Workspace workspace;
    private final ReplayViewModel model;
    private final Callout verdict = new Callout();
    private final Button replay = Buttons.primary("Replay this record", () -> {});
    private final Sheet sheet;
    private final Source source;
    private final Runnable focus;
    private final @Nullable RecordChange untouched;
    private String unfinished = "";

    /** {@code subject} is the one failure that {@code detail} tells of. */
    public EditRecordSheet(Workspace workspace, ActionScope subject, Detail detail, Consumer<Job> onStarted) {
        this.workspace = workspace;
        model = new ReplayViewModel(workspace, subject);
        Node form;
        if (detail.log().originalInput() instanceof ObjectNode record) {
            var draft = new RecordDraft(record);
            Optional<FieldKey> offending = offending(detail.failure());
            if (detail.failure().errorType().equals(Problem.Type.MISSING_VALUE.name())) {
                offending.ifPresent(draft::addField);
            }
            var fields = new RecordForm(draft, offending, this::edited);
            source = () -> new Edit(draft.record(), null);
            focus = fields::focusFailedField;
            form = fields;
        } else {
            TextArea text = rawText(detail.log().originalInput());
            text.textProperty().addListener((_, _, _) -> edited());
            source = () -> new Edit(null, text.getText());
            focus = text::requestFocus;
            form = new VBox(8, Layouts.field("The row as it was written", text), columns(detail.log()));
        }
        var content = new VBox(14, Labels.paragraph(detail.log().error().description(), "muted"), form, verdict);
        content.setMinHeight(0);
        sheet = FailureStyles.apply(new Sheet("Edit and replay", content, replay));
        sheet.setPrefWidth(680);
        sheet.setNote(Labels.of("The stored log stays as it is.", "small-print"));
        sheet.setOnCancel(this::cancel);
        sheet.whenClosed(model::close);
        replay.setOnAction(_ -> model.start(null, job -> {
            sheet.close();
            onStarted.accept(job);
        }));
        edited();
        untouched = model.change();
        model.onChange(this::show);
    }

    public Sheet open() {
        workspace.dialogs().open(sheet);
        focus.run();
        return sheet;
    }

    /** Whether closing would lose what the user has typed. */
    public boolean hasEdits() {
        return !Objects.equals(model.change(), untouched);
    }

    private void edited() {
        try {
            model.setChange(RecordChange.of(source.read()));
        } catch (IncompleteFormException why) {
            unfinished = String.valueOf(why.getMessage());
            model.setChange(null);
        }
        show();
    }

    private void show() {
        replay.setDisable(!model.canStart());
        Optional<Preview> preview = model.preview().result();
        if (model.change() == null) {
            verdict.show(Tone.WARNING, unfinished);
        } else if (model.submitError().isPresent()) {
            verdict.show(Tone.DANGER, model.submitError().get());
        } else if (model.previewError().isPresent()) {
            verdict.show(Tone.DANGER, model.previewError().get().message(), Buttons.small("Try again", model::retry));
        } else if (preview.isEmpty()) {
            verdict.show(Tone.NEUTRAL, "Checking…");
        } else {
            judge(preview.get());
        }
    }

    private void judge(Preview preview) {
        if (preview.passed() > 0) {
            verdict.show(Tone.SUCCESS, "This record would pass.");
        } else if (preview.filtered() > 0) {
            verdict.show(Tone.INFO, "This record would be filtered out, which resolves the failure too.");
        } else if (preview.causes().isEmpty()) {
            verdict.show(Tone.WARNING, "This failure is no longer open, so there is nothing to replay.");
        } else {
            Remaining cause = preview.causes().getFirst();
            String why = cause.examples().stream()
                    .flatMap(example -> Stream.ofNullable(example.error()))
                    .findFirst()
                    .orElse(cause.title());
            verdict.show(Tone.DANGER, "It would still fail: " + why);
        }
    }

    private void cancel() {
        if (hasEdits()) {
            workspace
                    .dialogs()
                    .confirmLoss("Discard your changes?", "The record has not been replayed.", "Discard", sheet::close);
        } else {
            sheet.close();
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

    private static Optional<FieldKey> offending(Failure failure) {
        try {
            return Optional.ofNullable(failure.field()).map(FieldKey::parse);
        } catch (IllegalArgumentException notAKey) {
            return Optional.empty();
        }
    }
}
