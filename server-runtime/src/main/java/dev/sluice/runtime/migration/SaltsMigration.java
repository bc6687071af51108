package dev.sluice.runtime.migration;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.step.Salts;
import dev.sluice.runtime.catalog.pipeline.SaltStore;
import org.bson.Document;

/** Releases 1 to 3 stored salts in clear, in versions, drafts and replay jobs. This moves them to the {@link SaltStore}. */
record SaltsMigration(MongoDatabase database, SaltStore salts) implements Runnable {
    @Override
    public void run() {
        hide("pipelineVersions", "definition");
        hide("repairDrafts", "repair");
        hide("replay_jobs", "json");
    }

    /** {@code field} holds JSON as text. */
    private void hide(String collection, String field) {
        MongoCollection<Document> documents = database.getCollection(collection);
        for (Document stored : documents.find(Filters.regex(field, "\"salt\""))) {
            Document pipeline = database.getCollection("pipelines")
                    .find(Filters.eq(stored.getString("pipelineId")))
                    .first();
            String text = stored.getString(field);
            // A job outlasts its pipeline, but can no longer run, so its salt need not be kept.
            JsonNode hidden = Salts.replace(
                    Json.read(text, JsonNode.class),
                    salt -> pipeline == null ? "${SALT}" : salts.store(pipeline.getString("projectId"), salt));
            documents.updateOne(
                    Filters.and(Filters.eq(stored.get("_id")), Filters.eq(field, text)),
                    Updates.set(field, Json.text(hidden)));
        }
    }
}
