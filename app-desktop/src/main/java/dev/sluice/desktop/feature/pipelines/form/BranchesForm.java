package dev.sluice.desktop.feature.pipelines.form;

import dev.sluice.desktop.feature.pipelines.graph.GraphCard;
import dev.sluice.desktop.feature.pipelines.graph.GraphEdits;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.feature.pipelines.graph.JsonPointers;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.form.ConditionForm;
import dev.sluice.desktop.ui.form.FieldErrorLabel;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** One branch of a branching node: its name and its filter. */
final class BranchesForm {

    private final FormBuilder form;
    private final TextField name;
    private final FieldErrorLabel clash;
    private GraphElement.Branch branch;

    private BranchesForm(FormBuilder form, GraphElement.Branch branch) {
        this.form = form;
        this.branch = branch;
        name = new TextField(branch.name());
        clash = new FieldErrorLabel(name);
    }

    static List<Node> of(FormBuilder form, GraphCard card) {
        List<Node> parts = new ArrayList<>();
        card.branches().forEach(branchRow -> parts.add(new BranchesForm(form, branchRow.element()).view()));
        var node = new GraphElement.Vertex(card.element().step());
        String field = form.keys().stream().findFirst().orElse("id");
        HBox adding = Layouts.row(
                form.button("Add a branch", "add a branch", json -> GraphEdits.addBranch(json, node, field)));
        if (card.branches().stream().noneMatch(branchRow -> isOtherwise(form, branchRow.element()))) {
            Node otherwise =
                    form.button("Add “otherwise”", "add a branch", json -> GraphEdits.addBranch(json, node, null));
            adding.getChildren().add(otherwise);
        }
        parts.add(adding);
        return parts;
    }

    private static boolean isOtherwise(FormBuilder form, GraphElement.Branch branch) {
        return form.at(branch.pointer()).path("otherwise").asBoolean();
    }

    private Node view() {
        name.setAccessibleText("Name of the branch " + branch.name());
        name.getStyleClass().add("strong");
        name.textProperty().addListener((_, _, text) -> rename(text));
        HBox.setHgrow(name, Priority.ALWAYS);
        Button remove = Buttons.icon(
                Feather.TRASH_2,
                "Delete the branch " + branch.name(),
                () -> form.draft().edit("delete " + branch.name(), json -> GraphEdits.remove(json, branch)));
        var view = Layouts.styled(new VBox(Layouts.row(name, remove), clash, filter()), "card", "part");
        if (form.draft().now().graph().leaving(branch).isEmpty()) {
            view.getChildren()
                    .add(Labels.paragraph("It leads nowhere, so its records are filtered out.", "small-print"));
        }
        return view;
    }

    private Node filter() {
        if (isOtherwise(form, branch)) {
            return Labels.paragraph("Takes the records that no other branch does.", "muted");
        }
        form.showErrorsAt(place -> JsonPointers.isWithin(place, branch.pointer() + "/filter"), _ -> {});
        ConditionForm condition = ConditionForm.live(
                form.at(branch.pointer() + "/filter"),
                form.keys(),
                now -> form.write(
                        "the branch " + branch.name(), branch.pointer() + "/filter", now.isEmpty() ? null : now));
        Label always = Labels.of("Takes every record.", "muted");
        Layouts.showWhen(
                always,
                form.draft()
                        .revision()
                        .map(now -> now.at(branch.pointer() + "/filter").isEmpty()));
        return new VBox(4, always, condition);
    }

    /** Renames the branch. While the text is blank or taken, the branch keeps its last valid name. */
    private void rename(String wanted) {
        String filters = branch.card().pointer() + "/filters";
        if (wanted.isBlank()) {
            clash.show(List.of(FieldErrorLabel.MISSING));
        } else if (!wanted.equals(branch.name()) && form.at(filters).has(wanted)) {
            clash.show(List.of("Another branch has this name."));
        } else {
            clash.show(List.of());
            String before = branch.name();
            branch = new GraphElement.Branch(branch.node(), wanted);
            form.edit(
                    "a branch's name",
                    name.getAccessibleText(),
                    json -> JsonPointers.rename(JsonPointers.object(json, filters), before, wanted));
        }
    }
}
