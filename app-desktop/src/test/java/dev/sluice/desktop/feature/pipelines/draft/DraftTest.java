package dev.sluice.desktop.feature.pipelines.draft;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.pipelines.graph.Graph;
import dev.sluice.desktop.feature.pipelines.graph.GraphEdits;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.feature.pipelines.graph.InsertionPoint;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.CatalogApi.PipelineSummary;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.step.StepKind;
import dev.sluice.domain.model.step.Steps;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DraftTest {

    private static final String FIRST = """
            {"pipelineCode": "p", "startNodeId": "store",
             "nodes": {"store": {"type": "end", "target_id": "t"}},
             "targets": {"t": {"connector": "local-mongodb", "collection": "one"}}}
            """;

    private final Draft draft = new Draft();

    @BeforeEach
    void open() {
        draft.syncWith(version(1, _ -> {}));
    }

    @Test
    void typingInOneFieldIsUndoneAtOnceAndEachOtherEditByItself() {
        draft.edit("name", "name", json -> json.put("pipelineName", "A"));
        draft.edit("name", "name", json -> json.put("pipelineName", "AB"));
        draft.write("typing", null, "{ not JSON");

        draft.undo();
        assertThat(draft.now().at("/pipelineName").asText()).isEqualTo("AB");
        draft.undo();
        assertThat(draft.isChanged()).isFalse();
        draft.redo();
        draft.redo();
        assertThat(draft.now().text()).isEqualTo("{ not JSON");
    }

    @Test
    void undoDoesNotRevertAPauseMadeDuringTheEdit() {
        draft.edit("queue", json -> json.put("processorId", "fast"));
        draft.syncWith(version(2, json -> json.put("paused", true)));

        assertThat(draft.newer().getValue()).isNull();
        draft.undo();
        assertThat(draft.now().at("/paused").asBoolean()).isTrue();
        assertThat(draft.isChanged()).isFalse();
    }

    @Test
    void editsOfDifferentThingsMergeAndEditsOfOneThingDoNot() {
        draft.edit("queue", json -> json.put("processorId", "fast"));
        PipelineDetail elsewhere =
                version(2, json -> json.withObject("/targets/t").put("collection", "two"));
        draft.syncWith(elsewhere);

        assertThat(draft.newer().getValue()).isEqualTo(elsewhere);
        assertThat(draft.merged(elsewhere).orElseThrow()).contains("\"fast\"", "\"two\"");
        assertThat(draft.merged(version(2, json -> json.put("processorId", "slow"))))
                .isEmpty();
    }

    @Test
    void aPublishedDraftTakesThePlaceholderOfItsSalt() {
        draft.edit(
                "salt",
                json -> json.withObject("/nodes/hash/transformation_params").put("salt", "s3cret"));

        draft.published(
                draft.now(),
                version(
                        2,
                        json -> json.withObject("/nodes/hash/transformation_params")
                                .put("salt", "${SALT_1}")));

        assertThat(draft.isChanged()).isFalse();
        assertThat(draft.now().text()).doesNotContain("s3cret");
    }

    @Test
    void twoDifferentNamesAreAConflict() {
        draft.edit("name", json -> json.put("pipelineName", "Mine"));
        draft.syncWith(version(2, json -> json.put("pipelineName", "Theirs")));

        assertThat(draft.newer().getValue()).isNotNull();
        assertThat(draft.now().text()).contains("Mine");
    }

    @Test
    void aStoredDraftComesBackWithTheVersionThatItStartedFrom(@TempDir Path folder) throws IOException {
        var store = new DraftStore(folder);
        store.put(version(1, json -> json.put("n", new BigDecimal("1.10"))), "{ half typed");
        store.flush();

        DraftStore.StoredDraft kept = new DraftStore(folder).find("id").orElseThrow();

        assertThat(kept.text()).isEqualTo("{ half typed");
        assertThat(kept.base().definition().toString()).contains("1.10");
    }

    @Test
    void aDamagedDraftIsSetAsideAndThePipelineStillOpens(@TempDir Path folder) throws IOException {
        Path drafts = Files.createDirectories(folder.resolve("drafts"));
        Files.writeString(drafts.resolve("id.json"), "{\"format\": 1, \"te");

        assertThat(new DraftStore(folder).find("id")).isEmpty();
        assertThat(drafts.resolve("id.json.unreadable")).exists();
    }

    @Test
    void aNodeThatNothingReachesAndAStepThatLeadsNowhereAreProblemsAtTheirCards() {
        StepKind trim = Steps.KINDS.stream()
                .filter(kind -> kind.name().equals("trim"))
                .findFirst()
                .orElseThrow();
        draft.edit("add", json -> {
            GraphEdits.addStep(json, InsertionPoint.UNCONNECTED, trim);
            GraphEdits.addStep(json, InsertionPoint.beside(GraphElement.Intake.SCHEMA), trim);
        });

        DraftValidation validate = DraftValidation.of(draft.now(), version(1, _ -> {}));

        assertThat(validate.pipeline()).as("the draft can still be tried").isNotNull();
        assertThat(validate.at(new GraphElement.Vertex("trim")))
                .singleElement()
                .asString()
                .contains("is not connected");
        assertThat(validate.at(new GraphElement.Vertex("trim_2")))
                .singleElement()
                .asString()
                .contains("leads nowhere");
    }

    @Test
    void saysInWordsWhatChanged() {
        draft.edit("edit", json -> {
            GraphEdits.addFilter(json, InsertionPoint.at(Graph.of(json), GraphElement.Intake.SCHEMA), "id");
            json.withObject("/targets/t").put("collection", "two");
        });

        assertThat(DefinitionChanges.between(
                        version(1, _ -> {}).definition(), draft.now().at("")))
                .extracting(change -> change.kind() + " " + change.text())
                .containsExactly(
                        "ADDED Node filter",
                        "ADDED Link Schema → filter",
                        "ADDED Link filter › keep → store",
                        "REMOVED Link Schema → store",
                        "CHANGED Target t: collection \"one\" → \"two\"");
    }

    private static PipelineDetail version(int number, Consumer<ObjectNode> change) {
        ObjectNode definition = Json.read(FIRST, ObjectNode.class);
        change.accept(definition);
        return new PipelineDetail(
                new PipelineSummary("id", PipelineRef.parse("a/b/p"), "p", number, true, false),
                definition,
                Map.of(),
                "default",
                "admin",
                Instant.EPOCH,
                null);
    }
}
