package dev.sluice.runtime.target.mongo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.mongodb.MongoExecutionTimeoutException;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Sorts;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.FieldType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;
import org.bson.json.JsonMode;
import org.bson.json.JsonWriterSettings;
import org.jspecify.annotations.Nullable;

/** Reads a collection's newest documents as plain JSON, with dates as ISO text and ObjectIds as their digits. */
final class LatestDocuments {
    private static final int SORT_SECONDS = 2;
    private static final int MAX_CHARACTERS = 8 << 20;
    private static final int LARGEST_SHOWN_WHOLE = 64 << 10;
    private static final int BRIEF_FIELDS = 100;
    private static final int BRIEF_CHARACTERS = 500;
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
            .dateTimeConverter((millis, json) ->
                    json.writeString(Instant.ofEpochMilli(millis).toString()))
            .objectIdConverter((id, json) -> json.writeString(id.toHexString()))
            .build();

    private LatestDocuments() {}

    /**
     * A field that is typed as a date is shown without its midnight.
     *
     * @param order the field whose greatest value is the newest, or null for the order of insertion
     */
    static List<JsonNode> read(
            MongoCollection<BsonDocument> collection,
            @Nullable String order,
            Map<FieldKey, FieldType> dates,
            int limit) {
        List<JsonNode> records = newest(collection, order, limit);
        for (JsonNode record : records) {
            dates.forEach((key, type) -> {
                if (type == FieldType.DATE && key.read(record) instanceof TextNode text) {
                    key.write(
                            (ObjectNode) record, TextNode.valueOf(text.asText().replace("T00:00:00Z", "")));
                }
            });
        }
        return records;
    }

    /** A document to show among others. One that is large has its long values cut, and at most some of its fields. */
    static JsonNode brief(RawBsonDocument document) {
        if (TargetCollection.size(document) <= LARGEST_SHOWN_WHOLE) {
            return Json.read(document.toJson(PLAIN), JsonNode.class);
        }
        ObjectNode brief = Json.object();
        document.entrySet().stream().limit(BRIEF_FIELDS).forEach(field -> {
            String json = new BsonDocument("v", field.getValue()).toJson(PLAIN);
            String name = Values.truncate(field.getKey(), BRIEF_CHARACTERS);
            if (json.length() <= BRIEF_CHARACTERS) {
                brief.set(name, Json.read(json, JsonNode.class).get("v"));
            } else {
                String text = field.getValue() instanceof BsonString string ? string.getValue() : "";
                // Part of an object cannot be checked for sensitive fields, so none of it is shown.
                brief.put(name, text.isEmpty() ? "…" : Values.truncate(text, BRIEF_CHARACTERS));
            }
        });
        return brief;
    }

    private static List<JsonNode> newest(MongoCollection<BsonDocument> collection, @Nullable String order, int limit) {
        try {
            return read(collection, order == null ? LAST_INSERTED : Sorts.descending(order), limit);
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
