package dev.sluice.desktop.feature.pipelines.form;

import dev.sluice.desktop.feature.pipelines.graph.GraphEdits;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.feature.pipelines.graph.JsonPointers;
import dev.sluice.desktop.ui.form.StepForm;
import dev.sluice.domain.model.step.StepKind;
import dev.sluice.domain.model.step.Steps;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javafx.scene.Node;
import javafx.scene.control.Separator;

/** The form of a node that runs a step. */
final class NodeStepForm {

    private NodeStepForm() {}

    static List<Node> of(FormBuilder form, GraphElement node) {
        String parameters = node.pointer() + "/" + Steps.PARAMETERS;
        StepKind kind = StepForm.kindOf(form.at(node.pointer())).orElse(null);
        Consumer<StepKind> change = next -> form.draft()
                .edit("change the step", json -> GraphEdits.setKind(JsonPointers.object(json, node.pointer()), next));
        Node choice =
                form.choice("Step", node.pointer() + "/" + Steps.FUNCTION, Steps.KINDS, StepKind::label, kind, change);
        if (kind == null) {
            return List.of(choice);
        }
        form.showErrorsAt(place -> showsItself(place, Pattern.quote(node.pointer())), _ -> {});
        return List.of(
                StepForm.live(kind, form.at(parameters), form.keys(), now -> form.write(kind.label(), parameters, now)),
                new Separator(),
                choice);
    }

    /** A step's own form shows the problems of the parameters that it has controls for. */
    static boolean showsItself(String place, String stepPattern) {
        return place.matches(stepPattern + "/" + Steps.PARAMETERS + "(/.*)?");
    }
}
