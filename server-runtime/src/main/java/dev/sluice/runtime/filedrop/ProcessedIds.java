package dev.sluice.runtime.filedrop;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.concurrent.TimeUnit;
import org.bson.Document;

/** The ids of the notifications that were dealt with lately. It only saves work: runs and claims make a repeat harmless. */
final class ProcessedIds {
    private static final String EXPIRY = "expiry";

    private final MongoCollection<Document> ids;

    ProcessedIds(MongoDatabase database, Duration keep) {
        ids = database.getCollection("file_notifications");
        for (Document index : ids.listIndexes().into(new ArrayList<>())) {
            if (index.getString("name").equals(EXPIRY)
                    && index.get("expireAfterSeconds", Number.class).longValue() != keep.toSeconds()) {
                ids.dropIndex(EXPIRY);
            }
        }
        ids.createIndex(
                Indexes.ascending("processedAt"),
                new IndexOptions().name(EXPIRY).expireAfter(keep.toSeconds(), TimeUnit.SECONDS));
    }

    boolean contains(String id) {
        return ids.find(Filters.eq(id)).first() != null;
    }

    void add(String id) {
        ids.updateOne(
                Filters.eq(id), Updates.setOnInsert("processedAt", Instant.now()), new UpdateOptions().upsert(true));
    }
}
