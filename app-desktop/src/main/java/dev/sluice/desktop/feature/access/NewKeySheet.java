package dev.sluice.desktop.feature.access;

import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Inputs;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.CatalogApi.PipelineSummary;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** Shows a new key for the only time, with a command that tries it on a pipeline. */
final class NewKeySheet {
    private NewKeySheet() {}

    static Sheet of(NewKeyViewModel model) {
        ComboBox<PipelineSummary> pipeline = Inputs.choice(model.pipelines, PipelineSummary::name, model.pipeline);
        pipeline.setAccessibleText("Pipeline");
        pipeline.setMaxWidth(360);
        var command = new TextArea();
        command.textProperty().bind(model.command);
        command.setWrapText(true);
        command.setPrefRowCount(7);
        Button copy = Buttons.copy("Copy the command", command::getText);
        copy.disableProperty().bind(model.command.isEmpty());
        var example = new VBox(
                8,
                Layouts.row(Labels.of("Send a first event to", "field-label"), pipeline),
                new HBox(8, readOnly(command, "Command"), copy),
                Labels.of(
                        "The event is real: it goes to the pipeline's targets. Its values are made up from the schema.",
                        "small-print"));
        Layouts.show(example, !model.pipelines.isEmpty());
        var content = new VBox(
                14,
                new Callout(Tone.WARNING, "Copy it now. Sluice keeps only a digest, and cannot show it again."),
                Layouts.row(
                        readOnly(new TextField(model.key), "API key"), Buttons.copy("Copy the key", () -> model.key)),
                example,
                new Callout().bind(model.obstacle));
        var sheet = new Sheet("Your new API key", content);
        sheet.setPrefWidth(830);
        sheet.whenClosed(model.example::release);
        return sheet;
    }

    private static TextInputControl readOnly(TextInputControl text, String name) {
        text.setEditable(false);
        text.setAccessibleText(name);
        text.getStyleClass().add("mono");
        HBox.setHgrow(text, Priority.ALWAYS);
        return text;
    }
}
