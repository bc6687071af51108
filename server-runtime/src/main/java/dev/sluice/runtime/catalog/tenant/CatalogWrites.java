package dev.sluice.runtime.catalog.tenant;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.sluice.runtime.platform.cache.CatalogCache;
import dev.sluice.runtime.platform.mongo.Mongo;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * Every write to the catalog goes through here: whole or not at all, and seen by this process's very next request. Each
 * begins by stamping one document. That makes the writes of all processes take turns, and it is what the others watch.
 */
public final class CatalogWrites {
    private static final String STAMP = "stamp";
    private static final Bson ONLY = Filters.eq("catalog");

    private final Mongo mongo;
    private final CatalogCache cache;
    private final MongoCollection<Document> stamps;
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();

    /** The stamp of the last write for which the cache was emptied and the listeners were run. */
    private volatile String lastSeenStamp = "";

    /** The stamp of this process's latest write. Its writer empties the cache and runs the listeners. */
    private volatile String ownStamp = "";

    public CatalogWrites(Mongo mongo, CatalogCache cache) {
        this.mongo = mongo;
        this.cache = cache;
        this.stamps = mongo.database().getCollection("catalogStamp");
        stamps.updateOne(ONLY, Updates.setOnInsert(STAMP, ""), new UpdateOptions().upsert(true));
        cache.refreshWith(this::catchUp);
    }

    /**
     * The listener runs after each write of any process, and perhaps more often. It runs on the writer's thread or the
     * watcher's, so it should only wake its own.
     */
    public void onChange(Runnable listener) {
        listeners.add(listener);
    }

    /** Synchronized only to spare this process's own writers from conflicting and starting over. */
    public synchronized <T> T write(Function<ClientSession, T> change) {
        String stamp = UUID.randomUUID().toString();
        ownStamp = stamp;
        T result;
        try {
            result = mongo.transaction(session -> {
                Document before = stamps.findOneAndUpdate(session, ONLY, Updates.set(STAMP, stamp));
                // The change reads through the cache, which may not yet reflect another process's last write.
                if (!lastSeenStamp.equals(stampIn(before))) {
                    cache.evictAll();
                }
                return change.apply(session);
            });
            cache.evictAll();
            listeners.forEach(Runnable::run);
            lastSeenStamp = stamp;
        } catch (RuntimeException e) {
            // A commit that reports a fault may still have happened. If so, the watcher tells the listeners.
            cache.evictAll();
            ownStamp = "";
            throw e;
        }
        return result;
    }

    MongoCollection<Document> stamps() {
        return stamps;
    }

    /** Empties the cache and tells the listeners, if there has been a write since that was last done. */
    void catchUp() {
        String stamp = stampIn(stamps.find(ONLY).first());
        if (stamp.equals(lastSeenStamp) || stamp.equals(ownStamp)) {
            return;
        }

        cache.evictAll();
        listeners.forEach(Runnable::run);
        lastSeenStamp = stamp;
    }

    private static String stampIn(@Nullable Document stored) {
        return stored == null ? "" : stored.getString(STAMP);
    }
}
