package dev.sluice.runtime.catalog.tenant;

import com.mongodb.MongoCommandException;
import com.mongodb.MongoNodeIsRecoveringException;
import com.mongodb.MongoNotPrimaryException;
import com.mongodb.client.MongoCursor;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings this process the news of other processes' writes to the catalog: at once from a change stream, or else by looking
 * at intervals. It looks at the catalog whenever the stream opens, so a break in it loses nothing.
 */
public final class CatalogWatcher implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(CatalogWatcher.class);
    private static final Duration PAUSE = Duration.ofSeconds(1);

    /** An idle stream is asked again this often. A change ends the wait at once. */
    private static final Duration IDLE = Duration.ofSeconds(2);

    private static final Duration OFTEN = Duration.ofMillis(500);

    private final CatalogWrites writes;
    private final Duration ttl;
    private final Mode way;
    private final Thread thread = Thread.ofVirtual().name("catalog-watch").unstarted(this::run);

    private enum Mode {
        STREAM,
        LOOK_OFTEN,
        LOOK_EACH_TTL
    }

    /**
     * A stream makes MongoDB read every write to any collection, which adds a quarter to the cost of storing records. So a
     * process that runs its {@code ownMongo}, and is as a rule alone, looks often instead.
     */
    public CatalogWatcher(CatalogWrites writes, Duration ttl, boolean ownMongo) {
        this.writes = writes;
        this.ttl = ttl;
        this.way = ownMongo ? Mode.LOOK_OFTEN : offersStreams(writes) ? Mode.STREAM : Mode.LOOK_EACH_TTL;
    }

    /** What the runtime's owner should know, if there are no change streams. */
    public Optional<String> warning() {
        return way != Mode.LOOK_EACH_TTL
                ? Optional.empty()
                : Optional.of("MongoDB gives Sluice no change streams, so the cache falls back on its TTL: an edit or a"
                        + " revoked key reaches other processes within " + ttl.toSeconds() + " seconds"
                        + " (cache.ttlSeconds), and this one at once. Use a replica set, and let Sluice's user read its"
                        + " changes.");
    }

    public void start() {
        thread.start();
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private static boolean offersStreams(CatalogWrites writes) {
        try (var _ = writes.stamps().watch().cursor()) {
            return true;
        } catch (MongoCommandException e) {
            // Standalone servers, look-alikes and users without the right are each refused with a code of their own.
            if (e instanceof MongoNotPrimaryException || e instanceof MongoNodeIsRecoveringException) {
                throw e;
            }
            LOG.info("MongoDB refuses a change stream: {}", e.getErrorMessage());
            return false;
        }
    }

    private void run() {
        boolean failing = false;
        try {
            while (true) {
                try {
                    if (way == Mode.STREAM) {
                        follow();
                    } else {
                        writes.catchUp();
                    }
                    failing = false;
                    Thread.sleep(
                            switch (way) {
                                case STREAM -> PAUSE;
                                case LOOK_OFTEN -> OFTEN;
                                case LOOK_EACH_TTL -> Collections.max(List.of(ttl, PAUSE));
                            });
                } catch (RuntimeException e) {
                    if (!failing && !thread.isInterrupted()) {
                        LOG.warn("Edits on other processes go unheard for now: {}", e.toString());
                    }
                    failing = true;
                    Thread.sleep(PAUSE);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void follow() {
        try (MongoCursor<?> changes = writes.stamps()
                .watch()
                .maxAwaitTime(IDLE.toMillis(), TimeUnit.MILLISECONDS)
                .cursor()) {
            writes.catchUp();
            while (changes.hasNext()) {
                changes.next();
                writes.catchUp();
            }
        }
    }
}
