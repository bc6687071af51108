package dev.sluice.runtime.source.events;

import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.in;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoCursor;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.source.events.InboxClaims.Claim;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.bson.types.Binary;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * The events that got a 200 and are not yet delivered, filtered or logged. A chunk is unclaimed, then belongs to one
 * batch for good, and then is removed.
 */
public final class Inbox {
    static final int BATCH_EVENTS = 5000;

    private static final String PIPELINE = "pipelineId";

    private static final String COUNT = "count";
    private static final String BYTES = "bytes";

    private static final int BATCH_BYTES = 2 << 20;

    private static final int LISTED_AT_ONCE = 1000;

    private final MongoCollection<Document> chunks;
    private final InboxClaims claims;
    private final MonotonicClock clock = new MonotonicClock();

    /** One pipeline's events. The times are those of their arrival, to the second. */
    public record BacklogSummary(long events, Instant oldest, Instant newest) {}

    /** {@code workflowId} is null until a batch has claimed the event. */
    public record WaitingEvent(
            String pipelineId, Instant receivedAt, @Nullable String workflowId) {}

    Inbox(MongoDatabase database) {
        chunks = database.getCollection("inbox");
        chunks.createIndex(Indexes.ascending(PIPELINE, "_id", COUNT, BYTES));
        claims = new InboxClaims(database);
    }

    InboxClaims claims() {
        return claims;
    }

    /** One journaled write. A crash may leave only some of its chunks. */
    void add(Map<String, List<byte[]>> eventsByPipeline) {
        chunks.insertMany(toChunks(eventsByPipeline));
    }

    /** One transaction, so a crash leaves all of the events or none. */
    void addAtomically(Mongo mongo, Map<String, List<byte[]>> eventsByPipeline) {
        List<Document> documents = toChunks(eventsByPipeline);
        mongo.transaction(session -> chunks.insertMany(session, documents));
    }

    private List<Document> toChunks(Map<String, List<byte[]>> eventsByPipeline) {
        List<Document> documents = new ArrayList<>();
        eventsByPipeline.forEach((pipelineId, events) -> {
            for (InboxChunk chunk : InboxChunk.pack(events)) {
                byte[] lines = chunk.lines();
                documents.add(new Document("_id", nextId())
                        .append(PIPELINE, pipelineId)
                        .append(COUNT, chunk.count())
                        .append(BYTES, lines.length)
                        .append("events", lines));
            }
        });
        return documents;
    }

    /** The oldest events that are in none of the {@code open} batches, as the claim that would make them the next. */
    Optional<Claim> next(String pipelineId, List<Claim> open) {
        Set<ObjectId> claimed = new HashSet<>();
        open.forEach(claim -> claimed.addAll(claim.chunks()));
        List<ObjectId> taken = new ArrayList<>();
        long events = 0;
        long bytes = 0;
        try (MongoCursor<Document> oldest = chunks.find(eq(PIPELINE, pipelineId))
                .projection(Projections.include(COUNT, BYTES))
                .sort(Sorts.ascending("_id"))
                .batchSize(LISTED_AT_ONCE)
                .iterator()) {
            while (events < BATCH_EVENTS && bytes < BATCH_BYTES && oldest.hasNext()) {
                Document chunk = oldest.next();
                if (!claimed.contains(chunk.getObjectId("_id"))) {
                    taken.add(chunk.getObjectId("_id"));
                    events += chunk.getInteger(COUNT);
                    bytes += chunk.getInteger(BYTES);
                }
            }
        }
        return taken.isEmpty() ? Optional.empty() : Optional.of(new Claim(nextId().toHexString(), taken));
    }

    long count(String pipelineId) {
        return backlogs(eq(PIPELINE, pipelineId)).values().stream()
                .mapToLong(BacklogSummary::events)
                .sum();
    }

    /** By the id of each pipeline that has events. */
    public Map<String, BacklogSummary> backlogs() {
        return backlogs(Filters.empty());
    }

    private Map<String, BacklogSummary> backlogs(Bson which) {
        Map<String, BacklogSummary> backlogs = new HashMap<>();
        // With the sort, the index alone answers, and no event is read.
        chunks.aggregate(List.of(
                        Aggregates.match(which),
                        Aggregates.sort(Sorts.ascending(PIPELINE)),
                        Aggregates.group(
                                "$" + PIPELINE,
                                Accumulators.sum(COUNT, "$" + COUNT),
                                Accumulators.min("oldest", "$_id"),
                                Accumulators.max("newest", "$_id"))))
                .forEach(backlog -> backlogs.put(
                        backlog.getString("_id"),
                        new BacklogSummary(
                                backlog.get(COUNT, Number.class).longValue(),
                                backlog.getObjectId("oldest").getDate().toInstant(),
                                backlog.getObjectId("newest").getDate().toInstant())));
        return backlogs;
    }

    /** Reads through the whole inbox, which has no index of ids so that taking an event stays cheap. */
    public Optional<WaitingEvent> find(String messageId) {
        try (MongoCursor<Document> all = chunks.find().iterator()) {
            while (all.hasNext()) {
                Document chunk = all.next();
                Optional<Event> found =
                        InboxChunk.find(chunk.get("events", Binary.class).getData(), messageId);
                if (found.isPresent()) {
                    return Optional.of(new WaitingEvent(
                            chunk.getString(PIPELINE),
                            found.get().receivedAt(),
                            claims.holding(chunk.getObjectId("_id"))
                                    .map(Claim::workflowId)
                                    .orElse(null)));
                }
            }
            return Optional.empty();
        }
    }

    List<Event> read(Claim batch) {
        List<Event> events = new ArrayList<>();
        chunks.find(in("_id", batch.chunks()))
                .sort(Sorts.ascending("_id"))
                .batchSize(batch.chunks().size() + 1)
                .forEach(chunk -> events.addAll(
                        InboxChunk.unpack(chunk.get("events", Binary.class).getData())));
        return events;
    }

    /** The chunks go first, and durably: without their claim they would become another batch. */
    void remove(Claim batch) {
        chunks.deleteMany(in("_id", batch.chunks()));
        claims.remove(batch.batchId());
    }

    void removeAll(String pipelineId) {
        chunks.deleteMany(eq(PIPELINE, pipelineId));
        claims.removeAll(pipelineId);
    }

    /** The driver's ids ascend only by the second from one process to another, and these do by the microsecond. */
    private ObjectId nextId() {
        Instant now = clock.next();
        return new ObjectId(ByteBuffer.allocate(12)
                .putInt((int) now.getEpochSecond())
                .putInt(now.getNano())
                .putInt(ThreadLocalRandom.current().nextInt())
                .array());
    }
}
