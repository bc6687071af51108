package dev.sluice.runtime.target.mongo;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.MongoException;
import com.mongodb.MongoInterruptedException;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.runtime.target.mongo.history.RoundLimit;
import dev.sluice.runtime.target.mongo.notes.NoteCounts;
import dev.sluice.runtime.target.mongo.notes.NoteEditor;
import dev.sluice.runtime.target.mongo.notes.NoteEntry;
import dev.sluice.runtime.target.mongo.notes.NoteScope;
import dev.sluice.runtime.target.mongo.notes.NotedWrite.State;
import dev.sluice.runtime.target.mongo.notes.UndoNotes;
import dev.sluice.runtime.target.spi.UndoLog;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * Takes loads back from one collection. The notes hold the progress and the counts.
 *
 * @param writer opens the target's writer, which knows the collection and its notes. It may throw as a write does
 */
record MongoUndoLog(String connector, String place, boolean keyed, UndoNotes notes, Supplier<MongoWriter> writer)
        implements UndoLog {
    private static final Duration STEP = Duration.ofSeconds(2);
    private static final int EXAMPLES = 10;
    private static final int PASSED_ON_AT_ONCE = 10_000;

    /** For documents that are on another server. They must not count as deleted, and their notes stay as they are. */
    private static final Result NOT_HERE = new Result(0, 0, 0, 0, 0, List.of());

    private record Page(NoteEditor editor, List<NoteEntry> entries) {}

    @Override
    public String scope() {
        return place + " " + keyed;
    }

    @Override
    public Result preview(Set<String> loads) throws InterruptedException {
        return call(target -> {
            Set<String> logs = target.scope().logs(loads);
            Result result = preview(target, logs);
            return findsNone(result) && mayBeElsewhere(target, logs) ? NOT_HERE : result;
        });
    }

    @Override
    public Result takeBack(Set<String> loads) throws InterruptedException {
        return call(target -> {
            Set<String> logs = target.scope().logs(loads);
            if (mayBeElsewhere(target, logs) && findsNone(preview(target, logs))) {
                return NOT_HERE;
            }
            long deadline = System.nanoTime() + STEP.toNanos();
            List<UndoApi.Row> shown = new ArrayList<>(notes.values().examples(logs));
            PageRemoval removal = removal(target, logs);
            var rounds = new RoundLimit();
            long settled = 0;
            while (settled == 0 || System.nanoTime() - deadline < 0) {
                List<Page> pages = nextPages(target.scope(), logs, removal.pagesAtOnce());
                if (pages.isEmpty()) {
                    break;
                }
                settled += pages.stream()
                        .gather(Gatherers.mapConcurrent(pages.size(), page -> takeBack(page, removal, shown)))
                        .reduce(0L, Long::sum);
                rounds.ended(-settled);
            }
            NoteCounts counts = notes.counts(logs);
            return new Result(
                    counts.removed(),
                    counts.restored(),
                    counts.kept(),
                    counts.gone(),
                    counts.open(),
                    examples(target, logs, counts));
        });
    }

    @Override
    public List<UndoApi.Row> kept(Set<String> loads, int from, int limit) throws InterruptedException {
        return call(target -> kept(target, target.scope().logs(loads), from, limit));
    }

    @Override
    public void passOnKept(Set<String> loads, String heir) throws InterruptedException {
        call(target -> {
            NoteScope scope = target.scope();
            Set<String> logs = scope.logs(loads);
            String heirLog = scope.log(heir);
            var rounds = new RoundLimit();
            int from = 0;
            for (List<NoteEntry> kept = notes.kept(logs, 0, PASSED_ON_AT_ONCE);
                    !kept.isEmpty();
                    kept = notes.kept(logs, from, PASSED_ON_AT_ONCE)) {
                NoteEditor editor = notes.edit(scope);
                editor.read(kept.stream().map(NoteEntry::position));
                kept.forEach(entry -> editor.entry(heirLog, entry.position())
                        .set(entry.write().settledAs(State.WRITTEN)));
                from += editor.save() ? kept.size() : 0;
                rounds.ended(-from);
            }
            notes.delete(logs);
            return true;
        });
    }

    @Override
    public void forget(Set<String> loads) throws InterruptedException {
        call(target -> {
            notes.delete(target.scope().logs(loads));
            return true;
        });
    }

    /** Whether the loads were written to another server, and no undo has found a document of theirs on this one. */
    private boolean mayBeElsewhere(MongoWriter target, Set<String> logs) {
        if (!notes.beganElsewhere(target.scope(), logs)) {
            return false;
        }
        NoteCounts done = notes.counts(logs);
        return done.removed() + done.restored() + done.kept() + done.gone() == 0;
    }

    private static boolean findsNone(Result result) {
        return result.removed() + result.restored() + result.kept() == 0;
    }

    private Result preview(MongoWriter target, Set<String> logs) {
        NoteCounts done = notes.counts(logs);
        List<UndoApi.Row> rows = examples(target, logs, done);
        Map<State, Long> counts = new EnumMap<>(State.class);
        PageRemoval removal = removal(target, logs);
        NoteEditor editor = notes.edit(target.scope());
        List<NoteEntry> page = editor.readOpen(logs, null);
        while (!page.isEmpty()) {
            removal.preview(page, editor, verdict -> {
                counts.merge(verdict.state(), 1L, Long::sum);
                addExample(rows, verdict);
            });
            editor = notes.edit(target.scope());
            page = editor.readOpen(logs, page.getLast());
        }
        NoteCounts all = done.plus(state -> counts.getOrDefault(state, 0L));
        return new Result(all.removed(), all.restored(), all.kept(), all.gone(), 0, rows);
    }

    private List<Page> nextPages(NoteScope scope, Set<String> logs, int count) {
        List<Page> pages = new ArrayList<>();
        while (pages.size() < count) {
            NoteEditor editor = notes.edit(scope);
            List<NoteEntry> entries = editor.readOpen(
                    logs, pages.isEmpty() ? null : pages.getLast().entries().getLast());
            if (entries.isEmpty()) {
                break;
            }
            pages.add(new Page(editor, entries));
        }
        return pages;
    }

    /** Returns how many entries it has settled. The pages of a round share {@code shown}. */
    private long takeBack(Page page, PageRemoval removal, List<UndoApi.Row> shown) {
        Map<NoteEntry, UndoApi.Row> examples = new HashMap<>();
        removal.takeBack(page.entries(), page.editor(), verdict -> {
            synchronized (shown) {
                addExample(shown, verdict).ifPresent(row -> examples.put(verdict.entry(), row));
            }
        });
        notes.values().addExamples(examples);
        return page.entries().stream()
                .filter(entry -> !entry.isOutdated() && !entry.write().isOpen())
                .count();
    }

    private List<UndoApi.Row> kept(MongoWriter target, Set<String> logs, int from, int limit) {
        List<NoteEntry> entries = notes.kept(logs, from, limit);
        Map<NoteEntry, JsonNode> now = new HashMap<>();
        if (!entries.isEmpty()) {
            removal(target, logs)
                    .readRows(entries, (entry, document) -> now.put(entry, LatestDocuments.brief(document)));
        }
        return entries.stream()
                .map(entry -> row(entry.write().state(), now.computeIfAbsent(entry, MongoUndoLog::key), null))
                .toList();
    }

    private List<UndoApi.Row> examples(MongoWriter target, Set<String> logs, NoteCounts counts) {
        List<UndoApi.Row> rows = new ArrayList<>();
        Stream.concat(
                        notes.values().examples(logs).stream(),
                        counts.kept() == 0 ? Stream.empty() : kept(target, logs, 0, 2 * EXAMPLES).stream())
                .forEach(row -> {
                    if (hasRoom(rows, row.action())) {
                        rows.add(row);
                    }
                });
        return rows;
    }

    private Optional<UndoApi.Row> addExample(List<UndoApi.Row> rows, PageRemoval.Verdict verdict) {
        State state = verdict.state();
        if (verdict.now() == null || !state.isCounted() || state == State.GONE || !hasRoom(rows, action(state))) {
            return Optional.empty();
        }
        JsonNode earlier = Optional.ofNullable(verdict.earlier())
                .flatMap(notes.values()::whole)
                .map(whole -> LatestDocuments.brief(whole.document()))
                .orElse(null);
        rows.add(row(state, LatestDocuments.brief(verdict.now()), earlier));
        return Optional.of(rows.getLast());
    }

    private static boolean hasRoom(List<UndoApi.Row> rows, UndoApi.Action action) {
        return rows.stream().filter(row -> row.action() == action).count() < EXAMPLES;
    }

    private static UndoApi.Row row(State state, JsonNode now, @Nullable JsonNode earlier) {
        String detail = switch (state) {
            case PASSED_ON -> "A later run has written it.";
            case REFUSED -> "A rule or a unique index of the collection refuses the change.";
            default -> null;
        };
        return new UndoApi.Row(action(state), now, earlier, detail);
    }

    private static UndoApi.Action action(State state) {
        return switch (state) {
            case REMOVED -> UndoApi.Action.REMOVED;
            case RESTORED -> UndoApi.Action.RESTORED;
            case REFUSED -> UndoApi.Action.REFUSED;
            default -> UndoApi.Action.CHANGED_SINCE;
        };
    }

    /** What is known of a kept row that has been deleted since. */
    private static JsonNode key(NoteEntry entry) {
        RawBsonDocument key = entry.write().content().key();
        return key == null ? Json.object().put("_id", entry.position().toString()) : LatestDocuments.brief(key);
    }

    private PageRemoval removal(MongoWriter target, Set<String> logs) {
        TargetCollection collection = target.collection(
                CollectionDates.findOrEmpty(target.database(), target.target().collection(), target.own()));
        return target.scope().isKeyed()
                ? new KeyedRemoval(collection, connector, notes, logs)
                : new InsertRemoval(target.server().client(), collection, connector);
    }

    private <T> T call(Function<MongoWriter, T> work) throws InterruptedException {
        try {
            return work.apply(writer.get());
        } catch (MongoInterruptedException e) {
            throw new InterruptedException("The undo was interrupted.");
        } catch (MongoException e) {
            throw new ProblemException(MongoProblems.outage(connector, e));
        }
    }
}
