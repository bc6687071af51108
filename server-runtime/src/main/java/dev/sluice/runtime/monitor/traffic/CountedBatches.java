package dev.sluice.runtime.monitor.traffic;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.in;

import com.mongodb.ErrorCategory;
import com.mongodb.MongoWriteException;
import com.mongodb.WriteConcern;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.OverviewApi;
import dev.sluice.domain.model.name.Digests;
import dev.sluice.runtime.work.Attempt;
import dev.sluice.runtime.work.MessageResult;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.bson.Document;
import org.bson.types.Binary;

/**
 * One document for each finished batch: which messages came to what, and its sums until they are in the totals. What an
 * earlier document lists is left out, so a record is counted once for each verdict that it has had.
 */
final class CountedBatches {
    private static final String PIPELINE = "pipelineId";
    private static final String CLUES = "clues";
    private static final String ROSTER = "roster";
    private static final String LOWEST = "lowest";
    private static final String HIGHEST = "highest";
    private static final String AT = "at";
    private static final String SUMS = "sums";
    private static final String UNTOTALLED = "untotalled";
    private static final int ID_BYTES = 16;

    private final MongoCollection<Document> batches;

    record Entry(String id, String pipelineId, Instant at, TrafficSums sums) {}

    CountedBatches(MongoDatabase database) {
        // The journal keeps its order, so the write that then lets the batch's source go makes this one durable too.
        batches = database.getCollection("traffic_batches").withWriteConcern(WriteConcern.W1.withJournal(false));
        batches.createIndex(Indexes.ascending(CLUES));
        batches.createIndex(Indexes.ascending(UNTOTALLED), new IndexOptions().sparse(true));
        batches.createIndex(
                Indexes.ascending(AT), new IndexOptions().expireAfter((long) OverviewApi.MESSAGE_DAYS, TimeUnit.DAYS));
    }

    void add(Attempt attempt, List<MessageResult> batch, Instant at, boolean input) {
        if (batch.isEmpty()) {
            return;
        }
        String pipelineId = attempt.pipeline().id();
        Set<String> clues = MessageIdCodec.indexKeys(batch);
        Set<MessageIdCodec.Entry> listed = new HashSet<>();
        MessageIdCodec.Span span = MessageIdCodec.Span.of(batch);
        for (Document earlier : batches.find(and(in(CLUES, clues), eq(PIPELINE, pipelineId)))
                .projection(Projections.include(ROSTER, LOWEST, HIGHEST))
                .into(new ArrayList<>())) {
            // The batch before shares a clue with this one, as a rule, and no message.
            if (!earlier.containsKey(LOWEST)
                    || span.overlaps(new MessageIdCodec.Span(earlier.getString(LOWEST), earlier.getString(HIGHEST)))) {
                listed.addAll(roster(earlier));
            }
        }
        List<MessageResult> news = listed.isEmpty()
                ? batch
                : batch.stream()
                        .filter(processed -> !listed.contains(MessageIdCodec.Entry.of(processed)))
                        .toList();
        if (news.isEmpty()) {
            return;
        }
        byte[] roster =
                MessageIdCodec.pack(news.stream().map(MessageIdCodec.Entry::of).toList());
        insert(new Document("_id", id(pipelineId, roster))
                .append(PIPELINE, pipelineId)
                .append(AT, Date.from(at))
                .append("workflowId", attempt.workflowId())
                .append("runId", Attempt.runOf(attempt.id()).orElse(null))
                .append(CLUES, clues)
                .append(ROSTER, roster)
                .append(LOWEST, span.lowest())
                .append(HIGHEST, span.highest())
                .append(
                        SUMS,
                        BatchCounter.of(attempt.pipeline().pipeline(), news, input)
                                .document(""))
                .append(UNTOTALLED, true));
    }

    boolean hasUntotalled() {
        return batches.find(eq(UNTOTALLED, true))
                        .projection(Projections.include("_id"))
                        .first()
                != null;
    }

    List<Entry> untotalled(ClientSession session, int limit) {
        return batches.find(session, eq(UNTOTALLED, true))
                .projection(Projections.include(PIPELINE, AT, SUMS))
                .limit(limit)
                .map(stored -> new Entry(
                        stored.getString("_id"),
                        stored.getString(PIPELINE),
                        stored.getDate(AT).toInstant(),
                        TrafficSums.of(stored.get(SUMS, Document.class))))
                .into(new ArrayList<>());
    }

    void markTotalled(ClientSession session, List<Entry> entries) {
        batches.updateMany(
                session,
                in("_id", entries.stream().map(Entry::id).toList()),
                Updates.combine(Updates.unset(UNTOTALLED), Updates.unset(SUMS)));
    }

    /** Newest first. */
    List<Traffic.MessageVerdict> find(String messageId) {
        List<Traffic.MessageVerdict> found = new ArrayList<>();
        batches.find(eq(CLUES, MessageIdCodec.indexKey(messageId)))
                .sort(Sorts.descending(AT))
                .forEach(stored -> finished(stored, messageId).ifPresent(found::add));
        return found;
    }

    private void insert(Document batch) {
        try {
            batches.insertOne(batch);
        } catch (MongoWriteException e) {
            // An activity and the one that replaced it can both get this far.
            if (e.getError().getCategory() != ErrorCategory.DUPLICATE_KEY) {
                throw e;
            }
        }
    }

    private static Optional<Traffic.MessageVerdict> finished(Document stored, String messageId) {
        return roster(stored).stream()
                .filter(line -> line.messageId().equals(messageId))
                .findFirst()
                .map(line -> new Traffic.MessageVerdict(
                        stored.getString(PIPELINE),
                        line.verdict(),
                        stored.getDate(AT).toInstant(),
                        stored.getString("workflowId"),
                        stored.getString("runId")));
    }

    private static List<MessageIdCodec.Entry> roster(Document stored) {
        return MessageIdCodec.unpack(stored.get(ROSTER, Binary.class).getData());
    }

    private static String id(String pipelineId, byte[] roster) {
        MessageDigest digest = Digests.sha256Digest();
        digest.update(pipelineId.getBytes(StandardCharsets.UTF_8));
        return HexFormat.of().formatHex(digest.digest(roster), 0, ID_BYTES);
    }
}
