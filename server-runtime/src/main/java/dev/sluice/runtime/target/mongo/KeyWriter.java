package dev.sluice.runtime.target.mongo;

import com.mongodb.ErrorCategory;
import com.mongodb.bulk.BulkWriteError;
import dev.sluice.runtime.target.mongo.history.DocumentHistory;
import dev.sluice.runtime.target.mongo.history.DocumentKey;
import dev.sluice.runtime.target.mongo.notes.DocumentVersion;
import dev.sluice.runtime.target.mongo.notes.NoteEntry;
import dev.sluice.runtime.target.mongo.notes.NotedWrite;
import dev.sluice.runtime.target.mongo.notes.NotedWrite.State;
import dev.sluice.runtime.target.spi.EffectListener.Effect;
import dev.sluice.runtime.target.spi.Load;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/** The records of one key that have yet to find their places, the latest first. */
final class KeyWriter {
    private final List<KeyedRecord> waiting;
    private final long now;

    /** The writes of this key by loads that are superseded. */
    private List<NoteEntry> earlier = List.of();

    private @Nullable List<Object> lastSummary;
    private boolean clashed;
    private boolean keepsEarlier;

    KeyWriter(List<KeyedRecord> records, long now) {
        this.waiting = new ArrayList<>(records);
        this.now = now;
        waiting.sort(Comparator.comparing(KeyedRecord::arrived).reversed());
    }

    List<KeyedRecord> waiting() {
        return waiting;
    }

    DocumentKey key() {
        return waiting.getFirst().key();
    }

    /** The history as far back as these records need it. {@code superseded} has entries by the hashes of their keys. */
    DocumentHistory history(Optional<RawBsonDocument> stored, Map<Long, List<NoteEntry>> superseded) {
        earlier = superseded.getOrDefault(waiting.getFirst().keyHash(), List.of());
        String since = DocumentHistory.timeOf(waiting.getLast().arrived());
        for (NoteEntry entry : earlier) {
            String time = DocumentHistory.timeOf(entry.position().head());
            since = time.compareTo(since) < 0 ? time : since;
        }
        return new DocumentHistory(key(), stored, since);
    }

    void plan(DocumentHistory history, KeyedWrites.Round round) {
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
        private final KeyedWrites.Round round;
        private final @Nullable List<Object> summaryBefore;
        private final Set<String> ownLog;
        private final Set<String> superseded;
        private final @Nullable NoteEntry entry;
        private final @Nullable NotedWrite firstTry;
        private Effect effect = Effect.REPLACED;

        Placement(
                KeyedRecord record,
                DocumentHistory history,
                KeyedWrites.Round round,
                @Nullable List<Object> summaryBefore) {
            this.record = record;
            this.history = history;
            this.versions = history.versions();
            this.round = round;
            this.summaryBefore = summaryBefore;
            Load load = record.delivery().load();
            this.entry = load == null ? null : round.notes.entry(round.scope().log(load.id()), record.position());
            this.ownLog = entry == null ? Set.of() : Set.of(entry.log());
            this.superseded =
                    record.supersedes().isEmpty() ? Set.of() : round.scope().logs(record.supersedes());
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
                    0, version -> version.entry() == null || version.arrived().compareTo(record.arrived()) <= 0);
            int top = history.indexOf(0, version -> !version.isOf(superseded));
            Effect late = top < versions.size() && isOfSameLoad(versions.get(top)) ? Effect.REPLACED : Effect.NEWER_ROW;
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
                    return !dropsVersions(null) && isSteady() && end(State.WRITTEN, late);
                }
                if (order == 0 && !there.isOf(superseded) && isDelivered(there)) {
                    round.repeat(history);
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
            round.repeat(history);
            return !dropsVersions(noted) && end(State.WRITTEN, effect);
        }

        /**
         * Takes out some versions that the record stands for. False if there are none.
         *
         * @param noted the record's own write, if that is in the history
         */
        private boolean dropsVersions(@Nullable NotedWrite noted) {
            int from = history.indexOf(0, this::standsFor);
            if (from == versions.size() || keepsEarlier) {
                return false;
            }
            int to = history.indexOf(from, other -> !standsFor(other));
            boolean last = noted != null && noted.settled() && history.indexOf(to, this::standsFor) == versions.size();
            round.edits.takeOut(history, from, to, State.DROPPED, new HistoryEdits.Listener() {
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
            return true;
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
                    .filter(other ->
                            superseded.contains(other.log()) && !history.has(version -> other.equals(version.entry())));
        }

        /** Other data under the same id replace a version of which nothing is noted, as after a corrected step. */
        private boolean isDelivered(DocumentHistory.Version there) {
            return there.document().fingerprint() == record.fingerprint()
                    || there.entry() != null
                    || round.notes.at(record.position()).stream()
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
            for (NoteEntry other : round.notes.at(record.position())) {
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
            round.edits.put(history, index, document, entry, entry == null ? null : write, this);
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
            round.deliver(record.delivery(), reported, edited, this::next);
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
                                        && (firstTry.settled() || history.has(version -> entry.equals(version.entry())))
                                ? firstTry
                                : null);
            }
            if (error.getCategory() == ErrorCategory.DUPLICATE_KEY && !clashed) {
                clashed = true;
            } else {
                round.refuse(record.delivery(), error);
                next();
            }
        }

        private void next() {
            waiting.remove(record);
            clashed = false;
            keepsEarlier = false;
        }
    }
}
