package dev.sluice.runtime.source.files.intake;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.bson.Document;

/** The ids of the notifications that were dealt with lately. It only saves work: runs and claims make a repeat harmless. */
final class ProcessedNotifications {
    private static final String EXPIRY = "expiry";

    private final MongoCollection<Document> ids;

    ProcessedNotifications(MongoDatabase database, Duration keep) {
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

    Set<String> among(List<String> some) {
        return some.isEmpty()
                ? Set.of()
                : ids.find(Filters.in("_id", some))
                        .map(found -> found.getString("_id"))
                        .into(new HashSet<>());
    }

    void addAll(List<String> more) {
        if (!more.isEmpty()) {
            ids.bulkWrite(more.stream()
                    .map(id -> new UpdateOneModel<Document>(
                            Filters.eq(id),
                            Updates.setOnInsert("processedAt", Instant.now()),
                            new UpdateOptions().upsert(true)))
                    .toList());
        }
    }
}
