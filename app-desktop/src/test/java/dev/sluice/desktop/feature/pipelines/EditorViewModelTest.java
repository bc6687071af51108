package dev.sluice.desktop.feature.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.feature.pipelines.draft.DraftStore;
import dev.sluice.desktop.testkit.ViewModelFixture;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.CatalogApi.PipelineSummary;
import dev.sluice.domain.api.TrafficApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EditorViewModelTest {
    private static final PipelineRef ORDERS = PipelineRef.parse("acme/shops/orders");

    private final ViewModelFixture fixture = new ViewModelFixture();
    private EditorViewModel editor;

    @BeforeEach
    void open(@TempDir Path folder) {
        fixture.answer(CatalogApi.PIPELINE, _ -> version(1, "first"));
        fixture.answer(TrafficApi.NODES, _ -> {
            throw ApiException.notFound("No traffic.");
        });
        editor = new EditorViewModel(fixture.workspace(), new DraftStore(folder), () -> {});
        editor.open(ORDERS);
        fixture.runUntil(() -> editor.draft.live().isPresent());
        editor.draft.edit("change the queue", json -> json.put("processorId", "mine"));
    }

    @AfterEach
    void close() {
        fixture.close();
    }

    @Test
    void aDraftIsStillThereWhenItsPipelineIsOpenedAgain() {
        editor.open(null);
        editor.open(ORDERS);
        fixture.runUntil(() -> editor.draft.live().isPresent());

        assertThat(editor.draft.now().at("/processorId").asText()).isEqualTo("mine");
    }

    @Test
    void aConflictKeepsTheDraftAndFetchesTheNewerVersion() {
        fixture.answer(CatalogApi.PIPELINE, _ -> version(2, "theirs"));
        fixture.answer(CatalogApi.SAVE_PIPELINE, _ -> {
            throw ApiException.conflict("Version 2 exists.");
        });
        List<Boolean> published = new ArrayList<>();
        editor.publish("", published::add);
        fixture.runUntil(() -> !published.isEmpty());

        assertThat(published).containsExactly(false);
        assertThat(editor.draft.newer().getValue().summary().version()).isEqualTo(2);
        assertThat(editor.draft.now().at("/processorId").asText()).isEqualTo("mine");
    }

    @Test
    void renamingPublishesTheLiveVersionAndNotTheDraft() {
        fixture.answer(CatalogApi.SAVE_PIPELINE, _ -> version(2, "first"));
        editor.rename(editor.draft.live().orElseThrow());
        fixture.submit("Till rolls");
        fixture.runUntil(() -> !fixture.sent(CatalogApi.NewVersion.class).isEmpty());

        assertThat(fixture.sent(CatalogApi.NewVersion.class).getFirst().definition())
                .isEqualTo(Json.object().put("processorId", "first").put("pipelineName", "Till rolls"));
    }

    private static PipelineDetail version(int number, String queue) {
        return new PipelineDetail(
                new PipelineSummary("id", ORDERS, "Orders", number, true, false),
                Json.object().put("processorId", queue),
                Map.of(),
                queue,
                "owner",
                Instant.EPOCH,
                null);
    }
}
