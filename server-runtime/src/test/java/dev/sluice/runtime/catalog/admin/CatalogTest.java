package dev.sluice.runtime.catalog.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.Change;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import io.minio.PutObjectArgs;
import java.util.Locale;
import org.bson.Document;
import org.junit.jupiter.api.Test;

class CatalogTest {
    private static final String BUNDLE = """
            connectors:
              shop: {type: http, url: "http://127.0.0.1:9/in", headers: {Authorization: Bearer s3cret}}
            pipelines:
              - pipelineCode: prices
                startNodeId: notify
                nodes: {notify: {type: end, target_id: shop}}
                targets: {shop: {connector: shop}}
            """;

    private final TestRuntime runtime = SharedRuntime.get();
    private final ProjectRef project = TestRuntime.newProject();
    private final PipelineRef pipeline = project.pipeline("prices");

    @Test
    void applyingABundleAgainChangesNothing() {
        assertThat(runtime.apply(project, BUNDLE).changes())
                .extracting(Change::kind)
                .containsExactly("organisation", "project", "connector", "pipeline");

        assertThat(runtime.apply(project, BUNDLE).changes()).isEmpty();
        assertThat(current().summary().version()).isEqualTo(1);
    }

    @Test
    void anInvalidBundleChangesNothing() {
        runtime.apply(project, BUNDLE);
        JsonNode before = export();

        assertThatThrownBy(() -> runtime.apply(
                        project, BUNDLE.replace(":9/", ":10/") + "  - {pipelineCode: broken, startNodeId: gone}"))
                .isInstanceOfSatisfying(
                        ApiException.class,
                        refusal -> assertThat(refusal.flaws())
                                .extracting(Flaw::path)
                                .containsExactly("/pipelines/1/startNodeId"));

        assertThat(export()).isEqualTo(before);
    }

    @Test
    void anExportHoldsNoSecretAndAppliesBackAsItIsButNowhereElse() {
        runtime.apply(project, BUNDLE);

        String exported = Json.text(export());

        assertThat(exported).doesNotContain("s3cret", "9/in").contains("${SHOP_AUTHORIZATION}", "${SHOP_URL}");
        assertThat(runtime.apply(exported).changes()).isEmpty();
        assertThatThrownBy(() -> runtime.apply(TestRuntime.newProject(), exported))
                .hasMessageContaining("SHOP_AUTHORIZATION is not set");
    }

    @Test
    void neitherAConnectorsSecretNorAKeyIsStoredAsItIs() {
        runtime.apply(project, BUNDLE);
        String key = runtime.createKey(project);
        MongoDatabase database = runtime.mongo().getDatabase("sluice");

        assertThat(database.getCollection("connectors").find().map(Document::toJson))
                .isNotEmpty()
                .noneMatch(json -> json.contains("s3cret"));
        assertThat(database.getCollection("apiKeys").find().map(Document::toJson))
                .isNotEmpty()
                .noneMatch(json -> json.contains(key.substring(key.lastIndexOf('_') + 1)));
    }

    @Test
    void aStaleEditIsAConflictAndNotAnOverwrite() {
        runtime.apply(project, BUNDLE);

        assertThat(save(1, "pipelineName", "First").summary().version()).isEqualTo(2);

        assertThatThrownBy(() -> save(1, "pipelineName", "Second"))
                .isInstanceOfSatisfying(
                        ApiException.class,
                        refusal -> assertThat(refusal.code()).isEqualTo(ErrorCode.CONFLICT));
        assertThat(current().summary().name()).isEqualTo("First");
    }

    @Test
    void aCodeNeverChangesAndIsTakenInAnyCase() {
        runtime.apply(project, BUNDLE);
        ObjectNode twin = ((ObjectNode) current().definition()).put("pipelineCode", "PRICES");

        assertThatThrownBy(() -> save(1, "pipelineCode", "quotes")).hasMessageContaining("codes never change");
        assertThatThrownBy(
                        () -> runtime.api().call(CatalogApi.CREATE_PIPELINE, new CatalogApi.NewPipeline(project, twin)))
                .hasMessageContaining("already has a pipeline prices");
    }

    @Test
    void aConnectorKeepsItsTypeWhileAPipelineUsesIt() {
        runtime.apply(project, BUNDLE);

        assertThatThrownBy(() -> runtime.apply(
                        project, "connectors: {shop: {type: mongodb, uri: 'mongodb://127.0.0.1:9', database: d}}"))
                .hasMessageContaining("while the pipeline prices uses it");
    }

    @Test
    void aNewOrganisationCannotTakeAFolderThatHoldsObjects() throws Exception {
        runtime.minio()
                .putObject(PutObjectArgs.builder()
                        .bucket(runtime.credentials().s3().rawBucket())
                        .object(project.organisation().toUpperCase(Locale.ROOT) + "/theirs/notes.txt")
                        .data(new byte[1], 1)
                        .build());

        assertThatThrownBy(() -> runtime.apply(project, BUNDLE)).hasMessageContaining("already holds objects");
        assertThatThrownBy(this::export).hasMessageContaining("There is no project");
    }

    private CatalogApi.PipelineDetail current() {
        return runtime.api().call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(pipeline));
    }

    private CatalogApi.PipelineDetail save(int baseVersion, String field, String value) {
        ObjectNode edited = ((ObjectNode) current().definition()).put(field, value);
        return runtime.api()
                .call(CatalogApi.SAVE_PIPELINE, new CatalogApi.NewVersion(pipeline, baseVersion, edited, null));
    }

    private JsonNode export() {
        return runtime.api()
                .call(CatalogApi.EXPORT, new CatalogApi.OfProject(project))
                .bundle();
    }
}
