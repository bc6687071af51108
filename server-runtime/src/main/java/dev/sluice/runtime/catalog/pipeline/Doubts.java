package dev.sluice.runtime.catalog.pipeline;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.runtime.catalog.deletion.DeletionScope;
import dev.sluice.runtime.platform.cache.CatalogCache;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The deletions that any process is deciding. A deletion announces itself and lets {@link #NOTICE} pass before it counts,
 * and no request relies on a reading that is older than that. So what is stored too late to be counted always sees the
 * announcement, at the price of a few reads a second and with no need for clocks to agree. Thread-safe.
 */
public final class Doubts {
    private static final Logger LOG = LoggerFactory.getLogger(Doubts.class);
    private static final Duration NOTICE = Duration.ofMillis(250);

    /** How long a deletion may keep requests waiting. Its process may have been killed. */
    private static final Duration TERM = Duration.ofSeconds(10);

    private static final Bson ONLY = eq("deletions");
    private static final String OPEN = "open";
    private static final String CHANGES = "changes";
    private static final String ID = "id";
    private static final String SCOPE = "scope";
    private static final String UNTIL = "until";

    private final MongoCollection<Document> doubts;
    private final CatalogCache cache;
    private volatile Reading latest = new Reading(System.nanoTime() - NOTICE.toNanos(), 0, List.of());

    /** {@code began} is by {@link System#nanoTime}. */
    private record Reading(long began, long changes, List<Document> open) {
        boolean servesFor(long asked) {
            return asked - began < NOTICE.toNanos();
        }
    }

    /** One deletion's announcement. */
    public final class Decision implements AutoCloseable {
        private final String id = UUID.randomUUID().toString();

        /** The deletion's last write. It fails if requests have stopped waiting, or never waited for what is doomed. */
        public void confirm(ClientSession session, DeletionScope doomed) {
            Bson announced = Filters.elemMatch(OPEN, and(eq(ID, id), eq(SCOPE, doomed.logFolder())));
            if (doubts.updateOne(session, and(ONLY, announced), Updates.inc(CHANGES, 1L))
                            .getMatchedCount()
                    == 0) {
                throw ApiException.conflict("Nothing was deleted, as " + doomed.path()
                        + " took more in while it was counted. Try again, or deactivate its pipelines first.");
            }
        }

        @Override
        public void close() {
            try {
                withdraw(id);
            } catch (RuntimeException e) {
                LOG.warn("A deletion's announcement is left to lapse: {}", e.toString());
            }
        }
    }

    Doubts(MongoCollection<Document> doubts, CatalogCache cache) {
        this.doubts = doubts;
        this.cache = cache;
    }

    /** Returns when every process knows, or will before it answers. */
    public Decision announce(DeletionScope doomed) {
        var decision = new Decision();
        doubts.updateOne(
                ONLY,
                Updates.push(
                        OPEN,
                        new Document(ID, decision.id)
                                .append(SCOPE, doomed.logFolder())
                                .append(UNTIL, Date.from(Instant.now().plus(TERM)))),
                new UpdateOptions().upsert(true));
        pause(NOTICE);
        return decision;
    }

    /** Returns at once, unless the pipeline is in doubt. Afterwards the cache knows of any deletion that was decided. */
    void await(PipelineIds pipeline) {
        for (List<Document> open = concerning(pipeline); !open.isEmpty(); open = concerning(pipeline)) {
            open.stream()
                    .filter(doubt -> doubt.getDate(UNTIL).toInstant().isBefore(Instant.now()))
                    .forEach(doubt -> withdraw(doubt.getString(ID)));
            pause(NOTICE);
        }
    }

    private List<Document> concerning(PipelineIds pipeline) {
        long asked = System.nanoTime();
        Reading reading = latest;
        List<Document> open = (reading.servesFor(asked) ? reading : read(asked)).open();
        if (open.isEmpty()) {
            return open;
        }
        String path = String.join("/", pipeline.organisationId(), pipeline.projectId(), pipeline.pipelineId());
        return open.stream()
                .filter(doubt -> path.startsWith(doubt.getString(SCOPE)))
                .toList();
    }

    private synchronized Reading read(long asked) {
        if (!latest.servesFor(asked)) {
            long began = System.nanoTime();
            Document stored = Objects.requireNonNullElseGet(doubts.find(ONLY).first(), Document::new);
            long changes = stored.get(CHANGES, 0L);
            if (changes != latest.changes()) {
                cache.evictAll();
            }
            latest = new Reading(began, changes, stored.getList(OPEN, Document.class, List.of()));
        }
        return latest;
    }

    private void withdraw(String id) {
        doubts.updateOne(
                and(ONLY, eq(OPEN + "." + ID, id)),
                Updates.combine(Updates.pull(OPEN, new Document(ID, id)), Updates.inc(CHANGES, 1L)));
    }

    private static void pause(Duration length) {
        try {
            Thread.sleep(length);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The wait for a deletion was interrupted.");
        }
    }
}
