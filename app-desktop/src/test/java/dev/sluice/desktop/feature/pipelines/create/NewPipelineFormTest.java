package dev.sluice.desktop.feature.pipelines.create;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.desktop.testkit.Fx;
import dev.sluice.desktop.testkit.ViewModelFixture;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.Catalog;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.TenantApi;
import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.domain.api.source.SourceApi.Item;
import dev.sluice.domain.api.source.SourceApi.ItemKind;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.schedule.Schedule;
import dev.sluice.domain.source.PipelineSource;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javafx.scene.layout.StackPane;
import org.junit.jupiter.api.Test;

class NewPipelineFormTest {
    @Test
    void aSourceIsPickedAndSampledInANewProjectAndGoesIntoThePipeline() {
        try (var fixture = new ViewModelFixture()) {
            answer(fixture);
            List<Runnable> open = new ArrayList<>();
            try (var console = new ConsoleDriver(fixture, workspace -> {
                var model = new NewPipelineViewModel(workspace, new Catalog(List.of()), new CatalogScope.All());
                model.organisation.set("acme");
                model.project.set("shop");
                var form = new NewPipelineForm(model, PipelineOrigin.sample(workspace, List.of()), _ -> {});
                open.add(() -> workspace.dialogs().open(form.sheet()));
                return new StackPane();
            })) {
                Fx.run(open.getFirst());
                console.click("Fetch from a source…");
                console.click("Create project");
                console.type("Folder", "/srv/in/old");
                console.click("Browse the folders");
                console.click("Up");
                console.click("orders.csv");
                console.snapshot("source-folders");
                console.click("Use this folder");
                console.choose("Fetch", "Monthly");
                console.snapshot("source-new");
                console.click("Take a sample");
                console.sees("2 records", "order_id", "Fetches from /srv/in, on day 1 of each month at 06:00");
                console.snapshot("source-proposal");
                console.click("Create");
                console.eventually(() ->
                        assertThat(fixture.sent(CatalogApi.NewPipeline.class)).hasSize(1));
            }

            JsonNode sent =
                    fixture.sent(CatalogApi.NewPipeline.class).getFirst().definition();
            PipelineSource source = Pipeline.parse(sent, Map.of()).sources().get("folder");
            assertThat(source.options()).extracting("path", "pattern").containsExactly("/srv/in", "*.csv");
            assertThat(source.schedule()).isEqualTo(new Schedule.Cron("0 6 1 * *", ZoneId.systemDefault()));
        }
    }

    private static void answer(ViewModelFixture fixture) {
        fixture.answer(
                TenantApi.CREATE_PROJECT,
                asked -> new CatalogApi.Project("p", asked.project(), "shop", null, Map.of(), List.of()));
        List<Item> files = List.of(
                new Item("old", "/srv/in/old", ItemKind.FOLDER, null, null, null),
                new Item("orders.csv", "/srv/in/orders.csv", ItemKind.FILE, 64L, Instant.EPOCH, null));
        fixture.answer(
                SourceApi.BROWSE,
                asked ->
                        new SourceApi.Listing(asked.path(), "/srv/in".equals(asked.path()) ? files : List.of(), false));
        byte[] rows =
                "order_id;customer;total\n1;Müller & Söhne;12,50\n2;Bo Nilsson;3,10\n".getBytes(StandardCharsets.UTF_8);
        fixture.answer(
                SourceApi.SAMPLE,
                _ -> new SourceApi.SourceSample(
                        "orders.csv", Base64.getEncoder().encodeToString(rows)));
        fixture.answer(
                CatalogApi.CREATE_PIPELINE,
                asked -> new PipelineDetail(
                        null, asked.definition(), Map.of(), "default", "owner", Instant.EPOCH, null));
    }
}
