package dev.sluice.runtime.catalog.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.ConnectorApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.domain.target.Finding;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ConnectorRoutesTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private final AdminApi api = runtime.api();
    private final ProjectRef project = TestRuntime.newProject();
    private final HttpSink sink = new HttpSink();

    @BeforeEach
    void create() {
        runtime.apply(project, """
                connectors: {shop: {type: http, url: "%s", headers: {X-Token: s3cret}}}
                pipelines:
                  - {pipelineCode: p, startNodeId: e, nodes: {e: {type: end, target_id: t}}, targets: {t: {connector: shop}}}
                """.formatted(sink.url()));
    }

    @AfterEach
    void close() {
        sink.close();
    }

    @Test
    void aSecretIsNeverShownAndIsKeptWhenTheRestIsEdited() {
        ConnectorApi.ConnectorInfo shop = list().getFirst();
        assertThat(shop.secrets()).containsExactly("/url", "/headers/X-Token");
        assertThat(shop.usedBy()).containsExactly(project.pipeline("p"));

        var saved = api.call(
                ConnectorApi.SAVE,
                new ConnectorApi.Definition(
                        project,
                        "shop",
                        shop.definition().<ObjectNode>deepCopy().put("timeoutSeconds", 5)));
        var findings = api.call(ConnectorApi.TEST, new ConnectorApi.Trial(project, "shop", saved.definition()));

        assertThat(Json.text(List.of(shop, saved, findings))).doesNotContain("s3cret");
        assertThat(findings.findings()).extracting(Finding::level).containsExactly(Finding.Level.GOOD);
        assertThat(sink.requests().getFirst().headers().getFirst("X-Token")).isEqualTo("s3cret");
    }

    @Test
    void aFlawPointsIntoTheDefinitionAndATakenNameIsRefused() {
        assertThatThrownBy(() -> api.call(
                        ConnectorApi.CREATE,
                        new ConnectorApi.Definition(
                                project,
                                "other",
                                Json.object().put("type", "http").put("url", "nowhere"))))
                .isInstanceOfSatisfying(
                        ApiException.class,
                        refusal -> assertThat(refusal.flaws())
                                .extracting(Flaw::path)
                                .containsExactly("/url"));
        assertThatThrownBy(() -> api.call(
                        ConnectorApi.CREATE,
                        new ConnectorApi.Definition(
                                project, "shop", list().getFirst().definition())))
                .hasMessageContaining("already has a connector shop");
    }

    @Test
    void onlyAConnectorThatNoPipelineUsesCanBeDeleted() {
        api.call(
                ConnectorApi.CREATE,
                new ConnectorApi.Definition(
                        project, "spare", Json.object().put("type", "http").put("url", sink.url())));

        api.call(ConnectorApi.DELETE, new ConnectorApi.OfConnector(project, "spare"));

        assertThatThrownBy(() -> api.call(ConnectorApi.DELETE, new ConnectorApi.OfConnector(project, "shop")))
                .hasMessageContaining("is used by p");
        assertThat(list())
                .extracting(ConnectorApi.ConnectorInfo::name)
                .containsExactly("shop", "local-mongodb", "local-objects", "local-folder");
    }

    private List<ConnectorApi.ConnectorInfo> list() {
        return api.call(ConnectorApi.LIST, new CatalogApi.OfProject(project)).connectors();
    }
}
