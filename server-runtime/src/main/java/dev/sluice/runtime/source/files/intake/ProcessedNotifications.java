package dev.sluice.runtime.source.files.intake;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.model.name.Digests;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.bson.Document;

/**
 * The notifications that were dealt with lately. Their ids only save work, as runs and claims make a repeat harmless.
 * Their keys tell {@link HiddenFolders} which folders hold files.
 */
final class ProcessedNotifications {
    private static final String EXPIRY = "expiry";

    private static final String FOLDERS = "folders";

    /** So many of a folder's files are enough to find one that still exists. */
    private static final int KEYS_OF_A_FOLDER = 100;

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
        ids.createIndex(
                Indexes.ascending(FOLDERS, "processedAt"),
                new IndexOptions().partialFilterExpression(Filters.exists(FOLDERS)));
    }

    Set<String> among(List<String> some) {
        return some.isEmpty()
                ? Set.of()
                : ids.find(Filters.in("_id", some))
                        .map(found -> found.getString("_id"))
                        .into(new HashSet<>());
    }

    void addKeys(List<String> keys) {
        List<UpdateOneModel<Document>> writes = keys.stream()
                .filter(key -> key.contains("/"))
                .distinct()
                .map(key -> new UpdateOneModel<Document>(
                        Filters.eq(idOf(key)),
                        Updates.combine(
                                Updates.set("key", key),
                                Updates.set(FOLDERS, foldersOf(key)),
                                Updates.set("processedAt", Instant.now())),
                        new UpdateOptions().upsert(true)))
                .toList();
        if (!writes.isEmpty()) {
            ids.bulkWrite(writes);
        }
    }

    /** Those of the keys that no notification has named. */
    List<String> notNamed(List<String> keys) {
        Set<String> named =
                among(keys.stream().map(ProcessedNotifications::idOf).toList());
        return keys.stream().filter(key -> !named.contains(idOf(key))).toList();
    }

    private static String idOf(String key) {
        return "key:" + Digests.sha256(key);
    }

    /** Those of the keys that, with a slash after them, are the folder of a notified key. */
    Set<String> foldersAmong(List<String> keys) {
        Set<String> found =
                ids.distinct(FOLDERS, Filters.in(FOLDERS, keys), String.class).into(new HashSet<>());
        found.retainAll(new HashSet<>(keys));
        return found;
    }

    /** The newest notified keys at any depth in a folder, which is given without its slash. */
    List<String> keysUnder(String folder) {
        return ids.find(Filters.eq(FOLDERS, folder))
                .sort(Sorts.descending("processedAt"))
                .limit(KEYS_OF_A_FOLDER)
                .map(found -> found.getString("key"))
                .into(new ArrayList<>());
    }

    private static List<String> foldersOf(String key) {
        return IntStream.range(0, key.length())
                .filter(at -> key.charAt(at) == '/')
                .mapToObj(at -> key.substring(0, at))
                .toList();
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
