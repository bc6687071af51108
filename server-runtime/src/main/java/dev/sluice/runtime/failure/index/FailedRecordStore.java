package dev.sluice.runtime.failure.index;

import com.mongodb.ErrorCategory;
import com.mongodb.MongoBulkWriteException;
import com.mongodb.client.ClientSession;
import com.mongodb.client.FindIterable;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.DeleteOneModel;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.InsertManyOptions;
import com.mongodb.client.model.InsertOneModel;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.ReplaceOneModel;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.WriteModel;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.conversions.Bson;

/** Stores the state of each record that has failed, by record id. Only the {@link FailureIndexWriter} writes it. */
public final class FailedRecordStore {
    private static final String DISCARDING = "discarding";
    private static final String MESSAGE = "message";

    private static final int MAX_RANGE_READ = 50;

    /** MongoDB's order of text, which differs from Java's for characters outside the basic plane. */
    private static final Comparator<String> BY_CODE_POINT =
            Comparator.comparing(id -> id.getBytes(StandardCharsets.UTF_8), Arrays::compareUnsigned);

    private final MongoCollection<Document> records;

    FailedRecordStore(MongoDatabase database) {
        this.records = database.getCollection("failure_dossiers");
        records.createIndex(Indexes.ascending(DISCARDING), new IndexOptions().sparse(true));
        records.createIndex(Indexes.ascending(MESSAGE));
    }

    /**
     * The states of these messages, and perhaps of others. This is called for every batch of every file. A batch's ids
     * are consecutive and usually none has failed, so one range query replaces a lookup for each id.
     */
    public Collection<FailedRecordState> covering(PipelineFailureScope scope, List<String> messageIds) {
        if (messageIds.size() > MAX_RANGE_READ) {
            Bson range = Filters.and(
                    Filters.gte(MESSAGE, scope.key() + Collections.min(messageIds, BY_CODE_POINT)),
                    Filters.lte(MESSAGE, scope.key() + Collections.max(messageIds, BY_CODE_POINT)));
            Collection<FailedRecordState> between =
                    read(records.find(range).limit(MAX_RANGE_READ + 1)).values();
            if (between.size() <= MAX_RANGE_READ) {
                return between;
            }
        }
        return byIds(messageIds.stream().map(scope::recordId).toList()).values();
    }

    public Map<String, FailedRecordState> byIds(Collection<String> ids) {
        return ids.isEmpty()
                ? Map.of()
                : read(records.find(Filters.in("_id", ids)).batchSize(ids.size()));
    }

    Map<String, FailedRecordState> byIds(ClientSession session, Collection<String> ids) {
        return read(records.find(session, Filters.in("_id", ids)).batchSize(ids.size()));
    }

    /** The records that these failures belong to, by record id. */
    public Map<String, FailedRecordState> ofFailures(Stream<String> failureIds) {
        return byIds(failureIds.map(IndexedFailure::recordId).toList());
    }

    public Optional<FailedRecordState> byId(String id) {
        return Optional.ofNullable(byIds(List.of(id)).get(id));
    }

    /** A page of the message ids that have a state and begin with {@code prefix}, which is ASCII. */
    public List<String> messageIds(PipelineFailureScope scope, String prefix, String after, int limit) {
        return records.find(Filters.and(
                        Filters.gt(MESSAGE, scope.key() + after), Filters.lt(MESSAGE, scope.key() + prefix + "~")))
                .projection(Projections.include(MESSAGE))
                .sort(Sorts.ascending(MESSAGE))
                .limit(limit)
                .map(stored -> stored.getString(MESSAGE).substring(scope.key().length()))
                .into(new ArrayList<>());
    }

    /** A page of the states of all pipelines, in the order of their ids. */
    Map<String, FailedRecordState> after(String id, int limit) {
        return read(
                records.find(Filters.gt("_id", id)).sort(Sorts.ascending("_id")).limit(limit));
    }

    /** Some of the states that have logs left to delete. */
    public Map<String, FailedRecordState> discarding(int limit) {
        return read(records.find(Filters.eq(DISCARDING, true)).limit(limit));
    }

    void write(ClientSession session, Map<String, FailedRecordState> before, Map<String, FailedRecordState> after) {
        List<WriteModel<Document>> writes = new ArrayList<>();
        after.forEach((id, state) -> {
            FailedRecordState stored = before.get(id);
            if (state.isBlank()) {
                if (stored != null) {
                    writes.add(new DeleteOneModel<>(Filters.eq("_id", id)));
                }
            } else if (stored == null) {
                writes.add(new InsertOneModel<>(document(id, state)));
            } else if (!state.equals(stored)) {
                writes.add(new ReplaceOneModel<>(Filters.eq("_id", id), document(id, state)));
            }
        });
        if (!writes.isEmpty()) {
            records.bulkWrite(session, writes);
        }
    }

    /** Inserts the states, and returns the message ids of those that already existed. */
    List<String> insertIfAbsent(Map<String, FailedRecordState> states) {
        List<Map.Entry<String, FailedRecordState>> all = List.copyOf(states.entrySet());
        try {
            records.insertMany(
                    all.stream()
                            .map(each -> document(each.getKey(), each.getValue()))
                            .toList(),
                    new InsertManyOptions().ordered(false));
            return List.of();
        } catch (MongoBulkWriteException e) {
            if (e.getWriteConcernError() != null
                    || e.getWriteErrors().stream()
                            .anyMatch(error -> error.getCategory() != ErrorCategory.DUPLICATE_KEY)) {
                throw e;
            }
            return e.getWriteErrors().stream()
                    .map(error -> all.get(error.getIndex()).getValue().messageId())
                    .toList();
        }
    }

    private static Document document(String id, FailedRecordState state) {
        Document document = new Document("_id", id)
                .append(MESSAGE, state.pipeline() + state.messageId())
                .append("json", Json.text(state));
        return state.discarded().isEmpty() ? document : document.append(DISCARDING, true);
    }

    private static Map<String, FailedRecordState> read(FindIterable<Document> found) {
        Map<String, FailedRecordState> states = new LinkedHashMap<>();
        found.forEach(stored ->
                states.put(stored.getString("_id"), Json.read(stored.getString("json"), FailedRecordState.class)));
        return states;
    }
}
