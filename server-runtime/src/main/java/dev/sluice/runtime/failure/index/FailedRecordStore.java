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
import org.bson.Document;
import org.bson.conversions.Bson;

/** The state of each record that has failed, by dossier id. Only the {@link FailureIndexWriter} writes it. */
public final class FailedRecordStore {
    private static final String DISCARDING = "discarding";
    private static final String MESSAGE = "message";

    private static final int FEW = 50;

    /** As MongoDB sorts text, which is not quite as Java does. */
    private static final Comparator<String> BY_CODE_POINT =
            Comparator.comparing(id -> id.getBytes(StandardCharsets.UTF_8), Arrays::compareUnsigned);

    private final MongoCollection<Document> dossiers;

    FailedRecordStore(MongoDatabase database) {
        this.dossiers = database.getCollection("failure_dossiers");
        dossiers.createIndex(Indexes.ascending(DISCARDING), new IndexOptions().sparse(true));
        dossiers.createIndex(Indexes.ascending(MESSAGE));
    }

    /**
     * Those of these messages, and perhaps others. Every batch of every file asks, and its ids are neighbours of which
     * none has failed as a rule, so one look at their range spares a look at each.
     */
    public Collection<FailedRecordState> covering(PipelineFailureScope shelf, List<String> messageIds) {
        if (messageIds.size() > FEW) {
            Bson range = Filters.and(
                    Filters.gte(MESSAGE, shelf.key() + Collections.min(messageIds, BY_CODE_POINT)),
                    Filters.lte(MESSAGE, shelf.key() + Collections.max(messageIds, BY_CODE_POINT)));
            Collection<FailedRecordState> between =
                    read(dossiers.find(range).limit(FEW + 1)).values();
            if (between.size() <= FEW) {
                return between;
            }
        }
        return byIds(messageIds.stream().map(shelf::recordId).toList()).values();
    }

    public Map<String, FailedRecordState> byIds(Collection<String> ids) {
        return ids.isEmpty()
                ? Map.of()
                : read(dossiers.find(Filters.in("_id", ids)).batchSize(ids.size()));
    }

    Map<String, FailedRecordState> byIds(ClientSession session, Collection<String> ids) {
        return read(dossiers.find(session, Filters.in("_id", ids)).batchSize(ids.size()));
    }

    public Optional<FailedRecordState> byId(String id) {
        return Optional.ofNullable(byIds(List.of(id)).get(id));
    }

    /** Those of all pipelines, in the order of their ids. */
    Map<String, FailedRecordState> after(String id, int limit) {
        return read(dossiers.find(Filters.gt("_id", id))
                .sort(Sorts.ascending("_id"))
                .limit(limit));
    }

    /** Some of those that have logs left to delete. */
    public Map<String, FailedRecordState> discarding(int limit) {
        return read(dossiers.find(Filters.eq(DISCARDING, true)).limit(limit));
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
            dossiers.bulkWrite(session, writes);
        }
    }

    /** Gives the message ids of those that were there already. */
    List<String> insertIfAbsent(Map<String, FailedRecordState> states) {
        List<Map.Entry<String, FailedRecordState>> all = List.copyOf(states.entrySet());
        try {
            dossiers.insertMany(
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
