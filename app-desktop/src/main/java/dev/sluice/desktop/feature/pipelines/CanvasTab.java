package dev.sluice.desktop.feature.pipelines;

import dev.sluice.desktop.feature.pipelines.canvas.GraphCanvas;
import dev.sluice.desktop.feature.pipelines.draft.Draft;
import dev.sluice.desktop.feature.pipelines.draft.DraftValidation;
import dev.sluice.desktop.feature.pipelines.examples.FieldExamplesSheet;
import dev.sluice.desktop.feature.pipelines.form.Inspector;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.feature.pipelines.graph.InsertionPoint;
import dev.sluice.desktop.feature.pipelines.preview.PreviewPane;
import dev.sluice.desktop.feature.pipelines.preview.PreviewViewModel;
import dev.sluice.desktop.feature.pipelines.preview.SampleChooser;
import dev.sluice.desktop.feature.pipelines.source.SourceStatusViewModel;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.connector.ConnectorSheet;
import dev.sluice.desktop.ui.connector.ConnectorViewModel;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.domain.source.PipelineSource;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The canvas, the preview under it and the form beside it, which share one selection. */
final class CanvasTab implements GraphCanvas.Host {

    private static final double CANVAS_SHARE = 0.62;

    private final Workspace workspace;
    private final EditorViewModel editor;
    private final PreviewViewModel previews;
    private final ObjectProperty<@Nullable GraphElement> selection = new SimpleObjectProperty<>();
    private final GraphCanvas canvas;
    private final Inspector inspector;

    private final StackPane view;
    private @Nullable GraphElement awaited;

    CanvasTab(
            Workspace workspace,
            EditorViewModel editor,
            PreviewViewModel previews,
            SampleChooser chooser,
            Runnable showJson) {
        this.workspace = workspace;
        this.editor = editor;
        this.previews = previews;
        Draft draft = editor.draft;
        canvas = new GraphCanvas(workspace, draft, selection, this);
        editor.traffic.onValue(canvas::showTraffic);
        var pulls = new SourceStatusViewModel(workspace, draft);
        pulls.observe(pulls::errors).subscribe(canvas::showPullErrors);
        inspector =
                new Inspector(workspace, draft, previews, editor.validation, selection, pulls, this::fillFromExamples);
        ObjectProperty<@Nullable GraphElement> previewed = new SimpleObjectProperty<>();
        selection.subscribe(now -> previewed.set(now instanceof GraphElement.Source ? GraphElement.Intake.READ : now));
        var preview = new PreviewPane(draft, previews, editor.validation, previewed, chooser);
        var left = new SplitPane(canvas.view(), preview.view());
        left.setOrientation(Orientation.VERTICAL);
        preview.folded().subscribe(folded -> left.setDividerPositions(folded ? 1 : CANVAS_SHARE));
        var parts = new SplitPane(left, inspector.view());
        parts.setDividerPositions(1);
        SplitPane.setResizableWithParent(inspector.view(), false);
        var unreadable = new Placeholder(
                Feather.CODE,
                "The draft is not valid JSON",
                "The canvas comes back once the text can be read.",
                Buttons.primary("Show the JSON", showJson),
                Buttons.plain("Undo the last edit", draft::undo));
        view = new StackPane(parts, unreadable);
        draft.revision().subscribe(now -> {
            parts.setVisible(now.definition() != null);
            unreadable.setVisible(now.definition() == null);
            GraphElement element = selection.get();
            if (element != null && !now.graph().has(element)) {
                // A newer version closes the draft and opens it again, and a source's pulls should stay in view.
                if (element instanceof GraphElement.Source && draft.base().getValue() == null) {
                    awaited = element;
                }
                selection.set(now.graph().has(element.card()) ? element.card() : null);
            }
        });
        draft.base().subscribe(_ -> selectAwaited());
        editor.validation.subscribe(canvas::showProblems);
        previews.chosen.subscribe(result -> canvas.highlightPath(
                result == null ? Set.of() : result.path(), result == null ? Set.of() : result.failedAt()));
    }

    Node view() {
        return view;
    }

    /** Resets the view for another pipeline. */
    void reset() {
        awaited = null;
        canvas.reset();
    }

    /** Selects the next card that has a problem, or the pipeline's own settings if none has. */
    void pointAtProblem(DraftValidation validation) {
        List<GraphElement> flawed = validation.flaws().stream()
                .flatMap(flaw -> validation.cardOf(flaw).stream())
                .distinct()
                .toList();
        select(flawed.isEmpty() ? null : flawed.get((indexOfSelection(flawed) + 1) % flawed.size()));
    }

    void select(@Nullable GraphElement element) {
        selection.set(element);
        canvas.reveal();
        canvas.requestFocus();
    }

    /** Selects the element now, or when the pipeline has been loaded. */
    void selectOnceOpen(GraphElement element) {
        awaited = element;
        selectAwaited();
    }

    @Override
    public List<String> fields() {
        return previews.fields();
    }

    @Override
    public void openForm() {
        inspector.requestFocus();
    }

    @Override
    public void showFailures(GraphElement card) {
        editor.pipeline().ifPresent(pipeline -> workspace.navigator().go(Place.failuresAt(pipeline, card.step())));
    }

    @Override
    public void fillFromExamples(@Nullable InsertionPoint point) {
        FieldExamplesSheet.open(workspace, editor.draft, previews, point, selection::set);
    }

    @Override
    public void createConnector(Consumer<String> onCreated) {
        editor.pipeline()
                .ifPresent(pipeline -> workspace
                        .dialogs()
                        .open(new ConnectorSheet(
                                        new ConnectorViewModel(workspace, pipeline.project(), null),
                                        PipelineSource::canUse,
                                        made -> onCreated.accept(made.name()))
                                .sheet()));
    }

    private void selectAwaited() {
        if (awaited != null && editor.draft.base().getValue() != null) {
            select(editor.draft.now().graph().has(awaited) ? awaited : null);
            awaited = null;
        }
    }

    private int indexOfSelection(List<GraphElement> cards) {
        GraphElement element = selection.get();
        return element == null ? -1 : cards.indexOf(element.card());
    }
}
