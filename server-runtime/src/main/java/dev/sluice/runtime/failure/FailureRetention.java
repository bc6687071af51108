package dev.sluice.runtime.failure;

import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.runtime.failure.index.FailedRecord;
import dev.sluice.runtime.failure.index.FailedRecordState;
import dev.sluice.runtime.failure.index.FailedRecordStore;
import dev.sluice.runtime.failure.index.FailureIndexWriter;
import dev.sluice.runtime.failure.index.IndexedFailure;
import dev.sluice.runtime.failure.index.TotalsStore;
import dev.sluice.runtime.failure.log.LogBucket;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.failure.query.FailureFinder;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Deletes logs. Each is first marked in the index, so that none is deleted while open and none is left by a crash. */
public final class FailureRetention {
    private final FailureIndexWriter ledger;
    private final FailedRecordStore dossiers;
    private final TotalsStore tallies;
    private final FailureFinder finder;
    private final LogBucket bucket;

    FailureRetention(
            FailureIndexWriter ledger,
            FailedRecordStore dossiers,
            TotalsStore tallies,
            FailureFinder finder,
            LogBucket bucket) {
        this.ledger = ledger;
        this.dossiers = dossiers;
        this.tallies = tallies;
        this.finder = finder;
        this.bucket = bucket;
    }

    /** Deletes the logs of records whose failures were all resolved or archived before {@code cutoff}. */
    public void expire(Instant cutoff) {
        for (TotalsStore.PipelineTotals totals : tallies.totals()) {
            PipelineFailureScope shelf = totals.scope();
            Selection closed = Selection.of(shelf.folder())
                    .withStatuses(FailureStatus.RESOLVED, FailureStatus.ARCHIVED)
                    .withTime(null, cutoff);
            finder.scanAll(finder.query(shelf, closed), Long.MAX_VALUE, part -> expire(shelf, part, cutoff));
        }
    }

    /** Finishes the deleting that a crash or an outage broke off. */
    void finishDeleting() {
        Collection<FailedRecordState> left =
                dossiers.discarding(FailureIndexWriter.BATCH).values();
        while (!left.isEmpty()) {
            left.stream()
                    .collect(Collectors.groupingBy(FailedRecordState::pipeline))
                    .forEach((key, states) ->
                            deleteDiscarded(tallies.totals(key).orElseThrow().scope(), states));
            left = dossiers.discarding(FailureIndexWriter.BATCH).values();
        }
    }

    void deleteDiscarded(PipelineFailureScope shelf, List<FailedRecordState> states) {
        Set<String> keys =
                states.stream().flatMap(state -> state.discarded().stream()).collect(Collectors.toSet());
        if (keys.isEmpty()) {
            return;
        }
        bucket.delete(keys);
        List<String> messageIds =
                states.stream().map(FailedRecordState::messageId).toList();
        ledger.change(shelf, messageIds, (open, _) -> {
            messageIds.forEach(messageId -> open.apply(messageId).confirmDeleted(keys));
            return true;
        });
    }

    private void expire(PipelineFailureScope shelf, List<IndexedFailure> failures, Instant cutoff) {
        List<String> messageIds = failures.stream()
                .filter(failure -> failure.standing().since().isBefore(cutoff))
                .map(IndexedFailure::messageId)
                .distinct()
                .toList();
        if (!messageIds.isEmpty()) {
            deleteDiscarded(shelf, ledger.change(shelf, messageIds, (open, _) -> {
                messageIds.forEach(messageId -> open.apply(messageId).expire(cutoff));
                return messageIds.stream().map(open).map(FailedRecord::state).toList();
            }));
        }
    }
}
