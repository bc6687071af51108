package dev.sluice.runtime.tenant;

import com.mongodb.client.ClientSession;
import dev.sluice.runtime.platform.cache.CatalogCache;
import dev.sluice.runtime.platform.mongo.Mongo;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** Every write to the catalog goes through here: whole or not at all, and seen by the very next request. */
public final class CatalogWrites {
    private final Mongo mongo;
    private final CatalogCache cache;
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();

    public CatalogWrites(Mongo mongo, CatalogCache cache) {
        this.mongo = mongo;
        this.cache = cache;
    }

    /** The listener runs on the writer's thread after each write, so it should only wake its own. */
    public void onChange(Runnable listener) {
        listeners.add(listener);
    }

    /** One at a time: two writers that create the same project would otherwise meet in its unique index. */
    public synchronized <T> T write(Function<ClientSession, T> change) {
        T result;
        try {
            result = mongo.transaction(change);
        } finally {
            // A commit that reports a fault may still have happened.
            cache.evictAll();
        }
        listeners.forEach(Runnable::run);
        return result;
    }
}
