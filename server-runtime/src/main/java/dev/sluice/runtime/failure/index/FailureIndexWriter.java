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
 * The one way to change the index. A change, and what it does to the totals, is one transaction, and a pipeline's
 * transactions run one after another. So counts are exact, and a dossier's rules need not think of races.
 */
public final class FailureIndexWriter {
    /** The most records that one transaction should take. */
    public static final int BATCH = 500;

    private final Mongo mongo;
    private final FailedRecordStore dossiers;
    private final FailureStore failures;
    private final TotalsStore tallies;
    // Only to spare this process's own transactions from conflicting and starting over.
    private final Map<String, ReentrantLock> turns = new ConcurrentHashMap<>();

    /** Changes dossiers, which it gets by message id. It may run again, so its other effects must go through the session. */
    @FunctionalInterface
    public interface Work<T> {
        T apply(Function<String, FailedRecord> dossiers, ClientSession session);
    }

    /** What became of one failure; null where it did not or does not exist. */
    record Change(
            String id,
            @Nullable IndexedFailure before,
            @Nullable IndexedFailure after) {}

    FailureIndexWriter(Mongo mongo, FailedRecordStore dossiers, FailureStore failures, TotalsStore tallies) {
        this.mongo = mongo;
        this.dossiers = dossiers;
        this.failures = failures;
        this.tallies = tallies;
    }

    public <T> T change(PipelineFailureScope shelf, Collection<String> messageIds, Work<T> work) {
        Map<String, String> ids = new HashMap<>();
        messageIds.forEach(messageId -> ids.put(messageId, shelf.recordId(messageId)));
        return inTurn(shelf, () -> mongo.transaction(session -> change(session, shelf, ids, work)));
    }

    /** One change. {@code work} gets each message id with its dossier, and may run again. */
    public <T> Map<String, T> changeEach(
            PipelineFailureScope shelf, Collection<String> messageIds, BiFunction<String, FailedRecord, T> work) {
        return change(shelf, messageIds, (open, _) -> {
            Map<String, T> results = new HashMap<>();
            messageIds.forEach(messageId -> results.put(messageId, work.apply(messageId, open.apply(messageId))));
            return results;
        });
    }

    /**
     * As {@link #changeEach}, for dossiers that are likely new, and for work that opens no failure. They need not wait their turn:
     * the insert of one that is there fails, and a transaction that would create one meanwhile conflicts and starts over.
     */
    public <T> Map<String, T> createEach(
            PipelineFailureScope shelf, Collection<String> messageIds, BiFunction<String, FailedRecord, T> work) {
        // Only a change makes a pipeline known to the index.
        if (tallies.totals(shelf.key()).isEmpty()) {
            return changeEach(shelf, messageIds, work);
        }
        Instant now = Instant.now().truncatedTo(ChronoUnit.MICROS);
        Map<String, T> results = new HashMap<>();
        Map<String, FailedRecordState> fresh = new HashMap<>();
        for (String messageId : messageIds) {
            String id = shelf.recordId(messageId);
            var dossier = new FailedRecord(id, FailedRecordState.blank(shelf, messageId), List.of(), now);
            results.put(messageId, work.apply(messageId, dossier));
            fresh.put(id, dossier.state());
        }
        List<String> known = dossiers.insertIfAbsent(fresh);
        if (!known.isEmpty()) {
            results.putAll(changeEach(shelf, known, work));
        }
        return results;
    }

    /** Counts a pipeline's failures afresh. Its other changes wait meanwhile. */
    void recount(PipelineFailureScope shelf) {
        boolean done = false;
        while (!done) {
            done = inTurn(shelf, () -> {
                long revision = tallies.totals(shelf.key()).orElseThrow().revision();
                Collection<CauseTotals> counted = count(shelf);
                return mongo.transaction(session -> tallies.replace(session, shelf, revision, counted));
            });
        }
    }

    private <T> T change(ClientSession session, PipelineFailureScope shelf, Map<String, String> ids, Work<T> work) {
        tallies.lock(session, shelf);
        Map<String, FailedRecordState> stored = dossiers.byIds(session, ids.values());
        Map<String, IndexedFailure> before = new HashMap<>();
        failures.byIds(
                        session,
                        stored.values().stream()
                                .flatMap(state -> state.failureIds().stream())
                                .toList())
                .forEach(failure -> before.put(failure.id(), failure));
        Instant now = Instant.now().truncatedTo(ChronoUnit.MICROS);
        Map<String, FailedRecord> open = new HashMap<>();
        ids.forEach((messageId, id) -> {
            FailedRecordState state = stored.getOrDefault(id, FailedRecordState.blank(shelf, messageId));
            open.put(
                    id,
                    new FailedRecord(
                            id,
                            state,
                            state.failureIds().stream()
                                    .flatMap(failure -> Stream.ofNullable(before.get(failure)))
                                    .toList(),
                            now));
        });

        T result = work.apply(messageId -> Objects.requireNonNull(open.get(ids.get(messageId)), messageId), session);

        Map<String, FailedRecordState> states = new HashMap<>();
        List<Change> changes = new ArrayList<>();
        open.forEach((id, dossier) -> {
            states.put(id, dossier.state());
            for (IndexedFailure failure : dossier.failures()) {
                IndexedFailure old = before.remove(failure.id());
                if (!failure.equals(old)) {
                    changes.add(new Change(failure.id(), old, failure));
                }
            }
        });
        before.values().forEach(gone -> changes.add(new Change(gone.id(), gone, null)));
        dossiers.write(session, stored, states);
        if (!changes.isEmpty()) {
            failures.write(session, shelf, changes);
            tally(session, shelf, changes);
        }
        return result;
    }

    private void tally(ClientSession session, PipelineFailureScope shelf, List<Change> changes) {
        Set<String> causes = changes.stream()
                .flatMap(change -> Stream.concat(Stream.ofNullable(change.before()), Stream.ofNullable(change.after())))
                .map(failure -> failure.cause().id())
                .collect(Collectors.toSet());
        Map<String, CauseTotals> totals = tallies.byCauseIds(session, shelf, causes);
        Counts earlier = sum(totals.values());
        for (Change change : changes) {
            IndexedFailure before = change.before();
            IndexedFailure after = change.after();
            if (before != null) {
                tallyOf(totals, before).remove(before);
            }
            if (after != null) {
                tallyOf(totals, after).add(after);
                if (after.isActive()
                        && (before == null
                                || !before.log().key().equals(after.log().key()))) {
                    tallyOf(totals, after).noteNewFailure(after.log().at());
                }
            }
        }
        Counts later = sum(totals.values());
        tallies.save(
                session,
                shelf,
                totals.values(),
                new Counts(
                        later.open() - earlier.open(),
                        later.replaying() - earlier.replaying(),
                        later.resolved() - earlier.resolved(),
                        later.archived() - earlier.archived()));
    }

    private Collection<CauseTotals> count(PipelineFailureScope shelf) {
        Map<String, CauseTotals> counted = new HashMap<>();
        tallies.all(shelf).forEach(tally -> counted.put(tally.cause().id(), tally.emptied()));
        FailureStore.Range range = new FailureStore.Range(
                shelf,
                EnumSet.allOf(FailureStatus.class),
                FailureStore.IndexKey.TIME,
                List.of(),
                "",
                IndexedFailure.ORDER_END);
        List<IndexedFailure> part = failures.newest(range, BATCH);
        while (!part.isEmpty()) {
            part.forEach(failure -> tallyOf(counted, failure).add(failure));
            part = failures.newest(range.endingBefore(part.getLast().order()), BATCH);
        }
        return counted.values();
    }

    private <T> T inTurn(PipelineFailureScope shelf, Supplier<T> work) {
        ReentrantLock turn = turns.computeIfAbsent(shelf.key(), _ -> new ReentrantLock(true));
        try {
            turn.lockInterruptibly();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The change to the failure index was interrupted.");
        }
        try {
            return work.get();
        } finally {
            turn.unlock();
        }
    }

    private static CauseTotals tallyOf(Map<String, CauseTotals> totals, IndexedFailure failure) {
        return totals.computeIfAbsent(failure.cause().id(), _ -> CauseTotals.startingWith(failure));
    }

    private static Counts sum(Collection<CauseTotals> totals) {
        return totals.stream().map(CauseTotals::counts).reduce(Counts.NONE, Counts::plus);
    }
}
