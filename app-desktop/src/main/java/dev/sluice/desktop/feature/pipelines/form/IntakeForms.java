package dev.sluice.desktop.feature.pipelines.form;

import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.feature.pipelines.graph.JsonPointers;
import dev.sluice.desktop.feature.pipelines.preview.PreviewViewModel;
import dev.sluice.desktop.ui.control.FileOptionsForm;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.form.FieldErrorLabel;
import dev.sluice.desktop.ui.form.StepForm;
import dev.sluice.desktop.ui.form.StepListForm;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Label;

/** The forms of the two stages before the schema. */
final class IntakeForms {

    private IntakeForms() {}

    static List<Node> files(FormBuilder form, PreviewViewModel previews) {
        String pointer = GraphElement.Intake.READ.pointer();
        var options = new FileOptionsForm();
        options.show(form.at(pointer));
        options.value().addListener((_, _, now) -> form.write("the file options", pointer, now.isEmpty() ? null : now));
        options.fields().forEach((name, field) -> {
            var errorLabel = new FieldErrorLabel(field.getChildren().getLast());
            field.getChildren().add(errorLabel);
            form.showErrorsAt(place -> JsonPointers.isWithin(place, pointer + "/" + name), errorLabel::show);
        });
        Label read = Labels.paragraph("", "small-print");
        read.textProperty()
                .bind(previews.preview()
                        .map(preview -> Optional.ofNullable(preview)
                                .map(now -> now.batch().layout())
                                .map(layout -> "The sample is read as: " + layout.describe() + ".")
                                .orElse(""))
                        .orElse(""));
        Layouts.showWhen(read, read.textProperty().isNotEmpty());
        return List.of(read, options);
    }

    static List<Node> prepare(FormBuilder form) {
        String pointer = GraphElement.Intake.PREPARE.pointer();
        if (!form.at(pointer)
                .valueStream()
                .allMatch(step -> StepForm.kindOf(step).isPresent())) {
            return List.of(
                    Labels.paragraph("Correct the steps on the JSON tab, and their forms appear here.", "muted"));
        }
        StepListForm steps = StepListForm.live(
                form.at(pointer),
                form.keys(),
                now -> form.write("the prepare steps", pointer, now.isEmpty() ? null : now));
        form.showErrorsAt(place -> NodeStepForm.showsItself(place, pointer + "/\\d+"), _ -> {});
        return List.of(steps);
    }
}
