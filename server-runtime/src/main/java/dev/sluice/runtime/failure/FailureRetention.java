package dev.sluice.runtime.failure;

import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.runtime.failure.index.FailedRecordState;
import dev.sluice.runtime.failure.index.FailureIndex;
import dev.sluice.runtime.failure.index.FailureIndexWriter;
import dev.sluice.runtime.failure.index.IndexedFailure;
import dev.sluice.runtime.failure.index.TotalsStore;
import dev.sluice.runtime.failure.log.LogBucket;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.failure.query.FailureFinder;
import dev.sluice.runtime.platform.schedule.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Deletes logs. Each is first marked in the index, so that no open one is deleted and a crash leaves none behind. */
public record FailureRetention(FailureIndex index, FailureFinder finder, LogBucket bucket) {

    /**
     * Deletes old resolved and archived logs, now and every hour. With 0 days, they are kept for ever.
     *
     * @param alongside gets each cutoff, to delete what else should not outlive the logs
     */
    public void start(Scheduler scheduler, int retentionDays, Consumer<Instant> alongside) {
        scheduler.every("delete old failure logs", Duration.ofHours(1), () -> {
            finishDeleting();
            if (retentionDays > 0) {
                Instant cutoff = Instant.now().minus(Duration.ofDays(retentionDays));
                expire(cutoff);
                alongside.accept(cutoff);
            }
        });
    }

    /** Deletes the logs of records whose failures were all resolved or archived before {@code cutoff}. */
    public void expire(Instant cutoff) {
        for (TotalsStore.PipelineTotals totals : index.totals().totals()) {
            PipelineFailureScope scope = totals.scope();
            Selection closed = Selection.of(scope.folder())
                    .withStatuses(FailureStatus.RESOLVED, FailureStatus.ARCHIVED)
                    .withTime(null, cutoff);
            finder.scanAll(finder.query(scope, closed), Long.MAX_VALUE, part -> expire(scope, part, cutoff));
        }
    }

    /** Finishes deletions that a crash or an outage interrupted. */
    void finishDeleting() {
        Collection<FailedRecordState> left =
                index.records().discarding(FailureIndexWriter.BATCH).values();
        while (!left.isEmpty()) {
            left.stream()
                    .collect(Collectors.groupingBy(FailedRecordState::pipeline))
                    .forEach((key, states) -> deleteDiscarded(index.totals().scope(key), states));
            left = index.records().discarding(FailureIndexWriter.BATCH).values();
        }
    }

    void deleteDiscarded(PipelineFailureScope scope, Collection<FailedRecordState> states) {
        Set<String> keys =
                states.stream().flatMap(state -> state.discarded().stream()).collect(Collectors.toSet());
        if (keys.isEmpty()) {
            return;
        }
        bucket.delete(keys);
        index.writer()
                .changeEach(
                        scope, states.stream().map(FailedRecordState::messageId).toList(), (_, record) -> {
                            record.confirmDeleted(keys);
                            return true;
                        });
    }

    private void expire(PipelineFailureScope scope, List<IndexedFailure> failures, Instant cutoff) {
        List<String> messageIds = failures.stream()
                .filter(failure -> failure.standing().since().isBefore(cutoff))
                .map(IndexedFailure::messageId)
                .distinct()
                .toList();
        if (!messageIds.isEmpty()) {
            deleteDiscarded(
                    scope,
                    index.writer()
                            .changeEach(scope, messageIds, (_, record) -> {
                                record.expire(cutoff);
                                return record.state();
                            })
                            .values());
        }
    }
}
