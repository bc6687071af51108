package dev.sluice.runtime.failure;

import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Deletes logs. Each is first marked in the index, so that none is deleted while open and none is left by a crash. */
final class Retention {
    private final Ledger ledger;
    private final DossierStore dossiers;
    private final TallyStore tallies;
    private final Finder finder;
    private final LogBucket bucket;

    Retention(Ledger ledger, DossierStore dossiers, TallyStore tallies, Finder finder, LogBucket bucket) {
        this.ledger = ledger;
        this.dossiers = dossiers;
        this.tallies = tallies;
        this.finder = finder;
        this.bucket = bucket;
    }

    /** Deletes the logs of records whose failures were all resolved or archived before {@code cutoff}. */
    void expire(Instant cutoff) {
        for (TallyStore.Totals totals : tallies.totals()) {
            Shelf shelf = totals.shelf();
            Selection closed = Selection.of(shelf.folder())
                    .withStatuses(FailureStatus.RESOLVED, FailureStatus.ARCHIVED)
                    .withTime(null, cutoff);
            finder.walkAll(finder.query(shelf, closed), Long.MAX_VALUE, part -> expire(shelf, part, cutoff));
        }
    }

    /** Finishes the deleting that a crash or an outage broke off. */
    void finishDeleting() {
        Collection<DossierState> left = dossiers.discarding(Ledger.BATCH).values();
        while (!left.isEmpty()) {
            left.stream()
                    .collect(Collectors.groupingBy(DossierState::pipeline))
                    .forEach((key, states) ->
                            deleteDiscarded(tallies.totals(key).orElseThrow().shelf(), states));
            left = dossiers.discarding(Ledger.BATCH).values();
        }
    }

    void deleteDiscarded(Shelf shelf, List<DossierState> states) {
        Set<String> keys =
                states.stream().flatMap(state -> state.discarded().stream()).collect(Collectors.toSet());
        if (keys.isEmpty()) {
            return;
        }
        bucket.delete(keys);
        List<String> messageIds = states.stream().map(DossierState::messageId).toList();
        ledger.change(shelf, messageIds, (open, _) -> {
            messageIds.forEach(messageId -> open.apply(messageId).deleted(keys));
            return true;
        });
    }

    private void expire(Shelf shelf, List<Indexed> failures, Instant cutoff) {
        List<String> messageIds = failures.stream()
                .filter(failure -> failure.standing().since().isBefore(cutoff))
                .map(Indexed::messageId)
                .distinct()
                .toList();
        if (!messageIds.isEmpty()) {
            deleteDiscarded(shelf, ledger.change(shelf, messageIds, (open, _) -> {
                messageIds.forEach(messageId -> open.apply(messageId).expire(cutoff));
                return messageIds.stream().map(open).map(Dossier::state).toList();
            }));
        }
    }
}
