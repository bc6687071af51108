package dev.sluice.runtime.target.mongo;

import com.mongodb.client.FindIterable;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.BulkWriteOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.WriteModel;
import dev.sluice.domain.model.schema.DateParser;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.bson.BsonArray;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.Document;
import org.bson.RawBsonDocument;
import org.bson.codecs.BsonDocumentCodec;
import org.jspecify.annotations.Nullable;

/**
 * Turns the ISO text in some fields of stored documents into BSON dates. A field is changed only if it still is as it was
 * read, so a load that runs meanwhile is never undone. Not thread-safe.
 */
final class DateConverter {
    private static final int PAGE_DOCUMENTS = 1000;
    private static final int PAGE_BYTES = 8 << 20;

    private final MongoCollection<RawBsonDocument> collection;
    private final Set<FieldPath> fields;
    private final Set<String> topLevelNames;
    private final List<WriteModel<RawBsonDocument>> updates = new ArrayList<>();
    private long converted;
    private long notDates;

    DateConverter(MongoCollection<?> collection, Set<FieldPath> fields) {
        this.collection = collection.withDocumentClass(RawBsonDocument.class);
        this.fields = fields;
        this.topLevelNames =
                fields.stream().map(field -> field.names().getFirst()).collect(Collectors.toSet());
    }

    /** How many values were text and are dates now. */
    long converted() {
        return converted;
    }

    /** How many values stay text, because they are no ISO dates. */
    long notDates() {
        return notDates;
    }

    void convertAll() {
        BsonDocument from = null;
        do {
            from = convertPage(from);
        } while (from != null);
    }

    void convert(Set<?> ids) {
        if (!fields.isEmpty() && !ids.isEmpty()) {
            collection.find(Filters.in("_id", ids)).forEach(this::addUpdates);
            write();
        }
    }

    /** The document as a conversion would leave it. */
    RawBsonDocument withDates(RawBsonDocument document) {
        Map<String, BsonValue> changed = convertedFields(document);
        if (changed.isEmpty()) {
            return document;
        }
        BsonDocument copy = document.decode(new BsonDocumentCodec());
        copy.putAll(changed);
        return new RawBsonDocument(copy, new BsonDocumentCodec());
    }

    /** Converts some documents in the order of their ids. Returns where the next page starts, or null after the last. */
    @Nullable
    BsonDocument convertPage(@Nullable BsonDocument from) {
        // Unlike $gte, min goes on from the ids of one type to those of the next.
        FindIterable<RawBsonDocument> page =
                collection.find().hint(new Document("_id", 1)).min(from).limit(PAGE_DOCUMENTS + 1);
        BsonDocument next = null;
        try (var documents = page.cursor()) {
            for (int count = 0, bytes = 0; next == null && documents.hasNext(); count++) {
                RawBsonDocument document = documents.next();
                if (count == PAGE_DOCUMENTS || bytes > PAGE_BYTES) {
                    next = new BsonDocument("_id", document.get("_id"));
                } else {
                    bytes += document.getByteBuffer().remaining();
                    addUpdates(document);
                }
            }
        }
        write();
        return next;
    }

    private void addUpdates(RawBsonDocument document) {
        convertedFields(document).forEach((name, changed) -> {
            Document unchanged = new Document(
                    "$eq",
                    List.of(new FieldPath(List.of(name)).expression(), new Document("$literal", document.get(name))));
            Document set = new Document("field", new Document("$literal", name))
                    .append("input", "$$ROOT")
                    .append("value", new Document("$literal", changed));
            updates.add(new UpdateOneModel<>(
                    new Document("_id", new Document("$eq", document.get("_id"))).append("$expr", unchanged),
                    List.of(new Document("$replaceWith", new Document("$setField", set)))));
        });
    }

    /** By name, the new values of the top-level fields that have text to convert. */
    private Map<String, BsonValue> convertedFields(RawBsonDocument document) {
        Map<String, BsonValue> changed = new HashMap<>();
        for (String name : topLevelNames) {
            BsonValue old = document.get(name);
            long before = converted;
            BsonValue value = old == null ? null : withDates(List.of(name), old);
            if (value != null && converted > before) {
                changed.put(name, value);
            }
        }
        return changed;
    }

    private BsonValue withDates(List<String> names, BsonValue value) {
        if (value instanceof BsonArray items) {
            return new BsonArray(
                    items.stream().map(item -> withDates(names, item)).toList());
        }
        if (value instanceof BsonDocument document) {
            var copy = new BsonDocument();
            document.forEach((name, inner) -> {
                List<String> longer = new ArrayList<>(names);
                longer.add(name);
                copy.put(name, withDates(longer, inner));
            });
            return copy;
        }
        if (value instanceof BsonString text && fields.contains(new FieldPath(names))) {
            Instant date = DateParser.isoInstant(text.getValue());
            if (date != null) {
                converted++;
                return new BsonDateTime(date.toEpochMilli());
            }
            notDates++;
        }
        return value;
    }

    private void write() {
        if (!updates.isEmpty()) {
            collection.bulkWrite(updates, new BulkWriteOptions().ordered(false));
            updates.clear();
        }
    }
}
