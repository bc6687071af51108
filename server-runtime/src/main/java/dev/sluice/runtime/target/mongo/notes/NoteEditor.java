package dev.sluice.runtime.target.mongo.notes;

import static dev.sluice.runtime.target.mongo.notes.UndoNotes.BLOCK;
import static dev.sluice.runtime.target.mongo.notes.UndoNotes.KEYS;
import static dev.sluice.runtime.target.mongo.notes.UndoNotes.LOG;
import static dev.sluice.runtime.target.mongo.notes.UndoNotes.START;
import static dev.sluice.runtime.target.mongo.notes.UndoNotes.VERSION;

import com.mongodb.ErrorCategory;
import com.mongodb.MongoBulkWriteException;
import com.mongodb.WriteConcern;
import com.mongodb.bulk.BulkWriteResult;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.BulkWriteOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * Reads notes, each once, and saves the edits to their entries. A note that someone else has changed meanwhile is not
 * saved: its entries become outdated, and the caller starts again with a new editor. Not thread-safe.
 */
public final class NoteEditor {
    private static final int WRITES_PER_PAGE = 2000;

    private final MongoCollection<BsonDocument> stored;
    private final UndoValues values;
    private final NoteScope scope;
    private final Map<WritePosition, Map<String, UndoNote>> blocks = new LinkedHashMap<>();
    private final Set<WritePosition> fullyRead = new HashSet<>();
    private @Nullable UndoNote lastUsed;

    NoteEditor(MongoCollection<BsonDocument> stored, UndoValues values, NoteScope scope) {
        this.stored = stored;
        this.values = values;
        this.scope = scope;
    }

    /** Reads what any load has noted at these positions. */
    public void read(Stream<WritePosition> positions) {
        List<String> wanted = positions
                .map(position -> position.blockStart(scope.rowsPerNote()))
                .filter(fullyRead::add)
                .map(scope::block)
                .toList();
        if (!wanted.isEmpty()) {
            stored.find(Filters.in(BLOCK, wanted)).forEach(this::add);
        }
    }

    /** Reads the writes of these keys that have not been dropped, by the keys' hashes. */
    public Map<Long, List<NoteEntry>> readByKey(Set<String> logs, Set<Long> keyHashes) {
        if (logs.isEmpty() || keyHashes.isEmpty()) {
            return Map.of();
        }
        return stored
                .find(Filters.and(Filters.in(LOG, logs), Filters.in(KEYS, keyHashes)))
                .hint(Indexes.ascending(LOG, KEYS))
                .map(this::add)
                .into(new ArrayList<>())
                .stream()
                .flatMap(UndoNote::entries)
                .filter(entry -> UndoNote.isIndexed(entry.write())
                        && keyHashes.contains(entry.write().content().keyHash()))
                .collect(Collectors.groupingBy(entry -> entry.write().content().keyHash()));
    }

    /**
     * Reads a page of the writes that an undo has yet to deal with, the last first.
     *
     * @param after the last entry of the page before, or null
     */
    public List<NoteEntry> readOpen(Set<String> logs, @Nullable NoteEntry after) {
        Bson rest = after == null
                ? Filters.empty()
                : Filters.lt(START, after.blockStart().toString());
        // A page ends with a whole block, which may have a note in each log.
        int limit = WRITES_PER_PAGE / scope.rowsPerNote();
        List<UndoNote> page = stored.find(Filters.and(UndoNotes.open(logs), rest))
                .sort(Sorts.descending(START))
                .hint(UndoNotes.progressIndex())
                .limit(limit + logs.size() - 1)
                .map(this::add)
                .into(new ArrayList<>());
        WritePosition last = page.size() < limit ? null : page.get(limit - 1).start();
        return IntStream.range(0, page.size())
                .filter(i -> i < limit || page.get(i).start().equals(last))
                .mapToObj(page::get)
                .flatMap(UndoNote::entries)
                .filter(entry -> entry.write().isOpen())
                .toList();
    }

    /** The writes of all loads at a position that has been read. */
    public List<NoteEntry> at(WritePosition position) {
        WritePosition start = position.blockStart(scope.rowsPerNote());
        List<NoteEntry> entries = new ArrayList<>(1);
        for (UndoNote note : blocks.getOrDefault(start, Map.of()).values()) {
            int index = (int) (position.row() - start.row());
            if (note.get(index) != null && !scope.isElsewhere(note.log())) {
                entries.add(new NoteEntry(note, index));
            }
        }
        return entries;
    }

    /** One load's entry, which may be empty. If its note has not been read, it is taken to be new. */
    public NoteEntry entry(String log, WritePosition position) {
        WritePosition start = position.blockStart(scope.rowsPerNote());
        if (lastUsed == null || !lastUsed.log().equals(log) || !lastUsed.start().equals(start)) {
            lastUsed = notesOf(start).computeIfAbsent(log, _ -> new UndoNote(log, start, scope.rowsPerNote()));
        }
        return new NoteEntry(lastUsed, (int) (position.row() - start.row()));
    }

    /** Whether the entry is one of this editor's. */
    public boolean has(NoteEntry entry) {
        return entry.isIn(notesOf(entry.blockStart()).get(entry.log()));
    }

    /** Saves the edits, and waits for the journal. False if some note was outdated. */
    public boolean save() {
        return save(stored);
    }

    /** Saves edits that only record an outcome. If a crash loses them, the collection still shows that outcome. */
    public boolean saveOutcomes() {
        return save(stored.withWriteConcern(WriteConcern.W1.withJournal(false)));
    }

    private boolean save(MongoCollection<BsonDocument> collection) {
        List<UndoNote> edited = blocks.values().stream()
                .flatMap(notes -> notes.values().stream())
                .filter(UndoNote::needsSaving)
                .toList();
        if (edited.isEmpty()) {
            return true;
        }
        if (scope.isKeyed()) {
            values.storeLarge(edited.stream().flatMap(UndoNote::entries));
        }
        var version = new ObjectId();
        BulkWriteResult result;
        try {
            result = collection.bulkWrite(
                    edited.stream().map(note -> note.save(version, scope)).toList(),
                    new BulkWriteOptions().ordered(false));
        } catch (MongoBulkWriteException e) {
            if (e.getWriteConcernError() != null
                    || e.getWriteErrors().stream()
                            .anyMatch(error -> error.getCategory() != ErrorCategory.DUPLICATE_KEY)) {
                throw e;
            }
            result = e.getWriteResult();
        }
        Predicate<String> saved = result.getInsertedCount() + result.getMatchedCount() == edited.size()
                ? _ -> true
                : withVersion(edited, version)::contains;
        edited.forEach(note -> note.saved(version, saved.test(note.id())));
        return edited.stream().noneMatch(UndoNote::isOutdated);
    }

    private Set<String> withVersion(List<UndoNote> notes, ObjectId version) {
        Bson ids = Filters.in("_id", notes.stream().map(UndoNote::id).toList());
        return stored.distinct("_id", Filters.and(ids, Filters.eq(VERSION, version)), String.class)
                .into(new HashSet<>());
    }

    private UndoNote add(BsonDocument document) {
        var note = new UndoNote(document);
        return notesOf(note.start()).computeIfAbsent(note.log(), _ -> note);
    }

    private Map<String, UndoNote> notesOf(WritePosition start) {
        return blocks.computeIfAbsent(start, _ -> new HashMap<>());
    }
}
