package dev.sluice.runtime.source.events;

import static com.mongodb.client.model.Filters.eq;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import dev.sluice.runtime.platform.mongo.Mongo;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bson.Document;
import org.bson.types.ObjectId;

/**
 * Which chunks of the inbox make up each unfinished batch. A claim is one document whose chunks never change, and a unique index
 * keeps a chunk out of a second one, so any number of processes may claim at once.
 */
final class InboxClaims {
    private static final String PIPELINE = "pipelineId";
    private static final String CHUNKS = "chunks";
    private static final String WORKER = "worker";

    private final MongoCollection<Document> claims;

    record Claim(String batchId, List<ObjectId> chunks) {
        String workflowId() {
            return "events-" + batchId;
        }

        private static Claim of(Document stored) {
            return new Claim(stored.getString("_id"), stored.getList(CHUNKS, ObjectId.class));
        }
    }

    InboxClaims(MongoDatabase database) {
        claims = database.getCollection("inboxClaims");
        claims.createIndex(Indexes.ascending(CHUNKS), new IndexOptions().unique(true));
    }

    /** False if another claim has one of the chunks. */
    boolean add(String pipelineId, Claim claim) {
        return Mongo.insertIfAbsent(
                claims,
                new Document("_id", claim.batchId())
                        .append(PIPELINE, pipelineId)
                        .append(CHUNKS, claim.chunks()));
    }

    /** Oldest first. A pipeline has only a few at a time, so they need no index. */
    List<Claim> of(String pipelineId) {
        return claims.find(eq(PIPELINE, pipelineId))
                .sort(Sorts.ascending("_id"))
                .map(Claim::of)
                .into(new ArrayList<>());
    }

    /** Gives the batch to this worker, which fences off any earlier one. Empty once the batch is finished. */
    Optional<Claim> takeOver(String batchId, String worker) {
        return Optional.ofNullable(claims.findOneAndUpdate(eq(batchId), Updates.set(WORKER, worker)))
                .map(Claim::of);
    }

    /** False once another worker has taken the batch over, or it is finished. */
    boolean isHeldBy(String batchId, String worker) {
        return claims.find(Filters.and(eq(batchId), eq(WORKER, worker))).first() != null;
    }

    Optional<Claim> holding(ObjectId chunk) {
        return Optional.ofNullable(claims.find(eq(CHUNKS, chunk)).map(Claim::of).first());
    }

    void remove(String batchId) {
        claims.deleteOne(eq(batchId));
    }

    void removeAll(String pipelineId) {
        claims.deleteMany(eq(PIPELINE, pipelineId));
    }
}
