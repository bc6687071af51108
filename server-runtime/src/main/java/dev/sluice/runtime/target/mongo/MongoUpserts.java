package dev.sluice.runtime.target.mongo;

import static dev.sluice.runtime.target.spi.TargetProblems.badValue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.WriteModel;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.schema.DateParser;
import dev.sluice.domain.model.schema.ExtendedJson;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.BsonString;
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
    // False if some name cannot be written in a query. Then the derived _id alone finds the document.
    private final boolean addressable;
    private final List<FieldPath> paths;
    private final BsonEncoder.DateRule dates;

    MongoUpserts(List<FieldKey> keyFields, BsonEncoder.DateRule dates) {
        this.keyFields = keyFields;
        this.paths = FieldPath.of(keyFields);
        this.addressable = paths.stream().allMatch(FieldPath::isAddressable)
                && keyFields.stream()
                        .flatMap(key -> key.parts().stream())
                        .allMatch(FieldKey.Part.Name.class::isInstance);
        this.dates = dates;
    }

    Optional<Bson> index() {
        return paths.isEmpty() || !addressable
                ? Optional.empty()
                : Optional.of(Indexes.ascending(
                        paths.stream().map(FieldPath::toString).toList()));
    }

    WriteModel<RawBsonDocument> of(Delivery delivery, BsonEncoder encoder) {
        String arrived = delivery.arrivalOrder();
        RawBsonDocument document = encoder.encode(ARRIVED, arrived, delivery.data());
        String id = withPlainKeys(delivery).keyDigest(keyFields, JsonNode::toString);
        List<Bson> sameKey = new ArrayList<>();
        for (int i = 0; i < keyFields.size(); i++) {
            JsonNode given = keyFields.get(i).read(delivery.data());
            Instant date = dates.storedDate(paths.get(i), given);
            if (date != null && !isWholeMillis(date)) {
                throw badValue(
                        keyFields.get(i),
                        given,
                        "is part of the key, and is finer than the milliseconds of a BSON date",
                        "Shorten the time with a step, or write it as text to another field and make that the key.");
            }
            if (addressable) {
                sameKey.add(matching(
                        paths.get(i),
                        at(document, paths.get(i).names()),
                        ExtendedJson.plain(given).asText()));
            }
        }
        Bson filter = addressable ? Filters.and(sameKey) : Filters.eq(id);
        // $literal keeps a value such as "$price" from being read as an expression.
        Document replacement = call(
                "$mergeObjects", new Document("_id", call("$ifNull", "$_id", id)), new Document("$literal", document));
        Document isNewest = call("$lte", call("$ifNull", "$" + ARRIVED, ""), arrived);
        return new UpdateOneModel<>(
                filter, List.of(new Document("$replaceWith", call("$cond", isNewest, replacement, "$$ROOT"))), UPSERT);
    }

    /** A {@code $date} has the digest of its text. An {@code $oid} has one of its own, as it is no text to MongoDB. */
    private Delivery withPlainKeys(Delivery delivery) {
        ObjectNode data = delivery.data();
        for (FieldKey key : keyFields) {
            JsonNode given = key.read(data);
            if (given.isObject() && ExtendedJson.plain(given) instanceof TextNode text) {
                data = data.deepCopy();
                key.write(
                        data,
                        ExtendedJson.date(given) == null
                                ? TextNode.valueOf(given.toString().toLowerCase(Locale.ROOT))
                                : text);
            }
        }
        return new Delivery(delivery.deliveryId(), delivery.metadata(), data);
    }

    /** A date matches in both forms, because a collection holds both while it is being converted. */
    private static Bson matching(FieldPath path, BsonValue stored, String text) {
        Instant date = DateParser.isoInstant(text);
        return date == null || !isWholeMillis(date)
                ? new BsonDocument(path.toString(), new BsonDocument("$eq", stored))
                : Filters.in(path.toString(), new BsonString(text), new BsonDateTime(date.toEpochMilli()));
    }

    private static boolean isWholeMillis(Instant date) {
        return date.truncatedTo(ChronoUnit.MILLIS).equals(date);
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
