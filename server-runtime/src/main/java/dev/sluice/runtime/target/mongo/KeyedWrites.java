package dev.sluice.runtime.target.mongo;

import com.mongodb.bulk.BulkWriteError;
import dev.sluice.runtime.target.mongo.history.DocumentHistory;
import dev.sluice.runtime.target.mongo.history.DocumentKey;
import dev.sluice.runtime.target.mongo.history.RoundLimit;
import dev.sluice.runtime.target.mongo.notes.NoteEditor;
import dev.sluice.runtime.target.mongo.notes.NoteEntry;
import dev.sluice.runtime.target.mongo.notes.NoteScope;
import dev.sluice.runtime.target.mongo.notes.UndoNotes;
import dev.sluice.runtime.target.mongo.notes.UndoValues;
import dev.sluice.runtime.target.spi.EffectListener;
import dev.sluice.runtime.target.spi.EffectListener.Effect;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;

/**
 * Gives records their places in the histories of their keys. A record that arrived last replaces the document. One that
 * comes late goes into the notes, from where an undo of the later load brings it back. Not thread-safe.
 */
final class KeyedWrites {
    private static final int KEYS_PER_ROUND = 1000;

    private final TargetCollection collection;
    private final UndoNotes notes;
    private final NoteScope scope;
    private final EffectListener effects;
    private final BiConsumer<Delivery, BulkWriteError> refusals;

    private final Set<BsonValue> repeated = new HashSet<>();

    KeyedWrites(
            TargetCollection collection,
            UndoNotes notes,
            NoteScope scope,
            EffectListener effects,
            BiConsumer<Delivery, BulkWriteError> refusals) {
        this.collection = collection;
        this.notes = notes;
        this.scope = scope;
        this.effects = effects;
        this.refusals = refusals;
    }

    /** Throws a {@code MongoException} for an outage. */
    void write(List<KeyedRecord> records) {
        long now = System.currentTimeMillis();
        Map<List<Object>, List<KeyedRecord>> byKey = new LinkedHashMap<>();
        records.forEach(record -> byKey.computeIfAbsent(record.key().identity(), _ -> new ArrayList<>(1))
                .add(record));
        List<KeyWriter> keys = new ArrayList<>();
        byKey.values().forEach(same -> keys.add(new KeyWriter(same, now)));
        var rounds = new RoundLimit();
        while (!keys.isEmpty()) {
            round(keys.subList(0, Math.min(KEYS_PER_ROUND, keys.size())));
            keys.removeIf(key -> key.waiting().isEmpty());
            rounds.ended(keys.stream().mapToLong(key -> key.waiting().size()).sum());
        }
        // The first try may have stored text in a field that has been marked since.
        collection.dates().converter().convert(repeated);
    }

    private void round(List<KeyWriter> keys) {
        NoteEditor editor = notes.edit(scope);
        // A record's own note is read before its document, so that a second try at the same moment cannot spoil it.
        List<KeyedRecord> records =
                keys.stream().flatMap(key -> key.waiting().stream()).toList();
        editor.read(records.stream().map(KeyedRecord::position));
        Set<String> superseded =
                records.stream().flatMap(record -> record.supersedes().stream()).collect(Collectors.toSet());
        Map<Long, List<NoteEntry>> earlier = editor.readByKey(
                scope.logs(superseded),
                superseded.isEmpty()
                        ? Set.of()
                        : records.stream().map(KeyedRecord::keyHash).collect(Collectors.toSet()));
        Map<DocumentKey, Optional<RawBsonDocument>> stored =
                collection.find(keys.stream().map(KeyWriter::key).toList());

        Map<KeyWriter, DocumentHistory> histories = new LinkedHashMap<>();
        for (KeyWriter key : keys) {
            Optional<RawBsonDocument> document = stored.get(key.key());
            if (document != null) {
                histories.put(key, key.history(document, earlier));
            }
        }
        DocumentHistory.read(histories.values(), editor);
        var round = new Round(editor, notes.values());
        histories.forEach((key, history) -> {
            if (round.edits.claim(history)) {
                key.plan(history, round);
            }
        });
        round.edits.apply();
        round.afterwards.forEach(Runnable::run);
    }

    /** What the keys of one round share. {@code afterwards} is run when its changes have been made. */
    final class Round {
        final NoteEditor notes;
        final HistoryEdits edits;
        private final List<Runnable> afterwards = new ArrayList<>();

        private Round(NoteEditor notes, UndoValues values) {
            this.notes = notes;
            this.edits = new HistoryEdits(collection, notes, values);
        }

        NoteScope scope() {
            return scope;
        }

        /** When the round's changes are made, and unless one of {@code edited} was not saved, the record is done. */
        void deliver(Delivery delivery, Effect effect, List<NoteEntry> edited, Runnable done) {
            afterwards.add(() -> {
                if (edited.stream().noneMatch(NoteEntry::isOutdated)) {
                    effects.report(delivery, effect);
                    done.run();
                }
            });
        }

        void refuse(Delivery delivery, BulkWriteError error) {
            refusals.accept(delivery, error);
        }

        /** The key's document may be from an earlier try. */
        void repeat(DocumentHistory history) {
            repeated.add(Objects.requireNonNull(history.stored()).get("_id"));
        }
    }
}
