package dev.sluice.runtime.failure.replay;

import com.mongodb.client.ClientSession;
import com.mongodb.client.FindIterable;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.ReplayApi.RecordOutcome;
import dev.sluice.domain.api.ReplayApi.Records;
import dev.sluice.domain.api.ReplayApi.ReplayedRecord;
import dev.sluice.domain.model.record.Values;
import dev.sluice.runtime.failure.ReplayableRecords.Selected;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** Stores each job's fixed list of records in the order of sending, with the outcome of each. */
final class ReplayRecordStore {
    private static final String POSITION = "turn";
    private static final String OUTCOME = "outcome";
    private static final int LONGEST_REASON = 500;

    private final MongoCollection<Document> records;

    record Result(
            Selected record,
            RecordOutcome outcome,
            @Nullable String reason) {}

    ReplayRecordStore(MongoDatabase database) {
        this.records = database.getCollection("replay_records");
        records.createIndex(Indexes.ascending("job", OUTCOME, POSITION));
    }

    /**
     * Adds records that are older than those the job has, newest first, and returns how many were new. Positions count
     * down, so that records are sent in the order in which they failed.
     */
    int add(ClientSession session, ReplayJob job, List<Selected> selected) {
        if (selected.isEmpty()) {
            return 0;
        }
        Document first = records.find(
                        session,
                        Filters.and(Filters.eq("job", job.id()), Filters.eq(OUTCOME, RecordOutcome.PENDING.code())))
                .sort(Sorts.ascending(POSITION))
                .first();
        long position = first == null ? 0 : first.getLong(POSITION);
        List<UpdateOneModel<Document>> writes = new ArrayList<>();
        for (Selected record : selected) {
            writes.add(new UpdateOneModel<>(
                    byId(job, record),
                    Updates.setOnInsert(new Document("job", job.id())
                            .append(POSITION, --position)
                            .append(OUTCOME, RecordOutcome.PENDING.code())
                            .append("failureId", record.failureId())
                            .append("messageId", record.messageId())
                            .append("bytes", record.bytes())),
                    new UpdateOptions().upsert(true)));
        }
        return records.bulkWrite(session, writes).getUpserts().size();
    }

    List<Selected> pending(ReplayJob job, int limit) {
        return find(job.id(), List.of(RecordOutcome.PENDING), Long.MIN_VALUE, limit)
                .map(stored -> new Selected(
                        stored.getString("failureId"), stored.getString("messageId"), stored.getInteger("bytes")))
                .into(new ArrayList<>());
    }

    void finish(ClientSession session, ReplayJob job, List<Result> results) {
        List<UpdateOneModel<Document>> writes = new ArrayList<>();
        for (Result result : results) {
            String reason = result.reason() == null ? null : Values.truncate(result.reason(), LONGEST_REASON);
            Bson update = Updates.combine(Updates.set(OUTCOME, result.outcome().code()), Updates.set("reason", reason));
            writes.add(new UpdateOneModel<>(byId(job, result.record()), update));
        }
        write(session, writes);
    }

    /** Moves records to the end of the list, so that a few which a target cannot take do not block the others. */
    void moveToBack(ClientSession session, ReplayJob job, List<Selected> selected) {
        long first = job.revision() * ReplayJob.BATCH;
        write(
                session,
                IntStream.range(0, selected.size())
                        .mapToObj(i -> new UpdateOneModel<Document>(
                                byId(job, selected.get(i)), Updates.set(POSITION, first + i)))
                        .toList());
    }

    Records page(String job, UnaryOperator<String> shownReason, List<RecordOutcome> outcomes, long after, int limit) {
        List<Document> found = find(job, outcomes, after, limit + 1).into(new ArrayList<>());
        return new Records(
                found.stream()
                        .limit(limit)
                        .map(stored -> new ReplayedRecord(
                                stored.getString("failureId"),
                                stored.getString("messageId"),
                                RecordOutcome.valueOf(stored.getString(OUTCOME).toUpperCase(Locale.ROOT)),
                                Optional.ofNullable(stored.getString("reason"))
                                        .map(shownReason)
                                        .orElse(null)))
                        .toList(),
                found.size() > limit ? found.get(limit - 1).getLong(POSITION).toString() : null);
    }

    void delete(String job) {
        records.deleteMany(Filters.eq("job", job));
    }

    private FindIterable<Document> find(String job, List<RecordOutcome> outcomes, long after, int limit) {
        List<String> codes = outcomes.stream().map(RecordOutcome::code).toList();
        return records.find(
                        Filters.and(Filters.eq("job", job), Filters.in(OUTCOME, codes), Filters.gt(POSITION, after)))
                .sort(Sorts.ascending(POSITION))
                .limit(limit)
                .batchSize(limit);
    }

    private void write(ClientSession session, List<UpdateOneModel<Document>> writes) {
        if (!writes.isEmpty()) {
            records.bulkWrite(session, writes);
        }
    }

    private static Bson byId(ReplayJob job, Selected record) {
        return Filters.eq("_id", job.id() + "/" + record.messageId());
    }
}
