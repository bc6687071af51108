package dev.sluice.runtime.target.mongo;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.WriteModel;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.bson.Document;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;

/**
 * Writes that replace the document with the same key, unless that one arrived later. A new document's {@code _id}
 * derives from its key, so batches that race cannot insert one key twice, and no unique index is needed.
 */
final class MongoUpserts {
    static final String ARRIVED = "_arrived";
    private static final UpdateOptions UPSERT = new UpdateOptions().upsert(true);

    private final List<FieldKey> keyFields;
    // Empty if some name cannot be written in a query. Then the derived _id alone finds the document.
    private final List<List<String>> paths;

    MongoUpserts(List<FieldKey> keyFields) {
        this.keyFields = keyFields;
        List<List<String>> addressable =
                keyFields.stream().flatMap(key -> path(key).stream()).toList();
        this.paths = addressable.size() == keyFields.size() ? addressable : List.of();
    }

    Optional<Bson> index() {
        return paths.isEmpty()
                ? Optional.empty()
                : Optional.of(Indexes.ascending(
                        paths.stream().map(path -> String.join(".", path)).toList()));
    }

    WriteModel<RawBsonDocument> of(Delivery delivery, BsonEncoder encoder) {
        String arrived = delivery.arrivalOrder();
        RawBsonDocument document = encoder.encode(ARRIVED, arrived, delivery.data());
        String id = delivery.keyDigest(keyFields, JsonNode::toString);
        Bson filter = paths.isEmpty()
                ? Filters.eq(id)
                : Filters.and(paths.stream()
                        .<Bson>map(path ->
                                new BsonDocument(String.join(".", path), new BsonDocument("$eq", at(document, path))))
                        .toList());
        // $literal keeps a value such as "$price" from being read as an expression.
        Document replacement = call(
                "$mergeObjects", new Document("_id", call("$ifNull", "$_id", id)), new Document("$literal", document));
        Document isNewest = call("$lte", call("$ifNull", "$" + ARRIVED, ""), arrived);
        return new UpdateOneModel<>(
                filter, List.of(new Document("$replaceWith", call("$cond", isNewest, replacement, "$$ROOT"))), UPSERT);
    }

    private static Optional<List<String>> path(FieldKey key) {
        List<String> names = new ArrayList<>();
        for (FieldKey.Part part : key.parts()) {
            if (!(part instanceof FieldKey.Part.Name(String name)) || !name.matches("[^$.\\x00][^.\\x00]*")) {
                return Optional.empty();
            }
            names.add(names.isEmpty() ? BsonEncoder.storedName(name) : name);
        }
        return Optional.of(names);
    }

    private static BsonValue at(BsonDocument document, List<String> path) {
        BsonValue value = document;
        for (String name : path) {
            value = Objects.requireNonNull(value.asDocument().get(name));
        }
        return value;
    }

    private static Document call(String operator, Object... arguments) {
        return new Document(operator, List.of(arguments));
    }
}
