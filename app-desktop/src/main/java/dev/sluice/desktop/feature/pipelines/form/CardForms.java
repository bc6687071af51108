package dev.sluice.desktop.feature.pipelines.form;

import dev.sluice.desktop.feature.pipelines.graph.GraphEdits;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.feature.pipelines.graph.JsonPointers;
import dev.sluice.desktop.feature.pipelines.preview.PreviewViewModel;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.ChoicePicker;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.form.FieldErrorLabel;
import dev.sluice.desktop.ui.form.FileOptionsForm;
import dev.sluice.desktop.ui.form.StepEditing;
import dev.sluice.desktop.ui.form.StepForm;
import dev.sluice.desktop.ui.form.StepListForm;
import dev.sluice.desktop.ui.form.StepMenu;
import dev.sluice.desktop.ui.form.StepSummary;
import dev.sluice.domain.model.step.StepKind;
import dev.sluice.domain.model.step.Steps;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Separator;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The forms of the cards that wrap a shared form: the file options, the prepare steps, and a step node. */
final class CardForms {

    private static final double SUMMARY_HEIGHT = 48;

    private CardForms() {}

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
                .bind(previews.preview
                        .map(preview -> Optional.ofNullable(preview)
                                .map(now -> now.batch().layout())
                                .map(layout -> "The sample is read as: " + layout.describe() + ".")
                                .orElse(""))
                        .orElse(""));
        Layouts.showWhen(read, read.textProperty().isNotEmpty());
        return List.of(read, options);
    }

    static List<Node> prepare(FormBuilder form, StepEditing editing, Runnable fillFromExamples) {
        String pointer = GraphElement.Intake.PREPARE.pointer();
        if (!form.at(pointer)
                .valueStream()
                .allMatch(step -> StepForm.kindOf(step).isPresent())) {
            return List.of(
                    Labels.paragraph("Correct the steps on the JSON tab, and their forms appear here.", "muted"));
        }
        StepListForm steps = StepListForm.live(
                form.at(pointer), editing, now -> form.write("the prepare steps", pointer, now.isEmpty() ? null : now));
        form.showErrorsAt(place -> showsItself(place, pointer + "/\\d+"), _ -> {});
        return List.of(
                steps, examples("Type what the first rows should be, and Sluice writes the steps.", fillFromExamples));
    }

    /** The form of a node that runs a step. */
    static List<Node> step(FormBuilder form, GraphElement node, StepEditing editing, Runnable fillFromExamples) {
        String parameters = node.pointer() + "/" + Steps.PARAMETERS;
        StepKind kind = StepForm.kindOf(form.at(node.pointer())).orElse(null);
        Consumer<StepKind> change = next -> form.draft()
                .edit("change the step", json -> GraphEdits.setKind(JsonPointers.object(json, node.pointer()), next));
        Button other = Buttons.small(
                kind == null ? "Choose a step…" : "Change the step…",
                () -> editing.workspace()
                        .dialogs()
                        .open(new ChoicePicker("Change the step to", StepMenu.choices(Steps.NODE_KINDS, change))
                                .sheet()));
        Node choice = Layouts.field(
                "Step", Layouts.row(Labels.of(kind == null ? "None" : kind.label()), Layouts.spacer(), other));
        if (kind == null) {
            return List.of(choice);
        }
        form.showErrorsAt(place -> showsItself(place, Pattern.quote(node.pointer())), _ -> {});
        return List.of(
                StepForm.live(kind, form.at(parameters), editing, now -> form.write(kind.label(), parameters, now)),
                new Separator(),
                choice,
                summary(form, node),
                examples(
                        "Type what the first rows should be, and Sluice adds the steps after this one.",
                        fillFromExamples));
    }

    /** It keeps its height, so that what follows it stays in place as the step is edited. */
    private static Node summary(FormBuilder form, GraphElement node) {
        Label label = Labels.withTooltip(Labels.paragraph("", "small-print"), "");
        label.textProperty()
                .bind(form.draft()
                        .revision()
                        .when(Layouts.inScene(label))
                        .map(now -> StepSummary.ofStep(now.at(node.pointer()))));
        label.getTooltip().textProperty().bind(label.textProperty());
        label.setAlignment(Pos.TOP_LEFT);
        label.setPrefHeight(SUMMARY_HEIGHT);
        return label;
    }

    private static Node examples(String help, Runnable open) {
        return new VBox(
                4,
                Buttons.plain("Fill a field from examples…", Feather.ZAP, open),
                Labels.paragraph(help, "small-print"));
    }

    /** A step's own form shows the problems of the parameters that it has controls for. */
    private static boolean showsItself(String place, String stepPattern) {
        return place.matches(stepPattern + "/" + Steps.PARAMETERS + "(/.*)?");
    }
}
