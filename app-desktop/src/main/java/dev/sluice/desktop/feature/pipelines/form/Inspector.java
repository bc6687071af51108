package dev.sluice.desktop.feature.pipelines.form;

import dev.sluice.desktop.feature.pipelines.draft.Draft;
import dev.sluice.desktop.feature.pipelines.draft.DraftValidation;
import dev.sluice.desktop.feature.pipelines.graph.GraphCard;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.feature.pipelines.graph.InsertionPoint;
import dev.sluice.desktop.feature.pipelines.graph.JsonPointers;
import dev.sluice.desktop.feature.pipelines.preview.PreviewViewModel;
import dev.sluice.desktop.feature.pipelines.source.SourceStatusViewModel;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.form.StepEditing;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.spec.Flaw;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Separator;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Shows the form of the selected card, or with none selected, the pipeline's own settings. */
public final class Inspector {

    @FXML
    VBox view;

    @FXML
    Label title;

    @FXML
    Label hint;

    @FXML
    VBox problems;

    @FXML
    ScrollPane scroll;

    @FXML
    VBox body;

    private final Workspace workspace;
    private final Draft draft;
    private final PreviewViewModel previews;
    private final ObservableValue<@Nullable DraftValidation> validation;
    private final ObservableValue<@Nullable GraphElement> selection;
    private final ObservableList<String> keys = FXCollections.observableArrayList();
    private final Consumer<@Nullable InsertionPoint> fillFromExamples;
    private final SchemaForm schema;
    private final SourceCardForm source;

    /** Has a new value whenever a step could give another result for the sample. */
    private final ObservableValue<Object> trialInputs;

    private FormBuilder form;
    private @Nullable GraphElement card;

    /** {@code fillFromExamples} gets the point at which to add steps, or null for the end of {@code prepare}. */
    public Inspector(
            Workspace workspace,
            Draft draft,
            PreviewViewModel previews,
            ObservableValue<@Nullable DraftValidation> validation,
            ObjectProperty<@Nullable GraphElement> selection,
            SourceStatusViewModel pulls,
            Consumer<@Nullable InsertionPoint> fillFromExamples) {
        this.fillFromExamples = fillFromExamples;
        this.workspace = workspace;
        this.draft = draft;
        trialInputs = Bindings.createObjectBinding(Object::new, draft.revision(), previews.preview, previews.chosen);
        this.previews = previews;
        this.validation = validation;
        this.selection = selection;
        schema = new SchemaForm(previews);
        source = new SourceCardForm(workspace, draft, previews, pulls, selection);
        form = new FormBuilder(draft, keys, this::build);
        Fxml.load(this);
        draft.revision().addListener((_, _, _) -> {
            if (form.isWriting()) {
                showTitle();
            } else {
                build();
            }
        });
        selection.addListener((_, _, now) -> {
            if (!Objects.equals(card, now == null ? null : now.card())) {
                build();
                scroll.setVvalue(0);
            }
        });
        // A source's form depends on the project's connectors, and on whether the source is published.
        draft.base().addListener((_, _, now) -> {
            if (now != null && card instanceof GraphElement.Source) {
                build();
            }
        });
        view.sceneProperty().addListener((_, _, _) -> build());
        validation.addListener((_, _, _) -> showProblems());
        previews.preview.addListener((_, _, _) -> keys.setAll(previews.fields()));
    }

    public Node view() {
        return view;
    }

    /** Focuses the first input. */
    public void requestFocus() {
        view.applyCss();
        Layouts.inputs(body).findFirst().ifPresent(Node::requestFocus);
    }

    private void build() {
        GraphElement element = selection.getValue();
        card = element == null ? null : element.card();
        Scene scene = view.getScene();
        int focus = scene == null ? -1 : Layouts.inputs(body).toList().indexOf(scene.getFocusOwner());
        // The old controls lose the focus as they are removed, and must not then write stale values to the draft.
        form.detach();
        form = new FormBuilder(draft, keys, this::build);
        keys.setAll(previews.fields());
        body.getChildren().setAll(scene == null || draft.now().definition() == null ? List.of() : parts());
        showTitle();
        showProblems();
        if (focus >= 0) {
            view.applyCss();
            Layouts.inputs(body).limit(focus + 1L).reduce((_, last) -> last).ifPresent(Node::requestFocus);
        }
    }

    private List<Node> parts() {
        GraphCard shown = card == null ? null : draft.now().graph().card(card).orElse(null);
        if (shown == null) {
            return SettingsForm.of(form);
        }
        return switch (shown.kind()) {
            case SOURCE -> source.parts(form, (GraphElement.Source) shown.element());
            case READ -> CardForms.files(form, previews);
            case PREPARE -> CardForms.prepare(form, editing(shown), () -> fillFromExamples.accept(null));
            case SCHEMA -> schema.parts(form);
            case STEP, FAIL ->
                named(
                        shown,
                        CardForms.step(
                                form,
                                shown.element(),
                                editing(shown),
                                () -> fillFromExamples.accept(
                                        InsertionPoint.at(draft.now().graph(), shown.element()))));
            case BRANCHING -> named(shown, BranchesForm.of(form, shown));
            case TARGET -> named(shown, TargetForm.of(form, shown.element()));
            case UNKNOWN -> List.of();
        };
    }

    private StepEditing editing(GraphCard shown) {
        return new StepEditing(
                workspace,
                draft.pipeline().map(PipelineRef::project).orElse(null),
                keys,
                index -> previews.trial(shown.element(), index),
                trialInputs);
    }

    private List<Node> named(GraphCard node, List<Node> parts) {
        Node name = form.text("Name on the canvas", node.element().pointer() + "/name", node.title());
        return Stream.concat(parts.stream(), Stream.of(new Separator(), name)).toList();
    }

    private void showTitle() {
        GraphCard shown = card == null ? null : draft.now().graph().card(card).orElse(null);
        title.setText(shown == null ? "Pipeline" : shown.title());
        title.setGraphic(
                new FontIcon(shown == null ? Feather.SETTINGS : shown.kind().icon()));
        hint.setText(shown == null ? "Select a node to edit it." : explain(shown));
    }

    private static String explain(GraphCard shown) {
        return switch (shown.kind()) {
            case SOURCE -> "Fetches what is new, and loads it as a file.";
            case READ -> "How files are read. Events need no options.";
            case PREPARE -> "Steps that run before the schema. Saved repairs go here.";
            case SCHEMA -> "Types and checks these fields. Others pass through.";
            case STEP, FAIL -> "Runs on each record that reaches it.";
            case BRANCHING -> "Each branch that a record matches gets a copy of it.";
            case TARGET -> "Delivers each record that reaches it.";
            case UNKNOWN -> "Delete it, or correct its type on the JSON tab.";
        };
    }

    private void showProblems() {
        DraftValidation checked = validation.getValue();
        List<Flaw> others = form.show(checked == null ? List.of() : checked.at(card));
        problems.getChildren().setAll(others.stream().map(this::callout).toList());
        Layouts.show(problems, !others.isEmpty());
    }

    /** Shows a flaw that has no control. An unknown key or link gets a button that removes it, so no JSON is needed. */
    private Node callout(Flaw flaw) {
        if (!FormBuilder.isStray(flaw)) {
            return new Callout(Tone.DANGER, flaw.message());
        }
        Button remove = Buttons.small("Remove", () -> {
            DraftValidation checked = validation.getValue();
            if (checked != null && checked.revision().equals(draft.now())) {
                draft.edit("remove " + flaw.path(), json -> JsonPointers.set(json, flaw.path(), null));
            }
        });
        return new Callout(Tone.DANGER, flaw.message(), remove);
    }
}
