package dev.sluice.desktop.feature.pipelines.form;

import dev.sluice.desktop.feature.pipelines.draft.Draft;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.feature.pipelines.graph.SourceJson;
import dev.sluice.desktop.feature.pipelines.preview.PreviewViewModel;
import dev.sluice.desktop.feature.pipelines.source.SourceStatusView;
import dev.sluice.desktop.feature.pipelines.source.SourceStatusViewModel;
import dev.sluice.desktop.feature.pipelines.source.SourceTrialViewModel;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.TextPrompt;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.domain.model.name.Codes;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Separator;
import org.jspecify.annotations.Nullable;

/** The form of a source on the canvas: its pulls, its settings and its schedule. */
final class SourceCardForm {
    private final Workspace workspace;
    private final PreviewViewModel previews;
    private final SourceStatusViewModel pulls;
    private final Consumer<GraphElement> select;
    private final SourceTrialViewModel trial;
    private final SourceStatusView status;
    private final Node findings;

    SourceCardForm(
            Workspace workspace,
            Draft draft,
            PreviewViewModel previews,
            SourceStatusViewModel pulls,
            ObjectProperty<@Nullable GraphElement> selection) {
        this.workspace = workspace;
        this.previews = previews;
        this.pulls = pulls;
        select = selection::set;
        trial = new SourceTrialViewModel(
                workspace, () -> draft.pipeline().orElseThrow().project());
        status = new SourceStatusView(pulls);
        findings = Callout.column(trial.findings);
        List.<ObservableValue<?>>of(draft.revision(), selection)
                .forEach(shown -> shown.subscribe((_, _) -> trial.reset()));
    }

    List<Node> parts(FormBuilder form, GraphElement.Source source) {
        var inputs = new SourceForm(
                workspace.dialogs(), trial, form, source.pointer(), form.draft().connectors());
        status.show(source);
        Node actions = Layouts.row(
                Buttons.small("Test", "Test the source", inputs::test),
                Buttons.small("Take a sample", () -> trial.sample(inputs.source(), previews.sample::set)));
        Layouts.show(actions, trial.mayTry() && inputs.isOpen());
        Node rename = Buttons.small("Rename…", "Rename the source", () -> rename(form.draft(), source));
        // What a source has fetched is remembered under its id, so a published one would start again.
        Layouts.show(rename, !pulls.isPublished(source));
        return List.of(
                status,
                new Separator(),
                inputs.connector(_ -> {}),
                inputs.refusal(),
                Layouts.row(actions, Layouts.spacer(), rename),
                findings,
                inputs.settings(),
                new Separator(),
                inputs.schedule());
    }

    private void rename(Draft draft, GraphElement.Source source) {
        var form = new Submission(workspace);
        var prompt = new TextPrompt(
                "Rename " + source.id(),
                "Name",
                source.id(),
                "Receipts and alerts call the source by this name.",
                "Rename");
        workspace.dialogs().askText(prompt, form, id -> {
            var renamed = new GraphElement.Source(id);
            if (!Codes.isPipelineCode(id)) {
                form.refuse("The name must be " + Codes.PIPELINE_RULE + ".");
            } else if (!renamed.equals(source) && draft.now().graph().has(renamed)) {
                form.refuse("Another source is called " + id + ".");
            } else {
                form.send(() -> id, _ -> {
                    draft.edit("rename " + source.id(), json -> SourceJson.rename(json, source, id));
                    select.accept(renamed);
                });
            }
        });
    }
}
