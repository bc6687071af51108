package dev.sluice.runtime.migration;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.catalog.pipeline.SaltStore;
import dev.sluice.runtime.platform.secret.Vault;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import org.bson.Document;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SaltsMigrationTest {
    private final MongoDatabase database = SharedRuntime.get().data(TestRuntime.newProject());
    private final SaltStore salts = new SaltStore(database, new Vault(new byte[32]));

    /** Releases 1 to 3 filled no variable in a salt, so a salt that looks like one is that very text. */
    @ParameterizedTest
    @ValueSource(strings = {"s3cret", "${s3cret}", "s3cret \\\"ü\\\" $1"})
    void everyStoredSaltIsHiddenAndStillTheSame(String salt) {
        String step = """
                {"transformation_fn":"hash","transformation_params":{"key":"card","salt":"%s"}}""".formatted(salt);
        String version = "{\"prepare\":[%s],\"nodes\":{\"a\":%s},\"digits\":1.50}".formatted(step, step);
        String job = "{\"plan\":{\"repair\":[%s]}}".formatted(step);
        database.getCollection("pipelines").insertOne(new Document("_id", "prices").append("projectId", "markets"));
        insert("pipelineVersions", "prices", "definition", version);
        insert("repairDrafts", "prices", "repair", "[" + step + "]");
        insert("replay_jobs", "prices", "json", job);
        insert("replay_jobs", "deleted", "json", job);

        new SaltsMigration(database, salts).run();
        new SaltsMigration(database, salts).run();

        for (String collection : database.listCollectionNames()) {
            assertThat(database.getCollection(collection).find())
                    .noneMatch(stored -> stored.toJson().contains("s3cret"));
        }
        assertThat(database.getCollection("salts").countDocuments()).isOne();
        assertThat(revealed("pipelineVersions", "definition")).isEqualTo(version);
        assertThat(revealed("repairDrafts", "repair")).isEqualTo("[" + step + "]");
        assertThat(revealed("replay_jobs", "json")).isEqualTo(job);
    }

    private void insert(String collection, String pipelineId, String field, String json) {
        database.getCollection(collection).insertOne(new Document("pipelineId", pipelineId).append(field, json));
    }

    /** As after a change of the pipeline, which hides the salts of its stored definition once more. */
    private String revealed(String collection, String field) {
        String stored = database.getCollection(collection)
                .find(Filters.eq("pipelineId", "prices"))
                .first()
                .getString(field);
        return Json.text(salts.reveal("markets", salts.hide("markets", Json.read(stored, JsonNode.class))));
    }
}
