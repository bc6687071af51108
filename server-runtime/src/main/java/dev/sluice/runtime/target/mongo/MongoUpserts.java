package dev.sluice.runtime.target.mongo;

import static dev.sluice.runtime.target.mongo.notes.DocumentVersion.ARRIVED;
import static dev.sluice.runtime.target.spi.TargetProblems.badValue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.WriteModel;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.schema.ExtendedJson;
import dev.sluice.runtime.target.mongo.history.DocumentKey;
import dev.sluice.runtime.target.mongo.notes.DocumentFingerprint;
import dev.sluice.runtime.target.mongo.notes.WritePosition;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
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
    private static final UpdateOptions UPSERT = new UpdateOptions().upsert(true);

    private final List<FieldKey> keyFields;
    // False if some name cannot be written in a query. Then the derived _id alone finds the document.
    private final boolean addressable;
    private final List<FieldPath> paths;
    private final List<String> names;
    private final BsonEncoder.DateRule dates;

    MongoUpserts(List<FieldKey> keyFields, BsonEncoder.DateRule dates) {
        this.keyFields = keyFields;
        this.paths = FieldPath.of(keyFields);
        this.names = paths.stream().map(FieldPath::toString).toList();
        this.addressable = paths.stream().allMatch(FieldPath::isAddressable)
                && keyFields.stream()
                        .flatMap(key -> key.parts().stream())
                        .allMatch(FieldKey.Part.Name.class::isInstance);
        this.dates = dates;
    }

    Optional<Bson> index() {
        return paths.isEmpty() || !addressable ? Optional.empty() : Optional.of(Indexes.ascending(names));
    }

    /** Throws a {@code ProblemException} if the record cannot be stored. */
    KeyedRecord encode(Delivery delivery, BsonEncoder encoder) {
        String arrived = delivery.arrivalOrder();
        RawBsonDocument document = encoder.encode(ARRIVED, arrived, delivery.data());
        String id = withPlainKeys(delivery).keyDigest(keyFields, JsonNode::toString);
        List<List<BsonValue>> forms = new ArrayList<>();
        for (int i = 0; i < keyFields.size(); i++) {
            JsonNode given = keyFields.get(i).read(delivery.data());
            Instant date = dates.storedDate(paths.get(i), given);
            if (date != null && !DocumentKey.isWholeMillis(date)) {
                throw badValue(
                        keyFields.get(i),
                        given,
                        "is part of the key, and is finer than the milliseconds of a BSON date",
                        "Shorten the time with a step, or write it as text to another field and make that the key.");
            }
            if (addressable) {
                forms.add(DocumentKey.forms(
                        DocumentKey.valueAt(document, names.get(i)),
                        ExtendedJson.plain(given).asText()));
            }
        }
        return new KeyedRecord(
                delivery,
                arrived,
                WritePosition.ofArrival(arrived),
                document,
                DocumentFingerprint.of(document),
                id,
                addressable
                        ? new DocumentKey(names, forms)
                        : new DocumentKey(List.of("_id"), List.of(List.of(new BsonString(id)))));
    }

    /** The write for a record of which nothing is noted, such as an event. It needs no reading. */
    static WriteModel<RawBsonDocument> upsert(KeyedRecord record) {
        // $literal keeps a value such as "$price" from being read as an expression.
        Document replacement = call(
                "$mergeObjects",
                new Document("_id", call("$ifNull", "$_id", record.newId())),
                new Document("$literal", record.document()));
        Document isNewest = call("$lte", call("$ifNull", "$" + ARRIVED, ""), record.arrived());
        return new UpdateOneModel<>(
                record.key().filter(),
                List.of(new Document("$replaceWith", call("$cond", isNewest, replacement, "$$ROOT"))),
                UPSERT);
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

    private static Document call(String operator, Object... arguments) {
        return new Document(operator, List.of(arguments));
    }
}
