package dev.sluice.runtime.target.mongo;

import com.mongodb.ErrorCategory;
import com.mongodb.bulk.BulkWriteError;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.runtime.target.mongo.history.DocumentHistory;
import dev.sluice.runtime.target.mongo.history.DocumentKey;
import dev.sluice.runtime.target.mongo.notes.NoteEditor;
import dev.sluice.runtime.target.mongo.notes.NoteEntry;
import dev.sluice.runtime.target.mongo.notes.NotedWrite;
import dev.sluice.runtime.target.mongo.notes.NotedWrite.State;
import dev.sluice.runtime.target.mongo.notes.UndoNotes;
import dev.sluice.runtime.target.mongo.notes.UndoValues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.bson.RawBsonDocument;

/** Takes the writes of some loads out of the histories of their keys. Not thread-safe. */
final class KeyedRemoval implements PageRemoval {
    private final TargetCollection collection;
    private final String connector;
    private final UndoValues values;
    private final Set<String> logs;
    private final String since;

    /** By the hashes of keys: how the last round saw a history without the loads' writes. */
    private Map<Long, List<Object>> summaries = Map.of();

    private final Set<Long> clashed = new HashSet<>();
    private final Set<Long> previewedOutsideHistory = new HashSet<>();

    /** A key's history, and those of its writes that are on the page. */
    private record Row(DocumentHistory history, List<NoteEntry> entries) {
        long hash() {
            return entries.getFirst().write().content().keyHash();
        }
    }

    KeyedRemoval(TargetCollection collection, String connector, UndoNotes notes, Set<String> logs) {
        this.collection = collection;
        this.connector = connector;
        this.values = notes.values();
        this.logs = logs;
        this.since = notes.firstOpen(logs).map(DocumentHistory::timeOf).orElse("");
    }

    /** A key may be on several pages. */
    @Override
    public int pagesAtOnce() {
        return 1;
    }

    @Override
    public void preview(List<NoteEntry> page, NoteEditor notes, Consumer<Verdict> verdicts) {
        forEachRow(page, notes, row -> {
            DocumentHistory history = row.history();
            int from = firstOwn(history);
            if (from == history.versions().size()) {
                row.entries().stream()
                        .map(entry -> new Verdict(entry, outsideHistory(entry, history), history.stored(), null))
                        .filter(verdict -> verdict.state().isCounted() && previewedOutsideHistory.add(row.hash()))
                        .forEach(verdicts);
            } else if (row.entries().contains(history.entry(from))) {
                verdicts.accept(inHistory(history, from));
            }
        });
    }

    @Override
    public void takeBack(List<NoteEntry> page, NoteEditor notes, Consumer<Verdict> verdicts) {
        List<Row> rows = read(page, notes);
        // A key that the loads wrote several times is one row.
        Map<Long, List<NoteEntry>> sameKey = notes.readByKey(
                logs,
                rows.stream()
                        .filter(row -> !isOnTop(row.history()))
                        .map(Row::hash)
                        .collect(Collectors.toSet()));
        var edits = new HistoryEdits(collection, notes, values);
        Map<Long, List<Object>> seen = new HashMap<>();
        for (Row row : rows) {
            DocumentHistory history = row.history();
            List<NoteEntry> others = sameKey.getOrDefault(row.hash(), List.of());
            int from = firstOwn(history);
            if (from == history.versions().size()) {
                List<Object> summary = history.summary();
                seen.put(row.hash(), summary);
                if (summary.equals(summaries.get(row.hash()))) {
                    row.entries().forEach(entry -> entry.settleAs(once(entry, outsideHistory(entry, history), others)));
                }
            } else if (edits.claim(history)) {
                Verdict verdict = inHistory(history, from);
                State state = once(verdict.entry(), verdict.state(), others);
                if (history.versions().get(from).edited()) {
                    verdict.entry().settleAs(state);
                } else {
                    edits.takeOut(history, from, end(history, from), state, listener(row, verdict, verdicts));
                }
            }
        }
        edits.apply();
        summaries = seen;
    }

    @Override
    public void readRows(List<NoteEntry> entries, BiConsumer<NoteEntry, RawBsonDocument> rows) {
        Map<DocumentKey, List<NoteEntry>> unread =
                entries.stream().collect(Collectors.groupingBy(KeyedRemoval::key, HashMap::new, Collectors.toList()));
        while (!unread.isEmpty()) {
            collection.find(List.copyOf(unread.keySet())).forEach((key, document) -> {
                for (NoteEntry entry : Objects.requireNonNull(unread.remove(key))) {
                    document.ifPresent(found -> rows.accept(entry, found));
                }
            });
        }
    }

    private HistoryEdits.Listener listener(Row row, Verdict verdict, Consumer<Verdict> verdicts) {
        return new HistoryEdits.Listener() {
            @Override
            public void made() {
                if (!verdict.state().isKept()) {
                    verdicts.accept(verdict);
                }
            }

            // An earlier value may be in a unique index until another row is restored, so a clash is tried once more.
            @Override
            public void refused(BulkWriteError error) {
                MongoProblems.requireRefusal(connector, error);
                if (error.getCategory() != ErrorCategory.DUPLICATE_KEY || !clashed.add(row.hash())) {
                    verdict.entry().settleAs(State.REFUSED);
                }
            }
        };
    }

    private Verdict inHistory(DocumentHistory history, int from) {
        if (history.versions().get(from).edited()) {
            return new Verdict(history.entry(from), State.CHANGED, history.stored(), null);
        }
        int to = end(history, from);
        return new Verdict(
                history.entry(from),
                HistoryEdits.outcome(history, from, to),
                history.stored(),
                from == 0 ? history.entry(to - 1).write().before() : null);
    }

    /** What has become of a write that is not in its key's history. */
    private static State outsideHistory(NoteEntry entry, DocumentHistory history) {
        NotedWrite write = entry.write();
        if (write.settled()) {
            return history.versions().isEmpty() ? State.GONE : State.CHANGED;
        }
        if (!write.state().isCounted()) {
            return State.DROPPED;
        }
        // It was being taken out, and that has happened unless a person's edit came first.
        return history.has(version -> DocumentHistory.wasEdited(entry, version.document()))
                ? State.CHANGED
                : write.state();
    }

    private static State once(NoteEntry entry, State state, List<NoteEntry> sameKey) {
        boolean counted = sameKey.stream()
                .anyMatch(other -> !other.equals(entry)
                        && other.write().settled()
                        && other.write().state().isCounted());
        return counted && (state.isKept() || state == State.GONE) ? State.DROPPED : state;
    }

    private boolean isOnTop(DocumentHistory history) {
        return !history.versions().isEmpty() && end(history, 0) > 0;
    }

    private int firstOwn(DocumentHistory history) {
        return history.indexOf(0, version -> version.isOf(logs));
    }

    private int end(DocumentHistory history, int from) {
        return history.indexOf(from, version -> !version.isOf(logs) || version.edited());
    }

    private void forEachRow(List<NoteEntry> page, NoteEditor notes, Consumer<Row> action) {
        Set<NoteEntry> unread = new LinkedHashSet<>(page);
        while (!unread.isEmpty()) {
            for (Row row : read(List.copyOf(unread), notes)) {
                row.entries().forEach(unread::remove);
                action.accept(row);
            }
        }
    }

    /** It leaves out the keys whose documents no longer fit into memory. */
    private List<Row> read(List<NoteEntry> page, NoteEditor notes) {
        Map<List<Object>, DocumentKey> keys = new LinkedHashMap<>();
        Map<DocumentKey, List<NoteEntry>> entries = new HashMap<>();
        for (NoteEntry entry : page) {
            DocumentKey key = key(entry);
            entries.computeIfAbsent(keys.computeIfAbsent(key.identity(), _ -> key), _ -> new ArrayList<>(1))
                    .add(entry);
        }
        Map<DocumentKey, Optional<RawBsonDocument>> stored = collection.find(List.copyOf(keys.values()));
        List<Row> rows = new ArrayList<>();
        for (DocumentKey key : keys.values()) {
            Optional<RawBsonDocument> document = stored.get(key);
            if (document != null) {
                rows.add(new Row(new DocumentHistory(key, document, since), Objects.requireNonNull(entries.get(key))));
            }
        }
        DocumentHistory.read(rows.stream().map(Row::history).toList(), notes);
        return rows;
    }

    private static DocumentKey key(NoteEntry entry) {
        return DocumentKey.of(Objects.requireNonNull(entry.write().content().key()));
    }
}
