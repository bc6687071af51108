package dev.sluice.desktop.feature.pipelines.versions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.feature.pipelines.draft.Draft;
import dev.sluice.desktop.testkit.ViewModelFixture;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.CatalogApi.PipelineSummary;
import dev.sluice.domain.api.VersionApi;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class VersionsViewModelTest {
    private final ViewModelFixture fixture = new ViewModelFixture();
    private final Draft draft = new Draft();
    private final VersionsViewModel model = new VersionsViewModel(fixture.workspace(), draft);

    @BeforeEach
    void open() {
        fixture.answer(
                VersionApi.SHOW,
                of -> new VersionApi.Version(
                        stamp(of.version()), Json.object().put("processorId", "v" + of.version())));
        var summary = new PipelineSummary("id", PipelineRef.parse("acme/shops/orders"), "Orders", 3, true, true);
        draft.syncWith(new PipelineDetail(
                summary, Json.object().put("paused", true), Map.of(), "default", "owner", Instant.EPOCH, null));
    }

    @AfterEach
    void close() {
        fixture.close();
    }

    @Test
    void theLiveVersionIsComparedWithTheOneBeforeItAndAnyOtherWithTheLiveOne() {
        assertThat(compared(3)).containsExactly("Version 2", "Version 3");
        assertThat(compared(1)).containsExactly("Version 1", "Version 3");
        assertThat(model.others.stream().map(VersionsViewModel::name))
                .containsExactly("The draft", "Version 3", "Version 2");
    }

    @Test
    void copyingAnEarlierVersionToTheDraftLeavesThePipelinePaused() {
        compared(1);
        model.copyToDraft(model.pair.value().orElseThrow().selected());

        assertThat(draft.now().at(""))
                .isEqualTo(Json.object().put("processorId", "v1").put("paused", true));
    }

    private List<String> compared(int version) {
        model.select(stamp(version));
        fixture.runUntil(() -> model.pair.value().isPresent());
        VersionsViewModel.Pair pair = model.pair.value().orElseThrow();
        return List.of(pair.earlier().name(), pair.later().name());
    }

    private static VersionApi.Stamp stamp(int version) {
        return new VersionApi.Stamp(version, "owner", Instant.EPOCH, null);
    }
}
