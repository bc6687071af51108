package dev.sluice.runtime.target.mongo;

import com.mongodb.bulk.BulkWriteError;
import com.mongodb.client.model.WriteModel;
import dev.sluice.runtime.target.mongo.history.DocumentFinder;
import dev.sluice.runtime.target.mongo.history.DocumentHistory;
import dev.sluice.runtime.target.mongo.notes.DocumentVersion;
import dev.sluice.runtime.target.mongo.notes.NoteEditor;
import dev.sluice.runtime.target.mongo.notes.NoteEntry;
import dev.sluice.runtime.target.mongo.notes.NotedWrite;
import dev.sluice.runtime.target.mongo.notes.NotedWrite.State;
import dev.sluice.runtime.target.mongo.notes.UndoValues;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * One round of changes to the histories of keys, at most one for each key. No lock and no transaction is needed, because
 * each change takes effect in one conditional write, to the collection or to the note of the version above. It is
 * announced in the notes before that, and settled afterwards. So after a crash or a lost race, a new reading of the
 * history shows whether it was made. Not thread-safe.
 */
final class HistoryEdits {
    /** Learns how a change ended. Neither method is called if that is unknown, and the key must then be read again. */
    interface Listener {
        void made();

        void refused(BulkWriteError error);
    }

    /** Puts {@code document} at {@code index}. {@code announced} are the entries that say so. */
    private record Change(
            DocumentHistory history,
            int index,
            @Nullable DocumentVersion document,
            List<NoteEntry> announced,
            Listener listener) {}

    private final TargetCollection collection;
    private final NoteEditor notes;
    private final UndoValues values;
    private final List<Change> changes = new ArrayList<>();
    private final Set<BsonValue> claimed = new HashSet<>();
    private long bytes;

    HistoryEdits(TargetCollection collection, NoteEditor notes, UndoValues values) {
        this.collection = collection;
        this.notes = notes;
        this.values = values;
    }

    /** False if another key of this round has led to the same document, as under a collation. This one must wait. */
    boolean claim(DocumentHistory history) {
        RawBsonDocument stored = history.stored();
        return stored == null || claimed.add(stored.get("_id"));
    }

    /**
     * Makes a document the version at {@code index}.
     *
     * @param entry gets {@code write}; both are null for an event
     */
    void put(
            DocumentHistory history,
            int index,
            DocumentVersion document,
            @Nullable NoteEntry entry,
            @Nullable NotedWrite write,
            Listener listener) {
        if (!helpAbove(history, index)) {
            if (entry != null) {
                entry.set(write);
            }
            changes.add(new Change(history, index, document, entry == null ? List.of() : List.of(entry), listener));
        }
    }

    /** Takes the versions from {@code from} and before {@code to} out. The first ends as {@code outcome}. */
    void takeOut(DocumentHistory history, int from, int to, State outcome, Listener listener) {
        DocumentVersion before = history.entry(to - 1).write().before();
        if (bytes <= DocumentFinder.MAX_BYTES && !helpAbove(history, from)) {
            bytes += from == 0 && before != null ? before.size() : 0;
            List<NoteEntry> entries =
                    IntStream.range(from, to).mapToObj(history::entry).toList();
            entries.forEach(entry -> entry.set(entry.write().leavingAs(State.DROPPED)));
            entries.getFirst().set(entries.getFirst().write().leavingAs(outcome));
            changes.add(new Change(history, from, before, entries, listener));
        }
    }

    /** What an undo of the versions from {@code from} and before {@code to} does to the row. */
    static State outcome(DocumentHistory history, int from, int to) {
        if (from > 0) {
            return State.PASSED_ON;
        }
        return history.entry(to - 1).write().before() == null ? State.REMOVED : State.RESTORED;
    }

    /** Saves all that was edited in the notes, and makes the changes. */
    void apply() {
        notes.save();
        changes.removeIf(change -> change.announced().stream().anyMatch(NoteEntry::isOutdated));
        List<Change> inNotes =
                changes.stream().filter(change -> change.index() > 0).toList();
        for (Change change : inNotes) {
            NoteEntry above = change.history().entry(change.index() - 1);
            above.set(above.write().withBefore(change.document()));
        }
        notes.save();
        inNotes.stream()
                .filter(change -> !change.history().entry(change.index() - 1).isOutdated())
                .forEach(HistoryEdits::settle);
        write(changes.stream().filter(change -> change.index() == 0).toList());
        notes.saveOutcomes();
    }

    private void write(List<Change> planned) {
        List<Change> sent = new ArrayList<>();
        List<WriteModel<RawBsonDocument>> writes = new ArrayList<>();
        Set<BsonValue> restored = new HashSet<>();
        for (Change change : planned) {
            RawBsonDocument from = change.history().stored();
            RawBsonDocument to = change.document() == null
                    ? null
                    : values.whole(change.document())
                            .map(DocumentVersion.Whole::document)
                            .orElse(null);
            if (to == null && change.document() != null) {
                // Its load has been forgotten meanwhile, which the next reading shows.
                continue;
            }
            if (to != null
                    && change.announced().stream()
                            .anyMatch(entry -> entry.write().isLeaving())) {
                to = collection.dates().converter().withDates(to);
                restored.add(to.get("_id"));
            }
            if (from != null
                    && to != null
                    && from.getByteBuffer().asNIO().equals(to.getByteBuffer().asNIO())) {
                settle(change);
            } else {
                sent.add(change);
                writes.add(collection.change(change.history().key(), from, to));
            }
        }
        TargetCollection.Outcome outcome = collection.send(writes);
        if (!restored.isEmpty() && collection.dates().refresh()) {
            collection.dates().converter().convert(restored);
        }
        boolean allMade = outcome.changed() + outcome.errors().size() == sent.size();
        for (int i = 0; i < sent.size(); i++) {
            BulkWriteError error = outcome.errors().get(i);
            if (error != null) {
                sent.get(i).listener().refused(error);
            } else if (allMade) {
                settle(sent.get(i));
            }
        }
    }

    private static void settle(Change change) {
        change.announced().forEach(entry -> entry.settleAs(entry.write().state()));
        change.listener().made();
    }

    /**
     * The note of a version that is leaving must not be changed. Whoever announced that may have crashed, so this round
     * takes it out in place of the change that was asked for. False if the version above is not leaving.
     */
    private boolean helpAbove(DocumentHistory history, int index) {
        if (index == 0 || !history.versions().get(index - 1).isLeaving()) {
            return false;
        }
        int from = index - 1;
        while (from > 0
                && history.versions().get(from - 1).isLeaving()
                && history.entry(from).write().state() == State.DROPPED) {
            from--;
        }
        NoteEntry first = history.entry(from);
        int to = history.indexOf(
                from + 1,
                version -> !version.isLeaving()
                        || Objects.requireNonNull(version.entry()).write().state() != State.DROPPED);
        boolean counted = first.write().state().isCounted();
        takeOut(history, from, to, counted ? outcome(history, from, to) : State.DROPPED, new Listener() {
            @Override
            public void made() {}

            @Override
            public void refused(BulkWriteError error) {
                first.settleAs(State.WRITTEN);
            }
        });
        return true;
    }
}
