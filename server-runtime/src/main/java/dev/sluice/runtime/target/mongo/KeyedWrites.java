package dev.sluice.runtime.target.mongo;

import com.mongodb.ErrorCategory;
import com.mongodb.bulk.BulkWriteError;
import dev.sluice.runtime.target.mongo.history.DocumentHistory;
import dev.sluice.runtime.target.mongo.history.DocumentKey;
import dev.sluice.runtime.target.mongo.history.RoundLimit;
import dev.sluice.runtime.target.mongo.notes.DocumentVersion;
import dev.sluice.runtime.target.mongo.notes.NoteEditor;
import dev.sluice.runtime.target.mongo.notes.NoteEntry;
import dev.sluice.runtime.target.mongo.notes.NoteScope;
import dev.sluice.runtime.target.mongo.notes.NotedWrite;
import dev.sluice.runtime.target.mongo.notes.NotedWrite.State;
import dev.sluice.runtime.target.mongo.notes.UndoNotes;
import dev.sluice.runtime.target.spi.EffectListener;
import dev.sluice.runtime.target.spi.EffectListener.Effect;
import dev.sluice.runtime.target.spi.Load;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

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
    private final long now = System.currentTimeMillis();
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
        Map<List<Object>, KeyWriter> byKey = new LinkedHashMap<>();
        records.forEach(record -> byKey.computeIfAbsent(record.key().identity(), _ -> new KeyWriter())
                .waiting
                .add(record));
        List<KeyWriter> keys = new ArrayList<>(byKey.values());
        keys.forEach(key ->
                key.waiting.sort(Comparator.comparing(KeyedRecord::arrived).reversed()));
        var rounds = new RoundLimit();
        while (!keys.isEmpty()) {
            round(keys.subList(0, Math.min(KEYS_PER_ROUND, keys.size())));
            keys.removeIf(key -> key.waiting.isEmpty());
            rounds.ended(keys.stream().mapToLong(key -> key.waiting.size()).sum());
        }
        // The first try may have stored text in a field that has been marked since.
        collection.dates().converter().convert(repeated);
    }

    private void round(List<KeyWriter> keys) {
        NoteEditor editor = notes.edit(scope);
        // A record's own note is read before its document, so that a second try at the same moment cannot spoil it.
        List<KeyedRecord> records =
                keys.stream().flatMap(key -> key.waiting.stream()).toList();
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
                key.earlier = earlier.getOrDefault(key.waiting.getFirst().keyHash(), List.of());
                histories.put(key, new DocumentHistory(key.key(), document, key.since()));
            }
        }
        DocumentHistory.read(histories.values(), editor);
        var round = new Round(editor, new HistoryEdits(collection, editor, notes.values()), new ArrayList<>());
        histories.forEach((key, history) -> {
            if (round.edits().claim(history)) {
                key.plan(history, round);
            }
        });
        round.edits().apply();
        round.afterwards().forEach(Runnable::run);
    }

    private record Round(NoteEditor notes, HistoryEdits edits, List<Runnable> afterwards) {}

    /** The records of one key that have yet to find their places, the latest first. */
    private final class KeyWriter {
        private final List<KeyedRecord> waiting = new ArrayList<>(1);
        /** The writes of this key by loads that are superseded. */
        private List<NoteEntry> earlier = List.of();

        private @Nullable List<Object> lastSummary;
        private boolean clashed;
        private boolean keepsEarlier;

        DocumentKey key() {
            return waiting.getFirst().key();
        }

        String since() {
            String since = DocumentHistory.timeOf(waiting.getLast().arrived());
            for (NoteEntry entry : earlier) {
                String time = DocumentHistory.timeOf(entry.position().head());
                since = time.compareTo(since) < 0 ? time : since;
            }
            return since;
        }

        void plan(DocumentHistory history, Round round) {
            List<Object> before = lastSummary;
            lastSummary = null;
            for (KeyedRecord record : waiting) {
                if (!new Placement(record, history, round, before).plan()) {
                    return;
                }
            }
        }

        /** Decides what one record does to the history as it was read. */
        private final class Placement implements HistoryEdits.Listener {
            private final KeyedRecord record;
            private final DocumentHistory history;
            private final List<DocumentHistory.Version> versions;
            private final Round round;
            private final @Nullable List<Object> summaryBefore;
            private final Set<String> ownLog;
            private final Set<String> superseded;
            private final @Nullable NoteEntry entry;
            private final @Nullable NotedWrite firstTry;
            private Effect effect = Effect.REPLACED;

            Placement(KeyedRecord record, DocumentHistory history, Round round, @Nullable List<Object> summaryBefore) {
                this.record = record;
                this.history = history;
                this.versions = history.versions();
                this.round = round;
                this.summaryBefore = summaryBefore;
                Load load = record.delivery().load();
                this.entry = load == null ? null : round.notes().entry(scope.log(load.id()), record.position());
                this.ownLog = entry == null ? Set.of() : Set.of(entry.log());
                this.superseded = record.supersedes().isEmpty() ? Set.of() : scope.logs(record.supersedes());
                this.firstTry = entry == null
                        ? null
                        : entry.find()
                                .filter(write -> write.isOpen()
                                        || !write.state().isCounted()
                                        || write.state().isKept())
                                .orElse(null);
            }

            /** True if the record needs no change to the history, so that the next one can be planned. */
            boolean plan() {
                int own = history.indexOf(0, version -> entry != null && entry.equals(version.entry()));
                if (own < versions.size()) {
                    return repeat(own);
                }
                int index = history.indexOf(
                        0,
                        version -> version.entry() == null || version.arrived().compareTo(record.arrived()) <= 0);
                int top = history.indexOf(0, version -> !version.isOf(superseded));
                Effect late =
                        top < versions.size() && isOfSameLoad(versions.get(top)) ? Effect.REPLACED : Effect.NEWER_ROW;
                if (history.indexOf(0, version -> version.isOf(ownLog)) < index) {
                    return end(State.DROPPED, late);
                }
                if (isChangedSinceSuperseded()) {
                    return isSteady() && end(State.DROPPED, Effect.CHANGED_SINCE);
                }
                if (index < versions.size()) {
                    DocumentHistory.Version there = versions.get(index);
                    int order = there.arrived().compareTo(record.arrived());
                    if (firstTry != null
                            && firstTry.settled()
                            && (firstTry.state().isKept() || there.arrived().isEmpty())) {
                        return isSteady() && end(firstTry.state(), firstTry.effect());
                    }
                    if (order > 0) {
                        return isSteady() && end(State.WRITTEN, late);
                    }
                    if (order == 0 && !there.isOf(superseded) && isDelivered(there)) {
                        repeated.add(Objects.requireNonNull(history.stored()).get("_id"));
                        return end(State.DROPPED, entry == null ? Effect.REPLACED : Effect.ALREADY_THERE);
                    }
                }
                Effect onTop = top < versions.size() ? Effect.REPLACED : Effect.INSERTED;
                effect = firstEffectOr(top < index ? late : onTop);
                DocumentVersion before =
                        index < versions.size() ? versions.get(index).document() : null;
                put(index, NotedWrite.announced(effect, content(before)));
                return false;
            }

            /** The record is in the history. What is left is to take out the writes that it stands for. */
            private boolean repeat(int own) {
                NotedWrite noted = history.entry(own).write();
                DocumentHistory.Version version = versions.get(own);
                effect = noted.effect();
                if (version.edited() || noted.isLeaving()) {
                    return end(noted.state(), effect);
                }
                if (version.document().fingerprint() != record.fingerprint()) {
                    put(own, noted.revised(version.document().fingerprint(), record.fingerprint()));
                    return false;
                }
                int from = history.indexOf(0, this::standsFor);
                if (from == versions.size() || keepsEarlier) {
                    repeated.add(Objects.requireNonNull(history.stored()).get("_id"));
                    return end(State.WRITTEN, effect);
                }
                int to = history.indexOf(from, other -> !standsFor(other));
                // Unless something is left after these, the record is done with them.
                boolean last = history.indexOf(to, this::standsFor) == versions.size() && from > 0 && noted.settled();
                round.edits().takeOut(history, from, to, State.DROPPED, new HistoryEdits.Listener() {
                    @Override
                    public void made() {
                        if (last) {
                            end(State.WRITTEN, effect);
                        }
                    }

                    @Override
                    public void refused(BulkWriteError error) {
                        IntStream.range(from, to).forEach(i -> history.entry(i).settleAs(State.WRITTEN));
                        keepsEarlier = true;
                    }
                });
                return false;
            }

            /** A load's earlier writes of a key are taken back together with its last, so they need no versions. */
            private boolean standsFor(DocumentHistory.Version version) {
                return !version.edited()
                        && (version.isOf(superseded)
                                || (version.isOf(ownLog) && version.arrived().compareTo(record.arrived()) < 0));
            }

            private boolean isOfSameLoad(DocumentHistory.Version version) {
                return entry == null
                        ? version.arrived().startsWith(DocumentHistory.timeOf(record.arrived()))
                        : version.isOf(ownLog);
            }

            private boolean isChangedSinceSuperseded() {
                if (superseded.isEmpty() || versions.isEmpty()) {
                    return false;
                }
                DocumentHistory.Version oldest = versions.getLast();
                return history.has(version -> version.edited() && version.isOf(superseded))
                        || (oldest.entry() == null
                                && outsideHistory()
                                        .filter(other -> other.write().state() == State.CHANGED
                                                || (other.write().state() == State.WRITTEN
                                                        && other.write().settled()))
                                        .anyMatch(other -> oldest.arrived().isEmpty()
                                                || DocumentHistory.wasEdited(other, oldest.document())));
            }

            private Stream<NoteEntry> outsideHistory() {
                return earlier.stream()
                        .filter(other -> superseded.contains(other.log())
                                && !history.has(version -> other.equals(version.entry())));
            }

            /** Other data under the same id replace a version of which nothing is noted, as after a corrected step. */
            private boolean isDelivered(DocumentHistory.Version there) {
                return there.document().fingerprint() == record.fingerprint()
                        || there.entry() != null
                        || round.notes().at(record.position()).stream()
                                .anyMatch(other -> other.write().state().isKept());
            }

            private boolean isSteady() {
                lastSummary = history.summary();
                return lastSummary.equals(summaryBefore);
            }

            private Effect firstEffectOr(Effect other) {
                return firstTry != null && (firstTry.settled() || firstTry.isLeaving()) ? firstTry.effect() : other;
            }

            private NotedWrite.Content content(@Nullable DocumentVersion before) {
                long rank = now;
                for (NoteEntry other : round.notes().at(record.position())) {
                    rank = Math.max(rank, other.write().content().rank() + 1);
                }
                return new NotedWrite.Content(
                        record.fingerprint(),
                        record.fingerprint(),
                        rank,
                        record.keyHash(),
                        record.key().stored(),
                        before);
            }

            private void put(int index, NotedWrite write) {
                RawBsonDocument stored = history.stored();
                var document = new DocumentVersion.Whole(record.withId(stored == null ? null : stored.get("_id")));
                round.edits().put(history, index, document, entry, entry == null ? null : write, this);
            }

            /** The record is done, once the notes are saved. If it has no note yet, it gets this state and effect. */
            private boolean end(State state, Effect newEffect) {
                List<NoteEntry> edited = new ArrayList<>();
                Effect reported = firstEffectOr(newEffect);
                if (entry != null) {
                    NotedWrite noted = entry.find().orElse(null);
                    if (noted != null
                            && noted.state() == State.WRITTEN
                            && state == State.WRITTEN
                            && noted.effect() == reported) {
                        if (!noted.settled()) {
                            entry.settleAs(state);
                            edited.add(entry);
                        }
                    } else if (firstTry == null || (firstTry.state() == State.WRITTEN && !firstTry.settled())) {
                        entry.set(new NotedWrite(state, true, reported, content(null)));
                        edited.add(entry);
                    }
                }
                if (state == State.WRITTEN) {
                    for (NoteEntry other : outsideHistory()
                            .filter(other -> other.write().state() == State.WRITTEN)
                            .toList()) {
                        other.settleAs(State.DROPPED);
                        edited.add(other);
                    }
                }
                round.afterwards().add(() -> {
                    if (edited.stream().noneMatch(NoteEntry::isOutdated)) {
                        next();
                        effects.report(record.delivery(), reported);
                    }
                });
                return true;
            }

            @Override
            public void made() {
                if (!history.has(this::standsFor)) {
                    end(State.WRITTEN, effect);
                }
            }

            /** Another batch may have inserted the key at the same moment, so a clash is tried once more. */
            @Override
            public void refused(BulkWriteError error) {
                if (entry != null) {
                    entry.set(
                            firstTry != null
                                            && (firstTry.settled()
                                                    || history.has(version -> entry.equals(version.entry())))
                                    ? firstTry
                                    : null);
                }
                if (error.getCategory() == ErrorCategory.DUPLICATE_KEY && !clashed) {
                    clashed = true;
                } else {
                    round.afterwards().add(this::next);
                    refusals.accept(record.delivery(), error);
                }
            }

            private void next() {
                waiting.remove(record);
                clashed = false;
                keepsEarlier = false;
            }
        }
    }
}
