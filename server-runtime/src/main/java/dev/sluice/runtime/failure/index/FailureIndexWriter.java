package dev.sluice.runtime.failure.index;

import com.mongodb.client.ClientSession;
import dev.sluice.domain.api.FailureApi.Counts;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.platform.mongo.Mongo;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The only way to change the index. A change and its effect on the totals are one transaction, and a pipeline's
 * transactions run one after another. So counts are exact, and {@link FailedRecord} need not handle races.
 */
public final class FailureIndexWriter {
    /** The most records that one transaction should take. */
    public static final int BATCH = 500;

    private final Mongo mongo;
    private final FailedRecordStore records;
    private final FailureStore failures;
    private final TotalsStore totals;
    private final RunTotalsStore runs;
    // These locks only keep this process's own transactions from conflicting and being retried.
    private final Map<String, ReentrantLock> locks = new ConcurrentHashMap<>();

    /** Changes records, which it gets by message id. It may run again, so its other effects must use the session. */
    @FunctionalInterface
    public interface Work<T> {
        T apply(Function<String, FailedRecord> records, ClientSession session);
    }

    /** The change to one failure. {@code before} is null for a new one, and {@code after} for a removed one. */
    record Change(
            String id,
            @Nullable IndexedFailure before,
            @Nullable IndexedFailure after) {}

    FailureIndexWriter(
            Mongo mongo, FailedRecordStore records, FailureStore failures, TotalsStore totals, RunTotalsStore runs) {
        this.mongo = mongo;
        this.records = records;
        this.failures = failures;
        this.totals = totals;
        this.runs = runs;
    }

    public <T> T change(PipelineFailureScope scope, Collection<String> messageIds, Work<T> work) {
        Map<String, String> ids = new HashMap<>();
        messageIds.forEach(messageId -> ids.put(messageId, scope.recordId(messageId)));
        return withPipelineLock(scope, () -> mongo.transaction(session -> change(session, scope, ids, work)));
    }

    /** Applies {@code work} to each record, in one transaction. It gets the message id too, and may run again. */
    public <T> Map<String, T> changeEach(
            PipelineFailureScope scope, Collection<String> messageIds, BiFunction<String, FailedRecord, T> work) {
        return change(scope, messageIds, (open, _) -> {
            Map<String, T> results = new HashMap<>();
            messageIds.forEach(messageId -> results.put(messageId, work.apply(messageId, open.apply(messageId))));
            return results;
        });
    }

    /**
     * Like {@link #changeEach}, for records that are probably new and for work that opens no failure. It takes no lock:
     * inserting a record that exists fails, and a transaction that creates one meanwhile conflicts and is retried.
     */
    public <T> Map<String, T> createEach(
            PipelineFailureScope scope, Collection<String> messageIds, BiFunction<String, FailedRecord, T> work) {
        // Only a change makes a pipeline known to the index.
        if (totals.totals(scope.key()).isEmpty()) {
            return changeEach(scope, messageIds, work);
        }
        Instant now = Instant.now().truncatedTo(ChronoUnit.MICROS);
        Map<String, T> results = new HashMap<>();
        Map<String, FailedRecordState> fresh = new HashMap<>();
        for (String messageId : messageIds) {
            String id = scope.recordId(messageId);
            var failedRecord = new FailedRecord(id, FailedRecordState.blank(scope, messageId), List.of(), now);
            results.put(messageId, work.apply(messageId, failedRecord));
            fresh.put(id, failedRecord.state());
        }
        List<String> known = records.insertIfAbsent(fresh);
        if (!known.isEmpty()) {
            results.putAll(changeEach(scope, known, work));
        }
        return results;
    }

    /** Recomputes a pipeline's totals from its failures. Other changes to the pipeline wait meanwhile. */
    void recount(PipelineFailureScope scope) {
        boolean done = false;
        while (!done) {
            done = withPipelineLock(scope, () -> {
                long revision = totals.totals(scope.key()).orElseThrow().revision();
                Map<String, Long> openByRun = new HashMap<>();
                Collection<CauseTotals> counted = count(scope, openByRun);
                return mongo.transaction(session -> {
                    boolean replaced = totals.replace(session, scope, revision, counted);
                    if (replaced) {
                        runs.replaceOpen(session, scope, openByRun);
                    }
                    return replaced;
                });
            });
        }
    }

    private <T> T change(ClientSession session, PipelineFailureScope scope, Map<String, String> ids, Work<T> work) {
        totals.lock(session, scope);
        Map<String, FailedRecordState> stored = records.byIds(session, ids.values());
        Map<String, IndexedFailure> before = new HashMap<>();
        List<String> failureIds = stored.values().stream()
                .flatMap(state -> state.failureIds().stream())
                .toList();
        failures.byIds(session, failureIds).forEach(failure -> before.put(failure.id(), failure));

        Instant now = Instant.now().truncatedTo(ChronoUnit.MICROS);
        Map<String, FailedRecord> open = new HashMap<>();
        ids.forEach((messageId, id) -> {
            FailedRecordState state = stored.getOrDefault(id, FailedRecordState.blank(scope, messageId));
            List<IndexedFailure> own = state.failureIds().stream()
                    .flatMap(failure -> Stream.ofNullable(before.get(failure)))
                    .toList();
            open.put(id, new FailedRecord(id, state, own, now));
        });
        T result = work.apply(messageId -> Objects.requireNonNull(open.get(ids.get(messageId)), messageId), session);

        Map<String, FailedRecordState> states = new HashMap<>();
        List<Change> changes = new ArrayList<>();
        open.forEach((id, failedRecord) -> {
            states.put(id, failedRecord.state());
            for (IndexedFailure failure : failedRecord.failures()) {
                IndexedFailure old = before.remove(failure.id());
                if (!failure.equals(old)) {
                    changes.add(new Change(failure.id(), old, failure));
                }
            }
        });
        before.values().forEach(gone -> changes.add(new Change(gone.id(), gone, null)));
        records.write(session, stored, states);
        if (!changes.isEmpty()) {
            failures.write(session, scope, changes);
            updateTotals(session, scope, changes);
        }
        return result;
    }

    private void updateTotals(ClientSession session, PipelineFailureScope scope, List<Change> changes) {
        Set<String> causes = changes.stream()
                .flatMap(change -> Stream.concat(Stream.ofNullable(change.before()), Stream.ofNullable(change.after())))
                .flatMap(failure -> failure.causeIds().stream())
                .collect(Collectors.toSet());
        Map<String, CauseTotals> byCause = totals.byCauseIds(session, scope, causes);
        Counts earlier = CauseTotals.sum(byCause.values());
        Map<String, Long> openByRun = new HashMap<>();
        for (Change change : changes) {
            IndexedFailure before = change.before();
            IndexedFailure after = change.after();
            RunTotalsStore.tally(openByRun, before, -1);
            RunTotalsStore.tally(openByRun, after, 1);
            if (before != null) {
                CauseTotals.of(before, byCause).forEach(cause -> cause.remove(before));
            }
            if (after != null) {
                List<CauseTotals> its = CauseTotals.of(after, byCause);
                its.forEach(cause -> cause.add(after));
                if (after.isActive()
                        && (before == null
                                || !before.log().key().equals(after.log().key()))) {
                    its.forEach(cause -> cause.noteNewFailure(after.log().at()));
                }
            }
        }
        totals.save(session, scope, byCause.values(), earlier);
        runs.addOpen(session, scope, openByRun);
    }

    private Collection<CauseTotals> count(PipelineFailureScope scope, Map<String, Long> openByRun) {
        Map<String, CauseTotals> counted = new HashMap<>();
        totals.all(scope).forEach(causeTotals -> counted.put(causeTotals.cause().id(), causeTotals.emptied()));
        var range = FailureStore.Range.allTimes(
                scope, EnumSet.allOf(FailureStatus.class), FailureStore.IndexKey.TIME, List.of());
        List<IndexedFailure> part = failures.newest(range, BATCH);
        while (!part.isEmpty()) {
            for (IndexedFailure failure : part) {
                CauseTotals.of(failure, counted).forEach(cause -> cause.add(failure));
                RunTotalsStore.tally(openByRun, failure, 1);
            }
            part = failures.newest(range.endingBefore(part.getLast().order()), BATCH);
        }
        return counted.values();
    }

    private <T> T withPipelineLock(PipelineFailureScope scope, Supplier<T> work) {
        ReentrantLock lock = locks.computeIfAbsent(scope.key(), _ -> new ReentrantLock(true));
        try {
            lock.lockInterruptibly();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The change to the failure index was interrupted.");
        }
        try {
            return work.get();
        } finally {
            lock.unlock();
        }
    }
}
