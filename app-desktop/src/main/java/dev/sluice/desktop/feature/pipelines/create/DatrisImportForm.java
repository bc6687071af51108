package dev.sluice.desktop.feature.pipelines.create;

import dev.sluice.desktop.ui.Dialogs;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.PropertyGrid;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.datris.DatrisImport;
import dev.sluice.domain.model.name.ProjectRef;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.PasswordField;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** Shows what an import from Datris would create and leave behind, and asks for its connectors' secrets. */
public final class DatrisImportForm {

    private DatrisImportForm() {}

    public static void open(Dialogs dialogs, DatrisImportViewModel model, Consumer<ProjectRef> onApplied) {
        var effects = new PropertyGrid();
        model.pending.effects().forEach(effects::put);
        var content = new VBox(12, effects);
        addRemarks(content, "Left behind", model.result.leftBehind());
        addRemarks(content, "Works differently", model.result.notes());
        List<ScrollPane> columns = new ArrayList<>(List.of(Layouts.scrolling(content)));
        if (!model.values.isEmpty()) {
            columns.add(Layouts.scrolling(inputs(model)));
        }
        columns.forEach(column -> column.setMaxHeight(400));
        int inactive = model.result.inactive().size();
        var summary = inactive == 0
                ? new Callout(Tone.INFO, "Nothing is left behind, so the pipelines go live at once.")
                : new Callout(
                        Tone.WARNING,
                        Formats.count(inactive, "pipeline")
                                + " will be inactive. Deal with what is left behind, and then choose Activate under More.",
                        Buttons.copy("Copy what is left behind", model::leftBehindText));
        dialogs.openForm(
                        model.submission,
                        "Import " + model.pending.file() + "?",
                        "Import",
                        () -> model.apply(onApplied),
                        summary,
                        Layouts.equalColumns(24, columns))
                .setPrefWidth(920);
    }

    private static VBox inputs(DatrisImportViewModel model) {
        var inputs = new VBox(12);
        model.values.forEach((variable, value) -> {
            TextField input = variable.example().isEmpty() ? new PasswordField() : new TextField();
            input.setPromptText(variable.example());
            input.textProperty().bindBidirectional(value);
            inputs.getChildren().add(Layouts.field(variable.meaning(), input));
        });
        return inputs;
    }

    private static void addRemarks(VBox content, String heading, List<DatrisImport.Remark> remarks) {
        if (!remarks.isEmpty()) {
            content.getChildren().add(Labels.of(heading, "section-title"));
        }
        for (DatrisImport.Remark remark : remarks) {
            content.getChildren()
                    .add(new VBox(
                            2,
                            Labels.paragraph(remark.pipeline() + "  " + remark.path(), "muted"),
                            Labels.paragraph(remark.message())));
        }
    }
}
