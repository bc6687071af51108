package dev.sluice.runtime.failure.correction;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.gt;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Filters.ne;
import static com.mongodb.client.model.Updates.combine;
import static com.mongodb.client.model.Updates.set;
import static com.mongodb.client.model.Updates.setOnInsert;
import static com.mongodb.client.model.Updates.unset;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.DeleteOneModel;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.WriteModel;
import dev.sluice.domain.engine.RepeatFinder.RowKey;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.Digests;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.step.KeySteps;
import dev.sluice.runtime.platform.secret.Vault;
import dev.sluice.runtime.work.Attempt;
import dev.sluice.runtime.work.Message;
import dev.sluice.runtime.work.MessageResult;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Correction}s of each run, encrypted under the master key. A correction belongs to the row with its message id.
 * One that is taken over from other rows is <em>free</em>: it has an id of its own until an equal row takes it. Thread-safe.
 */
public final class CorrectionStore {
    private static final String PIPELINE = "pipelineId";
    private static final String RUN = "runId";
    private static final String MESSAGE = "messageId";
    /** The run of the corrected export that made it. A replay that passes beside the export leaves this as it is. */
    private static final String EXPORT = "exportRunId";
    /** Keyed digests of the row before and after it. */
    private static final String ROWS = "rows";

    /** Keyed digests of the keys for {@code keep_first} that it gave its row. Absent if there are none. */
    private static final String KEYS = "keys";
    /** The same in all its copies. */
    private static final String ORIGIN = "origin";

    private static final String FREE = "free";
    /** The last load in which it stood for a row. */
    private static final String USED_BY = "usedBy";

    private static final String CONTENT = "content";
    /** By the id of a run that is to inherit it: its rows and content there, or nothing if a row of that run makes it needless. */
    private static final String SUCCESSORS = "successors";

    private static final int ID_LENGTH = 32;
    private static final int PAGE = 100;

    private final MongoCollection<Document> corrections;
    private final Vault vault;

    /** Corrections that stood for no row, as records. {@code last} is null after the last page. */
    public record Unused(List<Message> records, @Nullable String last) {}

    record Stored(String id, String origin, List<String> digests, Correction correction) {}

    public CorrectionStore(MongoDatabase database, Vault vault) {
        this.corrections = database.getCollection("corrections");
        this.vault = vault;
        corrections.createIndex(Indexes.ascending(RUN, MESSAGE));
        corrections.createIndex(Indexes.ascending(RUN, ROWS, FREE));
        corrections.createIndex(Indexes.ascending(RUN, "_id"));
        corrections.createIndex(Indexes.ascending(PIPELINE, EXPORT));
        corrections.createIndex(
                Indexes.ascending(RUN, KEYS), new IndexOptions().partialFilterExpression(Filters.exists(KEYS)));
    }

    /** What notes, in a transaction, how these records have passed a replay or a corrected export. */
    public Consumer<ClientSession> changesBy(Attempt attempt, List<MessageResult> batch) {
        String sender = Attempt.runOf(attempt.id()).orElse(null);
        Pipeline pipeline = attempt.pipeline().pipeline();
        boolean keyed = !batch.isEmpty()
                && pipeline.prepare().stream()
                        .anyMatch(step -> KeySteps.keepFirst(step).isPresent());
        List<WriteModel<Document>> writes = new ArrayList<>();
        for (MessageResult result : batch) {
            String runId = result.message().metadata().runId();
            if (runId == null || runId.equals(sender) || !result.failures().isEmpty()) {
                continue;
            }
            Bson ofRow = and(eq(RUN, runId), eq(MESSAGE, result.message().id()));
            Correction.of(result.message(), pipeline)
                    .ifPresent(correction -> writes.add(
                            sender != null || correction.changesRow()
                                    ? new UpdateOneModel<>(
                                            ofRow,
                                            update(
                                                    correction,
                                                    sender,
                                                    keyed ? correction.newKeys(pipeline) : List.of()),
                                            new UpdateOptions().upsert(true))
                                    : new DeleteOneModel<>(and(ofRow, ne(FREE, true), eq(EXPORT, null)))));
        }
        return session -> {
            if (!writes.isEmpty()) {
                corrections.bulkWrite(session, writes);
            }
        };
    }

    /** A correction that has given this key to another row of the same file. */
    public Optional<Correction> otherWithKey(Correction row, RowKey key) {
        return Optional.ofNullable(corrections
                        .find(and(
                                eq(RUN, row.metadata().runId()),
                                eq(KEYS, digest(row, key)),
                                ne(MESSAGE, row.metadata().messageId().toString())))
                        .first())
                .map(this::open);
    }

    public boolean anyOf(Collection<String> runIds) {
        return corrections.find(in(RUN, runIds)).first() != null;
    }

    /** The rows, with any equal correction of these runs in place. It changes nothing. */
    public List<Message> preview(Collection<String> runIds, List<Message> rows, Pipeline pipeline) {
        List<String> digests = digests(rows);
        Map<String, Document> byRow = new HashMap<>();
        corrections
                .find(and(in(RUN, runIds), in(ROWS, digests)))
                .forEach(stored -> stored.getList(ROWS, String.class).forEach(row -> byRow.put(row, stored)));
        return IntStream.range(0, rows.size())
                .mapToObj(i -> applied(byRow.get(digests.get(i)), rows.get(i), pipeline))
                .toList();
    }

    /** The rows, with their corrections in place. Each free correction goes to one row, and to the same one on a retry. */
    public List<Message> apply(String runId, String loadId, List<Message> rows, Pipeline pipeline) {
        List<String> digests = digests(rows);
        Map<String, Document> own = new HashMap<>();
        corrections
                .find(and(
                        eq(RUN, runId),
                        in(MESSAGE, rows.stream().map(Message::id).toList())))
                .forEach(stored -> own.put(stored.getString(MESSAGE), stored));
        Bson free = and(eq(RUN, runId), eq(FREE, true));
        Set<String> offered = corrections
                .distinct(ROWS, and(free, in(ROWS, digests)), String.class)
                .into(new HashSet<>());
        List<String> used = new ArrayList<>();
        List<Message> corrected = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            Message row = rows.get(i);
            String digest = digests.get(i);
            Document found = own.get(row.id());
            if (found == null && offered.contains(digest)) {
                found = corrections.findOneAndUpdate(
                        and(free, eq(ROWS, digest)), combine(set(MESSAGE, row.id()), unset(FREE)));
                if (found == null) {
                    offered.remove(digest);
                }
            }
            boolean fits = found != null && found.getList(ROWS, String.class).contains(digest);
            if (fits) {
                used.add(row.id());
            }
            corrected.add(applied(fits ? found : null, row, pipeline));
        }
        if (!used.isEmpty()) {
            corrections.updateMany(and(eq(RUN, runId), in(MESSAGE, used)), set(USED_BY, loadId));
        }
        return corrected;
    }

    /** A page of the run's corrections that no row of this load has taken. {@code after} is empty for the first. */
    public Unused unused(String runId, String loadId, String after) {
        List<Document> page = corrections
                .find(and(eq(RUN, runId), gt("_id", after), ne(USED_BY, loadId)))
                .sort(Sorts.ascending("_id"))
                .limit(PAGE)
                .into(new ArrayList<>());
        return new Unused(
                page.stream()
                        .map(stored -> open(stored).toMessage(runId, stored.getString(MESSAGE)))
                        .toList(),
                page.size() < PAGE ? null : page.getLast().getString("_id"));
    }

    /** Gives a run the corrections of another as free ones, or frees its own. It can be repeated until the run loads. */
    public void inherit(String runId, String fromRunId, String loadId) {
        for (Document stored : corrections.find(eq(RUN, fromRunId))) {
            String id = id(runId, stored.getString(ORIGIN));
            Document successor = stored.getEmbedded(List.of(SUCCESSORS, runId), Document.class);
            stored.remove(SUCCESSORS);
            if (successor != null && successor.isEmpty()) {
                corrections.deleteOne(eq(id));
                continue;
            } else if (successor != null) {
                stored.putAll(successor);
            }
            stored.append("_id", id)
                    .append(RUN, runId)
                    .append(MESSAGE, id(loadId, id))
                    .append(FREE, true);
            if (!runId.equals(fromRunId)) {
                stored.remove(EXPORT);
            }
            corrections.replaceOne(eq(id), stored, new ReplaceOptions().upsert(true));
        }
    }

    /** The message ids of the run's free corrections. */
    public List<String> freeIds(String runId) {
        return messageIds(and(eq(RUN, runId), eq(FREE, true)));
    }

    /** The message ids of the records that this corrected export made pass. */
    public List<String> madeBy(String pipelineId, String exportRunId) {
        return messageIds(and(eq(PIPELINE, pipelineId), eq(EXPORT, exportRunId)));
    }

    /** The runs of the corrected exports that made the corrections of this run. */
    public List<String> exportsOf(String runId) {
        return corrections
                .distinct(EXPORT, and(eq(RUN, runId), ne(EXPORT, null)), String.class)
                .into(new ArrayList<>());
    }

    public void deleteMadeBy(String pipelineId, String exportRunId) {
        corrections.deleteMany(and(eq(PIPELINE, pipelineId), eq(EXPORT, exportRunId)));
    }

    /** Deletes the corrections of those runs that match. */
    public void deleteOfRuns(Predicate<String> runIds) {
        corrections.distinct(RUN, String.class).into(new ArrayList<>()).stream()
                .filter(runIds)
                .forEach(runId -> corrections.deleteMany(eq(RUN, runId)));
    }

    public void deleteAll(String pipelineId) {
        corrections.deleteMany(eq(PIPELINE, pipelineId));
    }

    /** Gives each correction once, though several of the runs may have a copy. */
    void forEachOf(List<String> runIds, Consumer<Stored> action) {
        Set<String> seen = new HashSet<>();
        for (Document stored : corrections.find(in(RUN, runIds)).sort(Sorts.ascending(RUN, MESSAGE))) {
            if (seen.add(stored.getString(ORIGIN))) {
                action.accept(new Stored(
                        stored.getString("_id"),
                        stored.getString(ORIGIN),
                        stored.getList(ROWS, String.class),
                        open(stored)));
            }
        }
    }

    Optional<Correction> find(String id) {
        return Optional.ofNullable(corrections.find(eq(id)).first()).map(this::open);
    }

    void forgetSuccessors(List<String> fromRunIds, String runId) {
        corrections.updateMany(in(RUN, fromRunIds), unset(SUCCESSORS + "." + runId));
    }

    /** Has the run inherit {@code successor} in the place of a correction, or nothing if that is null. */
    void setSuccessor(List<String> fromRunIds, String origin, String runId, @Nullable Correction successor) {
        corrections.updateMany(
                in("_id", fromRunIds.stream().map(from -> id(from, origin)).toList()),
                set(SUCCESSORS + "." + runId, successor == null ? new Document() : content(successor)));
    }

    private Document content(Correction correction) {
        return new Document(ROWS, List.of(digest(correction.original()), digest(correction.record())))
                .append(CONTENT, vault.encrypt(Json.text(correction)));
    }

    private List<String> messageIds(Bson filter) {
        return corrections
                .find(filter)
                .projection(Projections.include(MESSAGE))
                .map(stored -> stored.getString(MESSAGE))
                .into(new ArrayList<>());
    }

    private Bson update(Correction correction, @Nullable String exportRunId, List<RowKey> keys) {
        String origin = UUID.randomUUID().toString();
        return combine(
                setOnInsert(
                        "_id", id(Objects.requireNonNull(correction.metadata().runId()), origin)),
                setOnInsert(ORIGIN, origin),
                set(PIPELINE, correction.metadata().pipelineId()),
                exportRunId == null ? combine() : set(EXPORT, exportRunId),
                keys.isEmpty()
                        ? unset(KEYS)
                        : set(
                                KEYS,
                                keys.stream()
                                        .map(key -> digest(correction, key))
                                        .toList()),
                new Document("$set", content(correction)));
    }

    private Message applied(@Nullable Document stored, Message row, Pipeline pipeline) {
        return stored == null || row.content() instanceof Message.Resolved
                ? row
                : open(stored).applyTo(row, pipeline);
    }

    private Correction open(Document stored) {
        return Json.read(vault.decrypt(stored.getString(CONTENT)), Correction.class);
    }

    private List<String> digests(List<Message> rows) {
        return rows.stream().map(row -> digest(row.content().original())).toList();
    }

    private String digest(Correction row, RowKey key) {
        return vault.fingerprint(Json.text(
                List.of(row.source().file(), Objects.toString(row.source().entry(), ""), key)));
    }

    String digest(JsonNode row) {
        return vault.fingerprint(Correction.comparable(row));
    }

    private static String id(String first, String second) {
        return Digests.sha256(first, second).substring(0, ID_LENGTH);
    }
}
