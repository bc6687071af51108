package dev.sluice.runtime.failure.query;

import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.runtime.failure.index.CauseKey;
import dev.sluice.runtime.failure.index.CauseTotals;
import dev.sluice.runtime.failure.index.FailedRecordState;
import dev.sluice.runtime.failure.index.FailureIndex;
import dev.sluice.runtime.failure.index.FailureStore;
import dev.sluice.runtime.failure.index.IndexedFailure;
import dev.sluice.runtime.failure.index.TotalsStore;
import dev.sluice.runtime.failure.log.LogBucket;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.failure.log.SensitiveLogs;
import dev.sluice.runtime.failure.log.StoredLog;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Summarises the failures of all pipelines for the overview, alerts and storage. Thread-safe. */
public final class FailureSummaries {
    private final FailureIndex index;
    private final LogBucket bucket;
    private final SensitiveLogs sensitive;
    private Map<String, Causes> known = Map.of();

    /** A cause that has open failures. {@code since} is when it was first seen, or else when it {@code cameBack}. */
    public record OpenCause(
            String pipelineId, String id, String title, String step, long count, Instant since, boolean cameBack) {}

    /** {@code passed} is how the message ended, if a later attempt succeeded. */
    public record FailedMessage(
            String pipelineId,
            Failure failure,
            @Nullable Verdict passed,
            @Nullable String workflowId) {}

    private record Causes(long revision, List<OpenCause> open) {}

    public FailureSummaries(FailureIndex index, LogBucket bucket, SensitiveLogs sensitive) {
        this.index = index;
        this.bucket = bucket;
        this.sensitive = sensitive;
    }

    /** The number of open failures, by pipeline id. */
    public Map<String, Long> openFailures() {
        Map<String, Long> open = new HashMap<>();
        index.totals()
                .totals()
                .forEach(totals -> open.merge(
                        totals.scope().ids().pipelineId(), totals.counts().open(), Long::sum));
        return open;
    }

    /** Whether a record that failed in this file run is open, or being replayed. */
    public boolean anyOpen(String pipelineId, String runId) {
        return index.totals().totals().stream()
                .map(TotalsStore.PipelineTotals::scope)
                .filter(scope -> scope.ids().pipelineId().equals(pipelineId))
                .map(scope -> FailureStore.Range.allTimes(
                        scope,
                        Set.of(FailureStatus.OPEN, FailureStatus.REPLAYING),
                        FailureStore.IndexKey.RUN,
                        List.of(runId)))
                .anyMatch(range -> index.failures().count(range) > 0);
    }

    /** The causes that have open failures. Only pipelines whose failures have changed are read again. */
    public synchronized List<OpenCause> openCauses() {
        Map<String, Causes> now = new HashMap<>();
        for (TotalsStore.PipelineTotals totals : index.totals().totals()) {
            Causes before = known.get(totals.scope().key());

            now.put(
                    totals.scope().key(),
                    before != null && before.revision() == totals.revision()
                            ? before
                            : new Causes(totals.revision(), read(totals.scope())));
        }
        known = now;
        return now.values().stream().flatMap(causes -> causes.open().stream()).toList();
    }

    /** The message's failure that most needs attention, in whichever pipeline. */
    public Optional<FailedMessage> find(String messageId) {
        List<String> recordIds = index.totals().totals().stream()
                .map(totals -> totals.scope().recordId(messageId))
                .toList();
        return index.records().byIds(recordIds).values().stream()
                .flatMap(state -> failed(index.totals().scope(state.pipeline()), state).stream())
                .findFirst();
    }

    private List<OpenCause> read(PipelineFailureScope scope) {
        return index.totals().all(scope).stream()
                .filter(totals -> count(totals) > 0)
                .map(totals -> openCause(scope, totals))
                .toList();
    }

    private OpenCause openCause(PipelineFailureScope scope, CauseTotals totals) {
        CauseKey cause = totals.cause().hiding(sensitive.of(scope).ever());
        Instant cameBackAt = totals.stored().cameBackAt();
        Instant since = Objects.requireNonNullElse(cameBackAt, totals.stored().firstSeen());
        return new OpenCause(
                scope.ids().pipelineId(),
                cause.id(),
                cause.title(),
                cause.step(),
                count(totals),
                since,
                cameBackAt != null);
    }

    private Optional<FailedMessage> failed(PipelineFailureScope scope, FailedRecordState state) {
        return index.failures().byIds(scope, state.failureIds()).stream()
                .max(Comparator.comparing(IndexedFailure::isActive).thenComparing(IndexedFailure::order))
                .map(failure -> new FailedMessage(
                        scope.ids().pipelineId(),
                        failure.hiding(sensitive.of(scope)).view(),
                        state.passed(),
                        workflow(failure)));
    }

    private @Nullable String workflow(IndexedFailure failure) {
        FailureLog.Context context = bucket.read(failure.log()) instanceof StoredLog.Found found
                ? found.log().context()
                : null;
        return context == null ? null : context.workflowId();
    }

    private static long count(CauseTotals causeTotals) {
        return causeTotals.counts().open() + causeTotals.counts().replaying();
    }
}
