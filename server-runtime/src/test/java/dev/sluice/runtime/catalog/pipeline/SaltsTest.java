package dev.sluice.runtime.catalog.pipeline;

import static dev.sluice.runtime.testkit.FailingProject.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.api.DraftApi;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.platform.home.RuntimeLog;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FailingProject;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SaltsTest {
    private static final String SALT = "s3cret-pepper";
    private static final String PREPARE =
            "prepare: [{transformation_fn: hash, transformation_params: {key: symbol, salt: %s}}]".formatted(SALT);
    private static final String HASH_OF_S0 = DigestUtils.sha256Hex(SALT + "S0");

    private final TestRuntime runtime = SharedRuntime.get();
    private final AdminApi api = runtime.api();
    private final FailingProject project = new FailingProject(runtime);

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        project.close();
    }

    @Test
    void aSaltIsUsedButNeitherShownNorStoredInClear() throws IOException {
        project.define(PREPARE, "schema: {fields: [{name: close, type: decimal}]}");
        project.send(FailingProject.records(1, "1"));
        project.fail(FailingProject.records(1, "\"n/a\""));
        String repair = """
                [{"transformation_fn": "Transformation.JSON.hash", "transformation_params": {"key": "close", "salt": "s3cret-2", "to": "was"}},
                 {"transformation_fn": "remove_key", "transformation_params": {"key": "close"}}]""";

        DraftApi.Draft draft = api.call(DraftApi.CREATE, new DraftApi.NewDraft(project.pipeline, json(repair), null));
        var preview =
                api.call(ReplayApi.PREVIEW, new ReplayApi.PreviewRequest(project.open, draft.repair(), null, null));
        ReplayApi.Job job = project.atRest(project.start(project.open, repair, null));
        var approved = api.call(DraftApi.APPROVE, new DraftApi.OfDraft(draft.id(), true));
        var savedAgain =
                api.call(ReplayApi.SAVE_REPAIR, new ReplayApi.SavedRepair(project.pipeline, json(repair), null));

        String hashOfClose = DigestUtils.sha256Hex("s3cret-2n/a");
        assertThat(preview.passed()).isOne();
        assertThat(project.stored().distinct("symbol", String.class)).containsExactly(HASH_OF_S0);
        assertThat(project.stored().distinct("was", String.class)).containsExactly(hashOfClose);
        assertThat(savedAgain.summary().version()).isEqualTo(approved.summary().version());
        assertThat(List.of(
                        Json.text(List.of(draft, preview, job, approved)),
                        export(),
                        runtime.cli("audit", "--json").out(),
                        Files.readString(RuntimeLog.file(runtime.home()))))
                .allSatisfy(text -> assertThat(text).isNotEmpty().doesNotContain("s3cret-"));
        MongoDatabase database = runtime.mongo().getDatabase("sluice");
        for (String collection : database.listCollectionNames()) {
            assertThat(database.getCollection(collection).find())
                    .as(collection)
                    .noneMatch(stored -> stored.toString().matches("(?s).*s3cret-(2|pepper).*"));
        }
    }

    @Test
    void anExportKeepsItsSaltInItsProjectAndNeedsTheVariableElsewhere() throws IOException {
        project.define(PREPARE);
        ObjectNode exported = (ObjectNode) json(export());
        String variable = exported.findValue("salt").asText().replaceAll("[${}]", "");

        assertThat(runtime.apply(Json.text(exported)).changes()).isEmpty();
        project.define(PREPARE);
        assertThat(json(export())).isEqualTo(exported);

        try (var other = new FailingProject(runtime)) {
            exported.put("organisation", other.project.organisation()).remove("connectors");
            String bundle = Files.writeString(folder.resolve("bundle.json"), Json.text(exported))
                    .toString();
            assertThat(runtime.cli("apply", bundle).err()).contains(variable + " is not set");
            Cli applied = Cli.run(environmentWith(variable), "apply", bundle);
            assertThat(applied.exitCode()).as("%s", applied).isZero();
            other.send(FailingProject.records(1, "1"));
            await().atMost(FailingProject.SOON)
                    .untilAsserted(() -> assertThat(other.stored().distinct("symbol", String.class))
                            .containsExactly(HASH_OF_S0));
        }
    }

    @Test
    void aBundleThatSpellsOutASavedSaltDoesNotUndoIt() {
        String repair = """
                [{"transformation_fn": "hash", "transformation_params": {"key": "symbol", "salt": "%s"}}]""".formatted(SALT);
        var saved = api.call(ReplayApi.SAVE_REPAIR, new ReplayApi.SavedRepair(project.pipeline, json(repair), null));

        assertThatThrownBy(() -> project.define(PREPARE.replace(SALT, "s3cret-other")))
                .hasMessageContaining("would undo")
                .hasMessageNotContaining("s3cret");
        project.define(PREPARE);

        assertThat(json(export()).findValue("salt"))
                .isEqualTo(saved.definition().findValue("salt"));
    }

    @Test
    void aPreviewGivesTheHashWithTheVariableAndAStandInWithout() throws IOException {
        project.define(PREPARE);
        String exported = export();
        String file = Files.writeString(folder.resolve("a.csv"), "symbol,close\nS0,1\n")
                .toString();
        String own = exported.replaceFirst("SALT_\\w+", "PEPPER");

        for (String text : List.of(exported, own)) {
            String bundle =
                    Files.writeString(folder.resolve("bundle.json"), text).toString();
            String variable = json(text).findValue("salt").asText().replaceAll("[${}]", "");
            assertThat(runtime.cli("preview", file, "--bundle", bundle).out())
                    .containsPattern("\"stand-in:[0-9a-f]{55}\"");
            assertThat(Cli.run(environmentWith(variable), "preview", file, "--bundle", bundle)
                            .out())
                    .contains(HASH_OF_S0);
        }
    }

    private String export() {
        return runtime.cli("export", "--project", project.project.toString()).out();
    }

    private Map<String, String> environmentWith(String variable) {
        Map<String, String> environment = new HashMap<>(runtime.environment());
        environment.put(variable, SALT);
        return environment;
    }
}
