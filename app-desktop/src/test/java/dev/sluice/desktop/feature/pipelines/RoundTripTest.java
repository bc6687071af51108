package dev.sluice.desktop.feature.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.pipelines.draft.Draft;
import dev.sluice.desktop.feature.pipelines.draft.DraftValidation;
import dev.sluice.desktop.feature.pipelines.form.Inspector;
import dev.sluice.desktop.feature.pipelines.graph.Graph;
import dev.sluice.desktop.feature.pipelines.graph.GraphCard;
import dev.sluice.desktop.feature.pipelines.graph.GraphEdits;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.feature.pipelines.graph.InsertionPoint;
import dev.sluice.desktop.feature.pipelines.preview.PreviewViewModel;
import dev.sluice.desktop.feature.pipelines.source.SourceStatusViewModel;
import dev.sluice.desktop.testkit.Fx;
import dev.sluice.desktop.testkit.ViewModelFixture;
import dev.sluice.desktop.ui.Theme;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.CatalogApi.PipelineSummary;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.pipeline.Pipeline;
import java.time.Instant;
import java.util.Map;
import java.util.function.BiConsumer;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Scene;
import javafx.scene.layout.StackPane;
import org.junit.jupiter.api.Test;

/** Any valid pipeline is unchanged after going from the canvas to JSON and back. A failure names its seed. */
class RoundTripTest {

    private static final int PIPELINES = 200;
    private static final int PIPELINES_IN_FORMS = 10;

    @Test
    void theCanvasShowsTheLinksThatTheEngineFollows() {
        forEachPipeline(
                PIPELINES,
                (definition, draft) -> Pipeline.parse(definition, Map.of())
                        .nodes()
                        .forEach((id, node) -> assertThat(
                                        draft.now().graph().leaving(new GraphElement.Vertex(id)).stream()
                                                .map(GraphElement.Link::to)
                                                .distinct())
                                .containsExactlyElementsOf(node.next())));
    }

    @Test
    void aGraphThatIsTakenApartAndLinkedAgainOnTheCanvasGivesTheSameJsonAndTheSameCanvas() {
        forEachPipeline(PIPELINES, (definition, draft) -> {
            Graph drawn = draft.now().graph();
            drawn.links().forEach(link -> draft.edit("unlink", json -> GraphEdits.remove(json, link)));
            assertThat(draft.now().graph().links()).isEmpty();
            drawn.links().forEach(link -> draft.edit("link", json -> GraphEdits.connect(json, link.from(), link.to())));

            var reopened = new Draft();
            reopened.write("paste", null, draft.now().text());

            assertThat(reopened.now().at("").toString()).isEqualTo(definition.toString());
            assertThat(reopened.now().graph()).isEqualTo(drawn);
        });
    }

    @Test
    void everyEditCanBeUndoneAndRedone() {
        forEachPipeline(PIPELINES / 4, (definition, draft) -> {
            for (GraphCard card : draft.now()
                    .graph()
                    .cards()
                    .subList(2, draft.now().graph().cards().size())) {
                draft.edit(
                        "add",
                        json -> GraphEdits.addFilter(json, InsertionPoint.at(Graph.of(json), card.element()), "id"));
                draft.edit("delete", json -> GraphEdits.remove(json, card.element()));
            }
            String edited = draft.now().text();
            while (draft.undoable().isPresent()) {
                draft.undo();
            }
            assertThat(draft.now().text()).isEqualTo(Json.pretty(definition)).isNotEqualTo(edited);
            while (draft.redoable().isPresent()) {
                draft.redo();
            }
            assertThat(draft.now().text()).isEqualTo(edited);
        });
    }

    @Test
    void showingTheFormOfEveryCardChangesNothing() {
        Fx.start();
        try (var fixture = new ViewModelFixture()) {
            Fx.run(() -> forEachPipeline(PIPELINES_IN_FORMS, (definition, draft) -> {
                var validation = new SimpleObjectProperty<DraftValidation>();
                var selection = new SimpleObjectProperty<GraphElement>();
                var inspector = new Inspector(
                        fixture.workspace(),
                        draft,
                        new PreviewViewModel(fixture.workspace(), draft, validation),
                        validation,
                        selection,
                        new SourceStatusViewModel(fixture.workspace(), draft),
                        _ -> {});
                var root = new StackPane(inspector.view());
                Theme.LIGHT.apply();
                Theme.addStylesheets(new Scene(root, 340, 700));
                for (GraphCard card : draft.now().graph().cards()) {
                    selection.set(card.element());
                    root.applyCss();
                    root.layout();
                    assertThat(root.lookupAll(".field-error")).noneMatch(label -> label.isVisible());
                }
                assertThat(draft.now().text()).isEqualTo(Json.pretty(definition));
            }));
        }
    }

    private static void forEachPipeline(int count, BiConsumer<ObjectNode, Draft> check) {
        for (int seed = 0; seed < count; seed++) {
            ObjectNode definition = RandomPipelines.of(seed, 1 + seed % 12);
            var draft = new Draft();
            draft.syncWith(new PipelineDetail(
                    new PipelineSummary("id", PipelineRef.parse("a/b/p"), "p", 1, true, false),
                    definition.deepCopy(),
                    Map.of(),
                    "default",
                    "admin",
                    Instant.EPOCH,
                    null));
            try {
                check.accept(definition, draft);
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("Seed " + seed + ": " + definition, e);
            }
        }
    }
}
