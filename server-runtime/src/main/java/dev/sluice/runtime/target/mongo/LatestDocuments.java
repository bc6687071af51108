package dev.sluice.runtime.target.mongo;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.MongoExecutionTimeoutException;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Sorts;
import dev.sluice.domain.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.bson.BsonDocument;
import org.bson.conversions.Bson;
import org.bson.json.JsonMode;
import org.bson.json.JsonWriterSettings;

/** Reads a collection's newest documents as plain JSON. */
final class LatestDocuments {
    private static final int SORT_SECONDS = 2;
    private static final int MAX_CHARACTERS = 8 << 20;
    private static final Bson LAST_INSERTED = Sorts.descending("$natural");
    private static final JsonWriterSettings PLAIN = JsonWriterSettings.builder()
            .outputMode(JsonMode.RELAXED)
            .decimal128Converter((number, json) -> {
                if (number.isFinite()) {
                    json.writeNumber(number.toString());
                } else {
                    json.writeString(number.toString());
                }
            })
            .build();

    private LatestDocuments() {}

    static List<JsonNode> read(MongoCollection<BsonDocument> collection, boolean upserts, int limit) {
        try {
            return read(collection, upserts ? Sorts.descending(MongoUpserts.ARRIVED) : LAST_INSERTED, limit);
        } catch (MongoExecutionTimeoutException e) {
            // No index is kept on the time of arrival, as every upsert would pay for it.
            return read(collection, LAST_INSERTED, limit);
        }
    }

    private static List<JsonNode> read(MongoCollection<BsonDocument> collection, Bson order, int limit) {
        List<JsonNode> records = new ArrayList<>();
        long characters = 0;
        try (var documents = collection
                .find()
                .sort(order)
                .limit(limit)
                .maxTime(SORT_SECONDS, TimeUnit.SECONDS)
                .cursor()) {
            while (characters < MAX_CHARACTERS && documents.hasNext()) {
                String json = documents.next().toJson(PLAIN);
                characters += json.length();
                records.add(Json.read(json, JsonNode.class));
            }
        }
        return records;
    }
}
