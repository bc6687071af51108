package dev.sluice.runtime.ingest;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Filters.ne;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoCursor;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.bson.types.Binary;
import org.bson.types.ObjectId;

/**
 * The events that got a 200 and are not yet delivered, filtered or logged. A chunk is unclaimed, then belongs to one
 * batch for good, and then is removed.
 */
final class Inbox {
    static final int BATCH_EVENTS = 5000;

    private static final String PIPELINE = "pipelineId";
    private static final String BATCH = "batchId";
    private static final String COUNT = "count";
    private static final String BYTES = "bytes";
    private static final String UNCLAIMED = "";

    private static final int BATCH_BYTES = 2 << 20;

    private final MongoCollection<Document> chunks;

    /** {@code chunks} are the documents that {@code events} were read from. */
    record Contents(List<ObjectId> chunks, List<Event> events) {}

    Inbox(MongoDatabase database) {
        chunks = database.getCollection("inbox");
        chunks.createIndex(Indexes.ascending(PIPELINE, BATCH, "_id", COUNT, BYTES));
    }

    /** One journaled write. */
    void add(Map<String, List<byte[]>> eventsByPipeline) {
        List<Document> documents = new ArrayList<>();
        eventsByPipeline.forEach((pipelineId, events) -> {
            for (Chunk chunk : Chunk.pack(events)) {
                byte[] lines = chunk.lines();
                documents.add(new Document(PIPELINE, pipelineId)
                        .append(BATCH, UNCLAIMED)
                        .append(COUNT, chunk.count())
                        .append(BYTES, lines.length)
                        .append("events", lines));
            }
        });
        chunks.insertMany(documents);
    }

    /** Makes a batch of the oldest unclaimed events, and returns its id. */
    Optional<String> claim(String pipelineId) {
        List<ObjectId> taken = new ArrayList<>();
        long events = 0;
        long bytes = 0;
        for (Document chunk : chunks.find(of(pipelineId, UNCLAIMED))
                .projection(Projections.include(COUNT, BYTES))
                .sort(Sorts.ascending("_id"))
                .limit(BATCH_EVENTS)
                .into(new ArrayList<>())) {
            if (events >= BATCH_EVENTS || bytes >= BATCH_BYTES) {
                break;
            }
            taken.add(chunk.getObjectId("_id"));
            events += chunk.getInteger(COUNT);
            bytes += chunk.getInteger(BYTES);
        }
        if (taken.isEmpty()) {
            return Optional.empty();
        }
        String batchId = taken.getFirst().toHexString();
        chunks.updateMany(and(in("_id", taken), eq(BATCH, UNCLAIMED)), Updates.set(BATCH, batchId));
        return Optional.of(batchId);
    }

    /** The batches that have been claimed and not finished, oldest first. */
    Set<String> batches(String pipelineId) {
        return chunks.distinct(BATCH, and(eq(PIPELINE, pipelineId), ne(BATCH, UNCLAIMED)), String.class)
                .into(new TreeSet<>());
    }

    List<String> pipelines() {
        return chunks.distinct(PIPELINE, String.class).into(new ArrayList<>());
    }

    long count(String pipelineId) {
        Document total = chunks.aggregate(List.of(
                        Aggregates.match(eq(PIPELINE, pipelineId)),
                        Aggregates.group(null, Accumulators.sum(COUNT, "$" + COUNT))))
                .first();
        return total == null ? 0 : total.get(COUNT, Number.class).longValue();
    }

    Map<String, Waiting.Pile> piles() {
        Map<String, Waiting.Pile> piles = new HashMap<>();
        // With the sort, the index alone answers, and no event is read.
        chunks.aggregate(List.of(
                        Aggregates.sort(Sorts.ascending(PIPELINE)),
                        Aggregates.group(
                                "$" + PIPELINE,
                                Accumulators.sum(COUNT, "$" + COUNT),
                                Accumulators.min("oldest", "$_id"),
                                Accumulators.max("newest", "$_id"))))
                .forEach(pile -> piles.put(
                        pile.getString("_id"),
                        new Waiting.Pile(
                                pile.get(COUNT, Number.class).longValue(),
                                pile.getObjectId("oldest").getDate().toInstant(),
                                pile.getObjectId("newest").getDate().toInstant())));
        return piles;
    }

    Optional<Waiting.WaitingEvent> find(String messageId) {
        try (MongoCursor<Document> all = chunks.find().iterator()) {
            while (all.hasNext()) {
                Document chunk = all.next();
                String batchId = chunk.getString(BATCH);
                Optional<Event> found =
                        Chunk.find(chunk.get("events", Binary.class).getData(), messageId);
                if (found.isPresent()) {
                    return Optional.of(new Waiting.WaitingEvent(
                            chunk.getString(PIPELINE),
                            found.get().receivedAt(),
                            batchId.equals(UNCLAIMED) ? null : Batches.workflowId(batchId)));
                }
            }
            return Optional.empty();
        }
    }

    Contents read(String pipelineId, String batchId) {
        List<ObjectId> ids = new ArrayList<>();
        List<Event> events = new ArrayList<>();
        chunks.find(of(pipelineId, batchId)).sort(Sorts.ascending("_id")).forEach(chunk -> {
            ids.add(chunk.getObjectId("_id"));
            events.addAll(Chunk.unpack(chunk.get("events", Binary.class).getData()));
        });
        return new Contents(ids, events);
    }

    /** Removes what was read, and not the whole batch: a claim that seemed to fail may have added to it since. */
    void remove(Contents contents) {
        chunks.deleteMany(in("_id", contents.chunks()));
    }

    void removeAll(String pipelineId) {
        chunks.deleteMany(eq(PIPELINE, pipelineId));
    }

    private static Bson of(String pipelineId, String batchId) {
        return and(eq(PIPELINE, pipelineId), eq(BATCH, batchId));
    }
}
