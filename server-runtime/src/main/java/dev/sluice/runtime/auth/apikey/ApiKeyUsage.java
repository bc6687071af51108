package dev.sluice.runtime.auth.apikey;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.Updates;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.bson.Document;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** When each key was last used. A request only notes it in memory; it is stored now and then, and at a clean stop. */
final class ApiKeyUsage implements AutoCloseable {
    static final String FIELD = "lastUsedAt";

    private static final Logger LOG = LoggerFactory.getLogger(ApiKeyUsage.class);
    private static final int STORE_EVERY_SECONDS = 60;

    private final MongoCollection<Document> keys;
    private final Map<String, Instant> unsaved = new ConcurrentHashMap<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofVirtual().name("key-uses").factory());

    ApiKeyUsage(MongoCollection<Document> keys) {
        this.keys = keys;
    }

    void start() {
        var _ = timer.scheduleWithFixedDelay(this::store, STORE_EVERY_SECONDS, STORE_EVERY_SECONDS, TimeUnit.SECONDS);
    }

    void recordUse(String keyId) {
        unsaved.put(keyId, Instant.ofEpochMilli(System.currentTimeMillis()));
    }

    /** Take this before reading the keys, or a use that is stored in between is in neither. */
    Map<String, Instant> unsaved() {
        return Map.copyOf(unsaved);
    }

    @Override
    public void close() {
        timer.shutdownNow();
        store();
    }

    private void store() {
        Map<String, Instant> uses = unsaved();
        if (uses.isEmpty()) {
            return;
        }
        try {
            keys.bulkWrite(uses.entrySet().stream()
                    .map(use ->
                            new UpdateOneModel<Document>(Filters.eq(use.getKey()), Updates.max(FIELD, use.getValue())))
                    .toList());
            uses.forEach(unsaved::remove);
        } catch (RuntimeException e) {
            LOG.warn("The last use of {} API keys was not stored: {}", uses.size(), e.toString());
        }
    }
}
