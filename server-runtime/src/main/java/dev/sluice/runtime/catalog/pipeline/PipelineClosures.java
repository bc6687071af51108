package dev.sluice.runtime.catalog.pipeline;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.exists;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Filters.lt;
import static com.mongodb.client.model.Updates.combine;
import static com.mongodb.client.model.Updates.set;
import static com.mongodb.client.model.Updates.unset;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import dev.sluice.runtime.catalog.tenant.CatalogWrites;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.bson.Document;
import org.bson.conversions.Bson;

/**
 * Marks pipelines as {@linkplain LivePipeline#closed closed} while a deletion decides about them. The mark is a lease:
 * if the deleting process dies or stalls, any process reopens the pipelines, and that deletion can no longer commit.
 */
public final class PipelineClosures {
    static final String CLOSED_BY = "closedBy";

    private static final String CLOSED_UNTIL = "closedUntil";
    private static final Duration LEASE = Duration.ofSeconds(10);

    private final MongoCollection<Document> pipelines;
    private final CatalogWrites writes;

    public PipelineClosures(MongoDatabase database, CatalogWrites writes) {
        this.pipelines = database.getCollection("pipelines");
        this.writes = writes;
    }

    public void close(String deletionId, List<LivePipeline> targets) {
        writes.write(session ->
                pipelines.updateMany(session, withIds(targets), combine(set(CLOSED_BY, deletionId), newExpiry())));
    }

    public void renew(String deletionId) {
        pipelines.updateMany(eq(CLOSED_BY, deletionId), newExpiry());
    }

    /** False if one of the pipelines has since been reopened, edited, created, or closed by another deletion. */
    public boolean allClosedBy(ClientSession session, String deletionId, List<LivePipeline> targets) {
        return pipelines.countDocuments(session, and(withIds(targets), eq(CLOSED_BY, deletionId))) == targets.size();
    }

    public void reopen(String deletionId) {
        reopen(eq(CLOSED_BY, deletionId));
    }

    /** Returns whether any pipeline is still closed. */
    public boolean reopenExpired() {
        reopen(lt(CLOSED_UNTIL, Instant.now()));
        return pipelines.countDocuments(exists(CLOSED_BY)) > 0;
    }

    private void reopen(Bson filter) {
        if (pipelines.countDocuments(filter) > 0) {
            writes.write(
                    session -> pipelines.updateMany(session, filter, combine(unset(CLOSED_BY), unset(CLOSED_UNTIL))));
        }
    }

    private static Bson newExpiry() {
        return set(CLOSED_UNTIL, Instant.now().plus(LEASE));
    }

    private static Bson withIds(List<LivePipeline> targets) {
        return in("_id", targets.stream().map(LivePipeline::id).toList());
    }
}
