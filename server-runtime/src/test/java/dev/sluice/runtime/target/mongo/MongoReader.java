package dev.sluice.runtime.target.mongo;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Projections;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.target.Destination;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import org.bson.BsonDocument;
import org.bson.json.JsonMode;
import org.bson.json.JsonWriterSettings;

/** Reads collections back with MongoDB's own driver. */
final class MongoReader {
    private static final JsonWriterSettings PLAIN = JsonWriterSettings.builder()
            .outputMode(JsonMode.RELAXED)
            .decimal128Converter((number, json) -> json.writeNumber(number.toString()))
            .dateTimeConverter((millis, json) ->
                    json.writeString(Instant.ofEpochMilli(millis).toString()))
            .build();

    private MongoReader() {}

    static Destination destination(MongoDatabase database) {
        return new Destination(
                "a new collection",
                Destination.Shape.DOCUMENTS,
                Destination.Keys.REPLACE,
                ChronoUnit.MILLIS,
                ChronoUnit.NANOS,
                name -> new Destination.Place(
                        "{\"collection\": \"" + name + "\"}",
                        () -> database.getCollection(name, BsonDocument.class)
                                .find()
                                .projection(Projections.exclude("_id", "_arrived"))
                                .map(document -> Json.read(document.toJson(PLAIN), JsonNode.class))
                                .into(new ArrayList<>())));
    }
}
