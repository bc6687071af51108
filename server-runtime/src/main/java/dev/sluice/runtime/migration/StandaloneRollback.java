package dev.sluice.runtime.migration;

import static com.mongodb.client.model.Filters.eq;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.Sorts;
import dev.sluice.runtime.platform.mongo.Mongo;
import org.bson.Document;
import org.bson.RawBsonDocument;
import org.bson.types.Binary;

/**
 * Rolls back the change that an earlier release was killed in on a standalone MongoDB. Those releases emulated
 * transactions there: a lease named the open one, and an undo log held the inverse of each of its writes.
 */
record StandaloneRollback(Mongo mongo) implements Runnable {
    @Override
    public void run() {
        MongoCollection<Document> leases = mongo.database().getCollection("leases");
        Document lease = leases.find(eq("transactions")).first();
        if (lease == null) {
            return;
        }
        // Entries of any other transaction belong to a committed one, and must not be applied.
        if (lease.get("open") instanceof String open) {
            for (Document entry : undoLog().find(eq("transaction", open)).sort(Sorts.descending("step"))) {
                mongo.transaction(session -> undo(session, entry));
            }
        }
        undoLog().drop();
        leases.deleteOne(eq("transactions"));
    }

    /** Applies and removes the entry together, so that it is applied once. False if another process has done so. */
    private boolean undo(ClientSession session, Document entry) {
        if (undoLog().deleteOne(session, eq(entry.get("_id"))).getDeletedCount() == 0) {
            return false;
        }
        var collection = mongo.database().getCollection(entry.getString("collection"), RawBsonDocument.class);
        if (entry.get("restore") instanceof Binary bytes) {
            var original = new RawBsonDocument(bytes.getData());
            collection.replaceOne(session, eq(original.get("_id")), original, new ReplaceOptions().upsert(true));
        } else {
            var inserted = new RawBsonDocument(entry.get("remove", Binary.class).getData());
            collection.deleteMany(session, inserted);
        }
        return true;
    }

    private MongoCollection<Document> undoLog() {
        return mongo.database().getCollection("transaction_undo");
    }
}
