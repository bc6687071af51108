package dev.sluice.runtime.platform.mongo;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.Sorts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Gatherers;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.bson.Document;
import org.bson.RawBsonDocument;
import org.bson.codecs.BsonDocumentCodec;
import org.bson.conversions.Bson;
import org.bson.types.Binary;

/** How to take back each write of a transaction, stored before that write. For one thread at a time. */
final class UndoLog {
    private static final String TRANSACTION = "transaction";
    private static final String STEP = "step";
    private static final String RESTORE = "restore";
    private static final String REMOVE = "remove";
    private static final int FILTERS_AT_ONCE = 500;

    private final MongoDatabase database;
    private final MongoCollection<Document> entries;
    private long steps;

    UndoLog(MongoDatabase database) {
        this.database = database;
        this.entries = database.getCollection("transaction_undo");
        entries.createIndex(Indexes.ascending(TRANSACTION, STEP));
    }

    void note(String transaction, String collection, List<Touch> touches) {
        touches.stream().gather(Gatherers.windowFixed(FILTERS_AT_ONCE)).forEach(some -> {
            List<Document> undoing = new ArrayList<>();
            List<BsonValue> existing = new ArrayList<>();
            for (RawBsonDocument before : raw(collection)
                    .find(Filters.or(some.stream().map(Touch::filter).toList()))) {
                existing.add(before.get("_id"));
                undoing.add(entry(transaction, collection, RESTORE, before));
            }
            List<Bson> created =
                    some.stream().filter(Touch::creates).map(Touch::filter).toList();
            if (!created.isEmpty()) {
                undoing.add(entry(
                        transaction,
                        collection,
                        REMOVE,
                        Filters.and(Filters.or(created), Filters.nin("_id", existing))));
            }
            if (!undoing.isEmpty()) {
                entries.insertMany(undoing);
            }
        });
    }

    /** Newest first, striking each step out, so that a roll-back that is cut short can be taken up by another. */
    void rollBack(String transaction, Runnable beforeEachStep) {
        for (Document entry : entries.find(Filters.eq(TRANSACTION, transaction)).sort(Sorts.descending(STEP))) {
            beforeEachStep.run();
            MongoCollection<RawBsonDocument> collection = raw(entry.getString("collection"));
            if (entry.containsKey(RESTORE)) {
                RawBsonDocument before = stored(entry, RESTORE);
                collection.replaceOne(Filters.eq(before.get("_id")), before, new ReplaceOptions().upsert(true));
            } else {
                collection.deleteMany(stored(entry, REMOVE));
            }
            entries.deleteOne(Filters.eq(entry.get("_id")));
        }
    }

    void forget(String transaction) {
        entries.deleteMany(Filters.eq(TRANSACTION, transaction));
    }

    /** Only while no transaction is open. */
    void forgetAll() {
        entries.deleteMany(Filters.empty());
    }

    /** As bytes, because a filter holds names that MongoDB would read as operators. */
    private Document entry(String transaction, String collection, String action, Bson subject) {
        var encoded = new RawBsonDocument(
                        subject.toBsonDocument(BsonDocument.class, database.getCodecRegistry()),
                        new BsonDocumentCodec())
                .getByteBuffer();
        byte[] bytes = new byte[encoded.remaining()];
        encoded.get(bytes);
        return new Document(TRANSACTION, transaction)
                .append(STEP, steps++)
                .append("collection", collection)
                .append(action, bytes);
    }

    private static RawBsonDocument stored(Document entry, String action) {
        return new RawBsonDocument(entry.get(action, Binary.class).getData());
    }

    private MongoCollection<RawBsonDocument> raw(String collection) {
        return database.getCollection(collection, RawBsonDocument.class);
    }
}
