package dev.sluice.runtime.cli.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.KeyApi;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.pipeline.BundleVariables;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectCommandsTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private final ProjectRef project = TestRuntime.newProject();

    @TempDir
    Path folder;

    @Test
    void aSecretComesFromTheEnvironmentAndStaysOutOfTheExport() throws IOException {
        Path bundle = bundle("store");
        assertThat(runtime.cli("apply", bundle.toString()).err())
                .contains("/connectors/shop/headers/Authorization", "SLUICE_SHOP_KEY");

        Cli applied = apply(bundle);
        Cli exported = runtime.cli("export", "--project", project.toString());

        assertThat(applied.out()).contains("pipeline orders created");
        assertThat(exported.out())
                .contains("Bestellungen für 東京 ${SLUICE_SHOP_KEY}")
                .doesNotContain("s3cret");
        Path copy = Files.writeString(folder.resolve("exported.json"), exported.out());
        assertThat(List.of(apply(bundle), runtime.cli("apply", copy.toString())))
                .allSatisfy(again -> {
                    assertThat(again.exitCode()).isZero();
                    assertThat(again.err()).startsWith("Nothing changed");
                });
    }

    @Test
    void aValueIsFilledInAsItIs() {
        JsonNode bundle = Json.read(
                "{\"connectors\": {\"a\": {\"url\": \"${A}/${B}\", \"list\": [\"${A}\", 1]}}}", JsonNode.class);

        assertThat(BundleVariables.fill(bundle, Map.of("A", "$1\\\"${C}", "C", "c"))
                        .at("/connectors/a"))
                .isEqualTo(Json.tree(Map.of("url", "$1\\\"${C}/${B}", "list", List.of("$1\\\"${C}", 1))));
    }

    @Test
    void aFlawIsShownWithItsPlaceAndNothingIsCreated() throws IOException {
        Cli cli = apply(bundle("nowhere"));

        assertThat(cli.exitCode()).isEqualTo(1);
        assertThat(cli.err())
                .contains("bundle.yaml was not applied", "  /pipelines/0/startNodeId: There is no node \"nowhere\"");
        assertThat(runtime.cli("export", "--project", project.toString()).exitCode())
                .isEqualTo(1);
    }

    @Test
    void aKeyIsPrintedAloneListedByIdAndRevoked() throws IOException {
        apply(bundle("store"));

        Cli created = runtime.cli("key", "create", "--project", project.toString(), "--name", "shop");
        String key = created.out().strip();
        assertThat(created.out()).matches("\\S+\n");
        assertThat(runtime.cli("key", "list", "--project", project.toString()).out())
                .contains(KeyApi.idOf(key), "shop")
                .doesNotContain(key);

        assertThat(runtime.cli("key", "revoke", key).exitCode()).isZero();
        assertThat(runtime.cli("key", "list", "--project", project.toString(), "--json")
                        .json()
                        .has("revokedAt"))
                .isTrue();
        assertThat(runtime.cli("key", "revoke", "000000000000").exitCode()).isEqualTo(1);
    }

    private Cli apply(Path bundle) {
        Map<String, String> environment = new HashMap<>(runtime.environment());
        environment.put("SLUICE_SHOP_KEY", "s3cret");
        return Cli.run(environment, "apply", bundle.toString());
    }

    private Path bundle(String start) throws IOException {
        return Files.writeString(
                folder.resolve("bundle.yaml"), """
                organisation: %s
                project: %s
                connectors:
                  shop: {type: http, url: "http://127.0.0.1:1/in", headers: {Authorization: "Bearer ${SLUICE_SHOP_KEY}"}}
                pipelines:
                  - pipelineCode: orders
                    pipelineName: Bestellungen für 東京 ${SLUICE_SHOP_KEY}
                    startNodeId: %s
                    nodes: {store: {type: end, target_id: shop}}
                    targets: {shop: {connector: shop}}
                """.formatted(project.organisation(), project.project(), start));
    }
}
