package dev.sluice.runtime.catalog.tenant;

import com.mongodb.MongoCommandException;
import com.mongodb.MongoNodeIsRecoveringException;
import com.mongodb.MongoNotPrimaryException;
import com.mongodb.client.MongoCursor;
import dev.sluice.runtime.platform.schedule.Scheduler;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells this process about other processes' writes to the catalog, from a change stream or else by polling. It also reads
 * the catalog's stamp whenever the stream opens, so a broken stream misses no write.
 */
public final class CatalogWatcher {
    private static final Logger LOG = LoggerFactory.getLogger(CatalogWatcher.class);
    private static final Duration RETRY_DELAY = Duration.ofSeconds(1);
    /** How long one request on an idle stream waits. A change ends the wait at once. */
    private static final Duration STREAM_WAIT = Duration.ofSeconds(2);

    private static final Duration FAST_POLL = Duration.ofMillis(500);

    private final CatalogWrites writes;
    private final Duration ttl;
    private final Mode mode;

    private enum Mode {
        STREAM,
        POLL_FAST,
        POLL_EACH_TTL
    }

    /**
     * A stream makes MongoDB read every write to any collection, which adds a quarter to the cost of storing records. So a
     * process that runs its {@code ownMongo}, and is usually the only one, polls instead.
     */
    public CatalogWatcher(CatalogWrites writes, Duration ttl, boolean ownMongo) {
        this.writes = writes;
        this.ttl = ttl;
        this.mode = ownMongo ? Mode.POLL_FAST : offersStreams(writes) ? Mode.STREAM : Mode.POLL_EACH_TTL;
    }

    /** What the runtime's owner should know, if MongoDB gives no change streams. */
    public Optional<String> warning() {
        return mode != Mode.POLL_EACH_TTL
                ? Optional.empty()
                : Optional.of("MongoDB gives Sluice no change streams, so the cache falls back on its TTL: an edit or a"
                        + " revoked key reaches other processes within " + ttl.toSeconds() + " seconds"
                        + " (cache.ttlSeconds), and this one at once. Let Sluice's user read MongoDB's changes.");
    }

    public void start(Scheduler scheduler) {
        Duration pause = switch (mode) {
            case STREAM -> RETRY_DELAY;
            case POLL_FAST -> FAST_POLL;
            case POLL_EACH_TTL -> Collections.max(List.of(ttl, RETRY_DELAY));
        };
        Runnable watch = mode == Mode.STREAM ? this::followStream : writes::catchUp;
        scheduler.repeat("watch the catalog for other processes' edits", Duration.ZERO, RETRY_DELAY, () -> {
            watch.run();
            return pause;
        });
    }

    private static boolean offersStreams(CatalogWrites writes) {
        try (var _ = writes.stamps().watch().cursor()) {
            return true;
        } catch (MongoCommandException e) {
            // Servers that imitate MongoDB and users without the privilege each get a different error code.
            if (e instanceof MongoNotPrimaryException || e instanceof MongoNodeIsRecoveringException) {
                throw e;
            }
            LOG.info("MongoDB refuses a change stream: {}", e.getErrorMessage());
            return false;
        }
    }

    private void followStream() {
        try (MongoCursor<?> changes = writes.stamps()
                .watch()
                .maxAwaitTime(STREAM_WAIT.toMillis(), TimeUnit.MILLISECONDS)
                .cursor()) {
            writes.catchUp();
            changes.forEachRemaining(_ -> writes.catchUp());
        }
    }
}
