package dev.sluice.runtime.auth.apikey;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.Updates;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.bson.Document;

/** When each API key was last used. A request records that only in memory, and {@link #save} stores it later. */
final class ApiKeyUsage {
    static final String FIELD = "lastUsedAt";

    private final MongoCollection<Document> keys;
    private final Map<String, Instant> unsaved = new ConcurrentHashMap<>();

    ApiKeyUsage(MongoCollection<Document> keys) {
        this.keys = keys;
    }

    void recordUse(String keyId) {
        unsaved.put(keyId, Instant.ofEpochMilli(System.currentTimeMillis()));
    }

    /** Call this before reading the keys. Otherwise a use that is saved in between shows in neither. */
    Map<String, Instant> unsaved() {
        return Map.copyOf(unsaved);
    }

    void save() {
        Map<String, Instant> uses = unsaved();
        if (!uses.isEmpty()) {
            keys.bulkWrite(uses.entrySet().stream()
                    .map(use ->
                            new UpdateOneModel<Document>(Filters.eq(use.getKey()), Updates.max(FIELD, use.getValue())))
                    .toList());
            uses.forEach(unsaved::remove);
        }
    }
}
