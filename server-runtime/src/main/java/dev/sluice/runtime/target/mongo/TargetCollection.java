package dev.sluice.runtime.target.mongo;

import com.mongodb.MongoBulkWriteException;
import com.mongodb.bulk.BulkWriteError;
import com.mongodb.bulk.BulkWriteResult;
import com.mongodb.bulk.BulkWriteUpsert;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.BulkWriteOptions;
import com.mongodb.client.model.DeleteManyModel;
import com.mongodb.client.model.DeleteOneModel;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.InsertOneModel;
import com.mongodb.client.model.ReplaceOneModel;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.WriteModel;
import dev.sluice.runtime.target.mongo.history.DocumentFinder;
import dev.sluice.runtime.target.mongo.history.DocumentKey;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonType;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * A collection that loads write to and are taken back from. Its changes are made on the condition that the document is
 * still as it was read, so they overwrite nobody's work. Methods throw a {@code MongoException} for an outage.
 */
record TargetCollection(MongoCollection<RawBsonDocument> documents, CollectionDates dates) {
    // A command holds the document as it was and as it will be, and may have 16 MiB.
    private static final int MAX_COMMAND_BYTES = 15 << 20;

    /** {@code errors} and {@code upserted} name writes by their index. {@code changed} counts documents. */
    record Outcome(Map<Integer, BulkWriteError> errors, Set<Integer> upserted, int changed) {}

    Map<DocumentKey, Optional<RawBsonDocument>> find(List<DocumentKey> keys) {
        return DocumentFinder.find(documents, dates.isCollated(), keys);
    }

    /** The write that changes a key's document. Null stands for no document. */
    WriteModel<RawBsonDocument> change(DocumentKey key, @Nullable RawBsonDocument from, @Nullable RawBsonDocument to) {
        if (from == null) {
            return insert(key, Objects.requireNonNull(to));
        }
        Bson unchanged = new BsonDocument("_id", new BsonDocument("$eq", from.get("_id")))
                .append("$expr", isStill(from, to == null ? 0 : size(to)));
        if (to == null) {
            return new DeleteOneModel<>(unchanged);
        }
        // A plain replacement is cheaper, but may not have a field such as "$price".
        return hasDollarName(to)
                ? new UpdateOneModel<>(unchanged, List.of(new BsonDocument("$replaceWith", literal(to))))
                : new ReplaceOneModel<>(unchanged, to);
    }

    /** Deletes those of the documents that are unchanged. Several must fit into one command. */
    WriteModel<RawBsonDocument> deleteAll(List<RawBsonDocument> read) {
        BsonValue unchanged;
        if (dates.timeField() != null) {
            unchanged =
                    call("$or", read.stream().map(TargetCollection::hasFields).toArray(BsonValue[]::new));
        } else if (read.size() == 1) {
            unchanged = isStill(read.getFirst(), 0);
        } else {
            unchanged = call("$in", new BsonString("$$ROOT"), literal(new BsonArray(read)));
        }
        var ids =
                new BsonArray(read.stream().map(document -> document.get("_id")).toList());
        // Filters would take each document apart, whereas the driver copies a raw one.
        return new DeleteManyModel<>(call(
                "$and",
                timeSpan(read.stream()).toBsonDocument(),
                new BsonDocument("_id", new BsonDocument("$in", ids)),
                new BsonDocument("$expr", unchanged)));
    }

    /** The filter that lets a time series skip the buckets in which none of these documents can be. */
    Bson timeSpan(Stream<RawBsonDocument> among) {
        String field = dates.timeField();
        if (field == null) {
            return Filters.empty();
        }
        LongSummaryStatistics times = among.map(document -> document.get(field))
                .filter(BsonDateTime.class::isInstance)
                .mapToLong(time -> time.asDateTime().getValue())
                .summaryStatistics();
        return Filters.and(
                Filters.gte(field, new BsonDateTime(times.getMin())),
                Filters.lte(field, new BsonDateTime(times.getMax())));
    }

    Outcome send(List<WriteModel<RawBsonDocument>> writes) {
        if (writes.isEmpty()) {
            return new Outcome(Map.of(), Set.of(), 0);
        }
        BulkWriteResult result;
        Map<Integer, BulkWriteError> errors = new HashMap<>();
        try {
            result = documents.bulkWrite(writes, new BulkWriteOptions().ordered(false));
        } catch (MongoBulkWriteException e) {
            if (e.getWriteConcernError() != null) {
                throw e;
            }
            result = e.getWriteResult();
            e.getWriteErrors().forEach(error -> errors.put(error.getIndex(), error));
        }
        return new Outcome(
                errors,
                result.getUpserts().stream().map(BulkWriteUpsert::getIndex).collect(Collectors.toSet()),
                result.getInsertedCount()
                        + result.getUpserts().size()
                        + result.getModifiedCount()
                        + result.getDeletedCount());
    }

    /** Under a collation, two keys with different {@code _id}s may be one, so MongoDB must look for the key again. */
    private WriteModel<RawBsonDocument> insert(DocumentKey key, RawBsonDocument document) {
        if (!dates.isCollated() || key.paths().contains("_id")) {
            return new InsertOneModel<>(document);
        }
        BsonValue isNew = call("$eq", new BsonDocument("$type", new BsonString("$_id")), new BsonString("missing"));
        return new UpdateOneModel<>(
                key.filter(),
                List.of(new BsonDocument(
                        "$replaceWith", call("$cond", isNew, literal(document), new BsonString("$$ROOT")))),
                new UpdateOptions().upsert(true));
    }

    /** A document that does not fit into the command is compared by MongoDB's own hash of it. */
    private BsonValue isStill(RawBsonDocument read, int otherBytes) {
        var root = new BsonString("$$ROOT");
        if (size(read) + otherBytes < MAX_COMMAND_BYTES) {
            return call("$eq", root, literal(read));
        }
        var hash = new BsonDocument("$toHashedIndexKey", root);
        Bson id = new BsonDocument("_id", new BsonDocument("$eq", read.get("_id")));
        RawBsonDocument hashed =
                documents.find(id).projection(new BsonDocument("hash", hash)).first();
        return hashed != null && read.equals(documents.find(id).first())
                ? call("$eq", hash, hashed.getInt64("hash"))
                : BsonBoolean.FALSE;
    }

    /** A delete from a time series does not see a document whole, so it compares the fields that a query can name. */
    private static BsonValue hasFields(RawBsonDocument read) {
        return call(
                "$and",
                read.entrySet().stream()
                        .filter(field -> new FieldPath(List.of(field.getKey())).isAddressable())
                        .map(field -> call("$eq", new BsonString("$" + field.getKey()), literal(field.getValue())))
                        .toArray(BsonValue[]::new));
    }

    /** It may also be true of other bytes: it looks for a dollar sign after a byte that could be a type. */
    private static boolean hasDollarName(RawBsonDocument document) {
        ByteBuffer bytes = document.getByteBuffer().asNIO().slice();
        for (int at = Integer.BYTES + 1; at < bytes.limit(); at++) {
            if (bytes.get(at) == '$' && (bytes.get(at - 1) < ' ' || bytes.get(at - 1) == BsonType.MAX_KEY.getValue())) {
                return true;
            }
        }
        return false;
    }

    static int size(RawBsonDocument document) {
        return document.getByteBuffer().remaining();
    }

    private static BsonDocument literal(BsonValue value) {
        return new BsonDocument("$literal", value);
    }

    private static BsonDocument call(String operator, BsonValue... arguments) {
        return new BsonDocument(operator, new BsonArray(List.of(arguments)));
    }
}
