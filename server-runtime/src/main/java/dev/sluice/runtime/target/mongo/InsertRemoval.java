package dev.sluice.runtime.target.mongo;

import com.mongodb.client.MongoClient;
import com.mongodb.client.model.Filters;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.runtime.target.mongo.history.DocumentFinder;
import dev.sluice.runtime.target.mongo.notes.DocumentFingerprint;
import dev.sluice.runtime.target.mongo.notes.NoteEditor;
import dev.sluice.runtime.target.mongo.notes.NoteEntry;
import dev.sluice.runtime.target.mongo.notes.NotedWrite;
import dev.sluice.runtime.target.mongo.notes.NotedWrite.State;
import dev.sluice.runtime.target.mongo.notes.WritePosition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;

/** Deletes the documents that loads inserted into a collection without keys, unless they have been changed. */
record InsertRemoval(MongoClient client, TargetCollection collection, String connector) implements PageRemoval {
    // MongoDB plans each statement, and compares each document with all those of its statement.
    private static final int DOCUMENTS_PER_STATEMENT = 40;
    private static final int BYTES_PER_STATEMENT = 1 << 20;

    @FunctionalInterface
    private interface Rows {
        void read(List<NoteEntry> entries, BiConsumer<NoteEntry, RawBsonDocument> rows);
    }

    /** No document is on two pages, and MongoDB uses one core for each. */
    @Override
    public int pagesAtOnce() {
        return 2;
    }

    @Override
    public void preview(List<NoteEntry> page, NoteEditor notes, Consumer<Verdict> verdicts) {
        judge(page, notes, this::readRows, verdicts);
    }

    @Override
    public void takeBack(List<NoteEntry> page, NoteEditor notes, Consumer<Verdict> verdicts) {
        List<Verdict> removals;
        boolean deleted;
        try (var transaction = new DeletingTransaction(client, collection.documents())) {
            removals = announce(
                    page,
                    notes,
                    (entries, rows) -> readRows(
                            entries, rows, (filter, reader) -> transaction.read(filter, entries.size(), reader)));
            deleted = transaction.delete(documents(removals));
        }
        if (deleted) {
            removals.forEach(verdict -> verdict.entry().settleAs(State.REMOVED));
            removals.forEach(verdicts);
        } else {
            deleteUnchanged(removals, verdicts);
        }
        notes.saveOutcomes();
    }

    /** Notes which of the page's documents are about to be deleted, and returns those. */
    private static List<Verdict> announce(List<NoteEntry> page, NoteEditor notes, Rows rows) {
        List<Verdict> removals = new ArrayList<>();
        long[] bytes = {0};
        judge(page, notes, rows, verdict -> {
            if (verdict.now() == null || verdict.state() != State.REMOVED) {
                verdict.entry().settleAs(verdict.state());
            } else if (bytes[0] <= DocumentFinder.MAX_BYTES) {
                bytes[0] += TargetCollection.size(verdict.now());
                verdict.entry().set(verdict.entry().write().leavingAs(State.REMOVED));
                removals.add(verdict);
            }
        });
        notes.save();
        removals.removeIf(verdict -> verdict.entry().isOutdated());
        return removals;
    }

    private void deleteUnchanged(List<Verdict> removals, Consumer<Verdict> verdicts) {
        List<List<Verdict>> statements = statements(removals);
        TargetCollection.Outcome outcome = collection.send(statements.stream()
                .map(each -> collection.deleteAll(documents(each)))
                .toList());
        outcome.errors().values().forEach(error -> MongoProblems.requireRefusal(connector, error));
        // A time series may hold a document twice, so only a new reading tells which are gone.
        if (outcome.changed() == removals.size() && collection.dates().timeField() == null) {
            removals.forEach(verdict -> verdict.entry().settleAs(State.REMOVED));
        }
        for (int i = 0; i < statements.size(); i++) {
            if (outcome.errors().containsKey(i)) {
                readRows(
                        statements.get(i).stream().map(Verdict::entry).toList(),
                        (entry, _) -> entry.settleAs(State.REFUSED));
            } else {
                statements.get(i).forEach(verdicts);
            }
        }
    }

    @Override
    public void readRows(List<NoteEntry> entries, BiConsumer<NoteEntry, RawBsonDocument> rows) {
        readRows(
                entries,
                rows,
                (filter, reader) -> collection
                        .documents()
                        .find(filter)
                        .batchSize(entries.size() + 1)
                        .forEach(reader));
    }

    /** An entry gets its row once, however often {@code find} gives it. */
    private void readRows(
            List<NoteEntry> entries,
            BiConsumer<NoteEntry, RawBsonDocument> rows,
            BiConsumer<Bson, Consumer<RawBsonDocument>> find) {
        Map<String, List<NoteEntry>> byId = entries.stream()
                .collect(Collectors.groupingBy(entry -> entry.position().toString()));
        Bson span = collection.timeSpan(entries.stream()
                .flatMap(entry -> Stream.ofNullable(entry.write().content().key())));
        find.accept(
                Filters.and(span, Filters.in("_id", List.copyOf(byId.keySet()))),
                document -> Objects.requireNonNullElse(
                                byId.remove(document.getString("_id").getValue()), List.<NoteEntry>of())
                        .forEach(entry -> rows.accept(entry, document)));
    }

    private static void judge(List<NoteEntry> page, NoteEditor notes, Rows rows, Consumer<Verdict> verdicts) {
        notes.read(page.stream().map(NoteEntry::position));
        Set<NoteEntry> absent = new LinkedHashSet<>(page);
        Set<WritePosition> judged = new HashSet<>();
        rows.read(
                page.stream().filter(entry -> MongoInserts.isLast(entry, notes)).toList(), (entry, document) -> {
                    absent.remove(entry);
                    State state = entry.write().made(DocumentFingerprint.of(document)) ? State.REMOVED : State.CHANGED;
                    // A load that crashed before it wrote may have announced the same document as the one that inserted
                    // it.
                    verdicts.accept(
                            new Verdict(entry, judged.add(entry.position()) ? state : State.DROPPED, document, null));
                });
        for (NoteEntry entry : absent) {
            NotedWrite write = entry.write();
            State state = write.isLeaving() ? write.state() : write.settled() ? State.GONE : State.DROPPED;
            verdicts.accept(new Verdict(entry, state, null, null));
        }
    }

    private static List<RawBsonDocument> documents(List<Verdict> removals) {
        return removals.stream()
                .map(verdict -> Objects.requireNonNull(verdict.now()))
                .toList();
    }

    private static List<List<Verdict>> statements(List<Verdict> removals) {
        List<List<Verdict>> statements = new ArrayList<>();
        long bytes = 0;
        for (Verdict removal : removals) {
            int size = TargetCollection.size(Objects.requireNonNull(removal.now()));
            if (statements.isEmpty()
                    || statements.getLast().size() == DOCUMENTS_PER_STATEMENT
                    || bytes + size > BYTES_PER_STATEMENT) {
                statements.add(new ArrayList<>());
                bytes = 0;
            }
            statements.getLast().add(removal);
            bytes += size;
        }
        return statements;
    }
}
