package dev.sluice.runtime.auth.apikey;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.KeyApi;
import dev.sluice.domain.api.KeyApi.KeyInfo;
import dev.sluice.domain.api.KeyApi.Rotation;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.testkit.EventClient;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.bson.Document;
import org.junit.jupiter.api.Test;

class ApiKeysTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private final PipelineRef pipeline = FileProject.typed().pipeline();
    private final ProjectRef project = pipeline.project();

    @Test
    void aKeysLastUseShowsAtOnceAndAWrongSecretDoesNotCount() {
        String used = runtime.createKey(project);
        String guessed = runtime.createKey(project);
        Instant before = Instant.now().truncatedTo(ChronoUnit.MILLIS);

        assertThat(status(used, pipeline)).isEqualTo(200);
        assertThat(status(guessed + "0", pipeline)).isEqualTo(401);

        assertThat(keys().getFirst().lastUsedAt()).isBetween(before, Instant.now());
        assertThat(keys().getLast().lastUsedAt()).isNull();
    }

    @Test
    void aUseIsStoredLaterAndNotByItsRequest() {
        String id = KeyApi.idOf(runtime.createKey(project));
        MongoCollection<Document> stored = runtime.mongo().getDatabase("sluice").getCollection("apiKeys");

        var uses = new ApiKeyUsage(stored);
        uses.recordUse(id);
        assertThat(stored.find(Filters.eq(id)).first()).doesNotContainKey(ApiKeyUsage.FIELD);
        uses.save();

        assertThat(keys().getFirst().lastUsedAt()).isNotNull();
    }

    @Test
    void rotatingRevokesTheKeysOfEveryProjectInTheOrganisationAndNoOthers() {
        PipelineRef sibling = new FileProject(runtime, new ProjectRef(project.organisation(), "other").pipeline("rows"))
                .define(FileProject.TYPED)
                .pipeline();
        PipelineRef stranger = FileProject.typed().pipeline();
        String own = runtime.createKey(project);
        String siblings = runtime.createKey(sibling.project());
        String strangers = runtime.createKey(stranger.project());
        runtime.api().call(KeyApi.REVOKE, new KeyApi.OfKey(runtime.createKey(project)));
        assertThat(status(own, pipeline)).isEqualTo(200);
        String secret = storedSecret();

        assertThat(runtime.api().call(KeyApi.ROTATE, impact()).keys()).isEqualTo(2);

        assertThat(storedSecret()).isNotEqualTo(secret);
        assertThat(List.of(status(own, pipeline), status(siblings, sibling), status(strangers, stranger)))
                .containsExactly(401, 401, 200);
        assertThat(keys()).allMatch(key -> key.revokedAt() != null);
        assertThat(status(runtime.createKey(project), pipeline)).isEqualTo(200);
    }

    @Test
    void aKeyMadeAfterTheCountWasAcceptedStopsTheRotation() {
        Rotation none = impact();
        String key = runtime.createKey(project);

        assertThatThrownBy(() -> runtime.api().call(KeyApi.ROTATE, none))
                .hasMessageContaining("revoke 1 working API key,");
        assertThat(status(key, pipeline)).isEqualTo(200);
    }

    private Rotation impact() {
        return runtime.api().call(KeyApi.ROTATION_IMPACT, new CatalogApi.OfOrganisation(project.organisation()));
    }

    private List<KeyInfo> keys() {
        return runtime.api()
                .call(KeyApi.LIST, new CatalogApi.OfProject(project))
                .keys();
    }

    private String storedSecret() {
        return runtime.mongo()
                .getDatabase("sluice")
                .getCollection("organisations")
                .distinct("secret", Filters.eq("code", project.organisation()), String.class)
                .first();
    }

    private int status(String key, PipelineRef to) {
        try (var sender = new EventClient(runtime, key)) {
            return sender.send(to.code(), "{\"n\": 1}").status();
        }
    }
}
