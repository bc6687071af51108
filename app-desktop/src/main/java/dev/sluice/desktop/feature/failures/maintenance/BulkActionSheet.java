package dev.sluice.desktop.feature.failures.maintenance;

import dev.sluice.desktop.feature.failures.common.ProgressRow;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Inputs;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.domain.api.FailureApi.Format;
import java.util.List;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** The dialog that archives, restores or exports failures. */
public final class BulkActionSheet {
    private BulkActionSheet() {}

    public static Sheet of(BulkActionViewModel model) {
        return switch (model.action) {
            case ARCHIVE ->
                statusChange(
                        model,
                        "They leave the open count and are not replayed. Their logs stay, and you can restore them.");
            case RESTORE -> statusChange(model, "They are open again, and can be repaired and replayed.");
            case EXPORT -> export(model);
        };
    }

    private static Sheet statusChange(BulkActionViewModel model, String effect) {
        var note = new TextField();
        note.setPromptText("Why, for whoever looks at them later");
        note.disableProperty().bind(model.observe(model::hasStarted));
        return sheet(
                model,
                () -> model.changeStatus(note.getText()),
                Labels.paragraph(effect),
                Layouts.field("Note (optional)", note));
    }

    private static Sheet export(BulkActionViewModel model) {
        var chosen = new SimpleObjectProperty<>(Format.CSV);
        Node[] options = Inputs.radioButtons(
                List.of(Format.CSV, Format.JSONL),
                chosen,
                format -> format == Format.CSV ? "CSV" : "JSON Lines",
                format -> format == Format.CSV
                        ? "The records, safe to open in a spreadsheet. Correct them, keep the _failure_id column and drop"
                                + " the file on this pipeline: that resolves these very failures."
                        : "Each failure's whole log, with its error, stack and source.");
        return sheet(model, () -> model.export(chosen.get()), options);
    }

    private static Sheet sheet(BulkActionViewModel model, Runnable onStart, Node... fields) {
        var content = new VBox(12, Labels.paragraph(model.scope.description(), "muted"));
        content.getChildren().addAll(fields);
        content.getChildren().add(new ProgressRow().bind(model.observe(model::progress)));
        content.getChildren().add(new Callout().bind(model.observe(model::message)));
        Button start = Buttons.primary("", onStart);
        start.textProperty().bind(model.observe(model::buttonText));
        start.disableProperty().bind(model.observe(() -> !model.canStart()));
        var sheet = new Sheet(model.action.verb + " failures", content, start);
        sheet.setOnCancel(model::cancel);
        model.onFinished(sheet::close);
        return sheet;
    }
}
