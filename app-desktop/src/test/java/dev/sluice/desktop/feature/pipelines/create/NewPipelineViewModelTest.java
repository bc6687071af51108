package dev.sluice.desktop.feature.pipelines.create;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.ViewModelFixture;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.Catalog;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.spec.Flaw;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class NewPipelineViewModelTest {
    private final ViewModelFixture fixture = new ViewModelFixture();
    private final CatalogApi.Project shops =
            new CatalogApi.Project("p", new ProjectRef("acme", "shops"), "Shops", null, Map.of(), List.of());
    private final NewPipelineViewModel model = new NewPipelineViewModel(
            fixture.workspace(),
            new Catalog(List.of(new CatalogApi.Organisation("o", "acme", "Acme", null, List.of(shops)))),
            new CatalogScope.All());

    @AfterEach
    void close() {
        fixture.close();
    }

    @Test
    void theCodeFollowsTheNameUntilItIsEditedAndATypedNameBeatsASuggestion() {
        model.suggestName("", "Café sales 2026!");
        assertThat(model.code.get()).isEqualTo("cafe_sales_2026");

        model.code.set("sales");
        model.name.set("Till rolls");
        model.suggestName("Café sales 2026!", "March");
        assertThat(List.of(model.name.get(), model.code.get())).containsExactly("Till rolls", "sales");
    }

    @Test
    void aMistypedProjectIsPointedOut() {
        assertThat(model.submission.message.getValue()).isNull();
        model.project.set("shosp");
        assertThat(model.submission.message.getValue().text())
                .isEqualTo("The project shosp is new, and will be created too.");
    }

    @Test
    void aRefusedDefinitionBecomesTheDraftOfAnInactivePipeline() {
        fixture.answer(CatalogApi.CREATE_PIPELINE, request -> {
            if (request.definition().has("broken")) {
                throw new ApiException(ErrorCode.CONFLICT, "Refused", List.of(new Flaw("/broken", "Unknown.")));
            }
            return new PipelineDetail(null, request.definition(), Map.of(), "default", "owner", Instant.EPOCH, null);
        });
        List<NewPipelineViewModel.Created> created = new ArrayList<>();
        model.name.set("Orders");
        model.create((code, _) -> Json.object().put("broken", code), created::add);
        fixture.runUntil(() -> !created.isEmpty());

        assertThat(created.getFirst().draft().path("broken").asText()).isEqualTo("orders");
        assertThat(created.getFirst().pipeline().definition().path("active").asBoolean(true))
                .isFalse();
    }
}
