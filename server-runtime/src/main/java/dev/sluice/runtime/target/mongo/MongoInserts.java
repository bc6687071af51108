package dev.sluice.runtime.target.mongo;

import com.mongodb.ErrorCategory;
import com.mongodb.bulk.BulkWriteError;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.InsertOneModel;
import com.mongodb.client.model.WriteModel;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.runtime.target.mongo.history.RoundLimit;
import dev.sluice.runtime.target.mongo.notes.DocumentFingerprint;
import dev.sluice.runtime.target.mongo.notes.NoteEditor;
import dev.sluice.runtime.target.mongo.notes.NoteEntry;
import dev.sluice.runtime.target.mongo.notes.NoteScope;
import dev.sluice.runtime.target.mongo.notes.NotedWrite;
import dev.sluice.runtime.target.mongo.notes.NotedWrite.State;
import dev.sluice.runtime.target.mongo.notes.UndoNotes;
import dev.sluice.runtime.target.mongo.notes.WritePosition;
import dev.sluice.runtime.target.spi.EffectListener;
import dev.sluice.runtime.target.spi.EffectListener.Effect;
import dev.sluice.runtime.target.spi.Load;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.RawBsonDocument;
import org.bson.codecs.BsonDocumentCodec;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * Inserts one batch into a collection without keys, and notes it. A load answers only for documents that were not there
 * when it announced them, so its undo never removes another's. Not thread-safe.
 */
final class MongoInserts {
    private final TargetCollection collection;
    private final UndoNotes notes;
    private final NoteScope scope;
    private final EffectListener effects;
    private final BiConsumer<Delivery, BulkWriteError> refusals;
    private final long now = System.currentTimeMillis();
    private final Map<String, String> logs = new HashMap<>();
    private NoteEditor editor;

    /** A record's document, under its delivery id. */
    record Insert(Delivery delivery, String id, RawBsonDocument document) {}

    private record Noted(Insert insert, NoteEntry entry) {}

    MongoInserts(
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
        this.editor = notes.edit(scope);
    }

    /** False if the document was deleted, and another load has inserted it again. The position must have been read. */
    static boolean isLast(NoteEntry entry, NoteEditor notes) {
        long rank = entry.write().content().rank();
        return notes.at(entry.position()).stream()
                .map(NoteEntry::write)
                .noneMatch(other -> other.content().rank() > rank
                        && ((other.state() == State.WRITTEN && other.settled())
                                || other.state().isKept()));
    }

    /** Throws a {@code MongoException} for an outage. */
    void write(List<Insert> batch) {
        // A time series has no unique index that would refuse a repeat.
        boolean looksFirst = collection.dates().timeField() != null
                || batch.stream().anyMatch(insert -> insert.delivery().load() != null);
        Set<String> present = looksFirst ? present(batch) : new HashSet<>();
        List<Insert> repeats =
                batch.stream().filter(insert -> present.contains(insert.id())).toList();
        List<Insert> inserts = repeats.isEmpty()
                ? batch
                : batch.stream()
                        .filter(insert -> !present.contains(insert.id()))
                        .toList();
        List<Noted> own = new ArrayList<>(reportRepeats(repeats));

        List<Noted> announced = edit(entries(inserts), this::announce, NoteEditor::save);
        Map<Integer, BulkWriteError> errors = collection
                .send(inserts.stream()
                        .<WriteModel<RawBsonDocument>>map(insert -> new InsertOneModel<>(insert.document()))
                        .toList())
                .errors();
        // Only the ids tell a repeated delivery from a clash in another of the collection's unique indexes.
        present.addAll(present(errors.entrySet().stream()
                .filter(error -> error.getValue().getCategory() == ErrorCategory.DUPLICATE_KEY)
                .map(error -> inserts.get(error.getKey()))
                .toList()));
        Set<String> refused = new HashSet<>();
        new TreeMap<>(errors).forEach((index, error) -> {
            Insert insert = inserts.get(index);
            if (!present.contains(insert.id())) {
                refused.add(insert.id());
                refusals.accept(insert.delivery(), error);
            } else if (insert.delivery().load() == null) {
                effects.report(insert.delivery(), Effect.ALREADY_THERE);
            }
        });
        own.addAll(announced);
        edit(own, noted -> settle(noted, refused), NoteEditor::saveOutcomes);
        // The first try may have stored text in a field that has been marked since.
        collection.dates().converter().convert(present);
    }

    /** Returns those that an earlier try of their own load has inserted. */
    private List<Noted> reportRepeats(List<Insert> repeats) {
        editor.read(repeats.stream()
                .filter(insert -> insert.delivery().load() != null)
                .map(MongoInserts::position));
        repeats.forEach(insert -> effects.report(insert.delivery(), Effect.ALREADY_THERE));
        List<Noted> own = entries(repeats).stream()
                .filter(noted -> noted.entry()
                        .find()
                        .filter(write -> write.isOpen() || write.state().isKept())
                        .isPresent())
                .filter(noted -> isLast(noted.entry(), editor))
                .toList();
        own.forEach(noted -> effects.report(noted.insert().delivery(), Effect.INSERTED));
        return own;
    }

    private void announce(Noted noted) {
        RawBsonDocument document = noted.insert().document();
        int fingerprint = DocumentFingerprint.of(document);
        // An earlier try with other data may still be on its way.
        int former = noted.entry()
                .find()
                .filter(write -> !write.settled())
                .map(write -> write.content().fingerprint())
                .orElse(fingerprint);
        noted.entry()
                .set(NotedWrite.announced(
                        Effect.INSERTED, new NotedWrite.Content(fingerprint, former, now, 0, time(document), null)));
    }

    private static void settle(Noted noted, Set<String> refused) {
        NotedWrite write = noted.entry().find().orElse(null);
        if (write != null && write.state() == State.WRITTEN && !write.settled()) {
            noted.entry().set(refused.contains(noted.insert().id()) ? null : write.settledAs(State.WRITTEN));
        }
    }

    /** Most blocks have no note yet, so notes are read only after a save has failed. Returns the entries as saved. */
    private List<Noted> edit(List<Noted> entries, Consumer<Noted> change, Predicate<NoteEditor> save) {
        var rounds = new RoundLimit();
        List<Noted> current = entries;
        while (true) {
            // The entries that were read first come first.
            if (current.isEmpty() || editor.has(current.getFirst().entry())) {
                current.forEach(change);
                if (save.test(editor)) {
                    return current;
                }
            }
            rounds.ended(entries.size());
            List<Insert> inserts = entries.stream().map(Noted::insert).toList();
            editor = notes.edit(scope);
            editor.read(inserts.stream().map(MongoInserts::position));
            current = entries(inserts);
        }
    }

    private List<Noted> entries(List<Insert> inserts) {
        List<Noted> entries = new ArrayList<>(inserts.size());
        for (Insert insert : inserts) {
            Load load = insert.delivery().load();
            if (load != null) {
                entries.add(
                        new Noted(insert, editor.entry(logs.computeIfAbsent(load.id(), scope::log), position(insert))));
            }
        }
        return entries;
    }

    /** The ids that are stored. */
    private Set<String> present(List<Insert> inserts) {
        if (inserts.isEmpty()) {
            return new HashSet<>();
        }
        Bson span = collection.timeSpan(inserts.stream().map(Insert::document));
        return collection
                .documents()
                .distinct("_id", Filters.and(span, withIds(inserts)), String.class)
                .into(new HashSet<>());
    }

    /** The ids of a file's rows ascend, so that one range finds them. It may find a few others. */
    private static Bson withIds(List<Insert> inserts) {
        String first = inserts.getFirst().id();
        String last = first;
        WritePosition start = position(inserts.getFirst());
        for (Insert insert : inserts) {
            if (!(insert.delivery().deliveryId().message() instanceof MessageId.Row row)
                    || !row.prefix().equals(start.head())
                    || row.number() - start.row() > 2L * inserts.size()
                    || insert.id().compareTo(last) < 0) {
                return Filters.in("_id", inserts.stream().map(Insert::id).toList());
            }
            last = insert.id();
        }
        return Filters.and(Filters.gte("_id", first), Filters.lte("_id", last));
    }

    private static WritePosition position(Insert insert) {
        return WritePosition.of(insert.delivery().deliveryId());
    }

    private @Nullable RawBsonDocument time(RawBsonDocument document) {
        String field = collection.dates().timeField();
        return field != null && document.get(field) instanceof BsonDateTime time
                ? new RawBsonDocument(new BsonDocument(field, time), new BsonDocumentCodec())
                : null;
    }
}
