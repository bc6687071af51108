package dev.sluice.runtime.target.mongo.notes;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.conversions.Bson;

/**
 * The stored notes of all loads into MongoDB collections. A note holds one load's writes of one block of rows, and is
 * changed only on the condition that it is as it was read. Thread-safe.
 */
public final class UndoNotes {
    static final String LOG = "log";
    static final String BLOCK = "block";
    static final String SERVER = "server";
    static final String START = "start";
    static final String KEYS = "keys";
    static final String DONE = "done";
    static final String VERSION = "version";

    private final MongoCollection<BsonDocument> notes;
    private final UndoValues values;

    /** {@code own} is Sluice's own database. */
    public UndoNotes(MongoDatabase own) {
        notes = own.getCollection("mongoUndoNotes", BsonDocument.class);
        values = new UndoValues(own);
        notes.createIndexes(List.of(
                new IndexModel(Indexes.ascending(BLOCK)),
                // The log comes first, so that a load adds to one part of the index however many loads there are.
                new IndexModel(Indexes.ascending(LOG, KEYS)),
                new IndexModel(progressIndex())));
    }

    public NoteEditor edit(NoteScope scope) {
        return new NoteEditor(notes, values, scope);
    }

    public UndoValues values() {
        return values;
    }

    /** Reads only the index. */
    public NoteCounts counts(Set<String> logs) {
        BsonDocument sums = notes.aggregate(List.of(
                        Aggregates.match(Filters.in(LOG, logs)),
                        Aggregates.group(
                                null,
                                NoteCounts.FIELDS.stream()
                                        .map(name -> Accumulators.sum(name, "$" + name))
                                        .toList())))
                .hint(progressIndex())
                .first();
        return NoteCounts.read(sums == null ? new BsonDocument() : sums);
    }

    /** A position at or before that of every open write. Empty if there is none. */
    public Optional<String> firstOpen(Set<String> logs) {
        return Optional.ofNullable(notes.find(open(logs))
                        .sort(Sorts.ascending(START))
                        .hint(progressIndex())
                        .projection(Projections.include(START))
                        .first())
                .map(note -> note.getString(START).getValue());
    }

    /** Whether the connector pointed at another server when the open writes began. */
    public boolean beganElsewhere(NoteScope scope, Set<String> logs) {
        BsonDocument first = notes.find(open(logs))
                .hint(progressIndex())
                .projection(Projections.include(SERVER))
                .first();
        return first != null
                && first.get(SERVER) instanceof BsonString server
                && !server.getValue().equals(scope.server());
    }

    /** Some of the writes whose rows were kept, in a fixed order. */
    public List<NoteEntry> kept(Set<String> logs, int from, int limit) {
        List<String> ids = new ArrayList<>();
        long before = 0;
        long seen = 0;
        for (String log : new TreeSet<>(logs)) {
            try (var cursor = notes.find(Filters.and(Filters.eq(LOG, log), Filters.gt(NoteCounts.KEPT, 0)))
                    .hint(progressIndex())
                    .projection(
                            Projections.fields(Projections.include(START, NoteCounts.KEPT), Projections.excludeId()))
                    .cursor()) {
                while (seen - from < limit && cursor.hasNext()) {
                    BsonDocument note = cursor.next();
                    seen += NoteCounts.read(note).kept();
                    if (seen <= from) {
                        before = seen;
                    } else {
                        ids.add(log + " " + note.getString(START).getValue());
                    }
                }
            }
        }
        Map<String, UndoNote> found = new HashMap<>();
        notes.find(Filters.in("_id", ids)).map(UndoNote::new).forEach(note -> found.put(note.id(), note));
        return ids.stream()
                .flatMap(id -> Stream.ofNullable(found.get(id)))
                .flatMap(note -> note.entries().toList().reversed().stream())
                .filter(entry ->
                        !entry.write().isOpen() && entry.write().state().isKept())
                .skip(from - before)
                .limit(limit)
                .toList();
    }

    public void delete(Set<String> logs) {
        delete(Filters.in(LOG, logs));
    }

    public void deletePipeline(String pipelineId) {
        delete(Filters.regex(LOG, "^" + NoteScope.prefixOf(pipelineId)));
    }

    static Bson open(Set<String> logs) {
        return Filters.and(Filters.in(LOG, logs), Filters.eq(DONE, false));
    }

    static Bson progressIndex() {
        return Indexes.compoundIndex(Indexes.ascending(LOG, DONE, START), Indexes.ascending(NoteCounts.FIELDS));
    }

    private void delete(Bson logs) {
        notes.deleteMany(logs);
        values.delete(logs);
    }
}
