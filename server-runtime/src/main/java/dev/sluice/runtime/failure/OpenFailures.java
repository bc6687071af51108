package dev.sluice.runtime.failure;

import dev.sluice.domain.api.DeletionApi.Kind;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.runtime.catalog.deletion.PendingWork;
import dev.sluice.runtime.catalog.pipeline.DeletedPipeline;
import dev.sluice.runtime.failure.index.FailedRecord;
import dev.sluice.runtime.failure.index.FailureIndex;
import dev.sluice.runtime.failure.index.IndexedFailure;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.failure.query.FailureFinder;
import java.util.List;
import java.util.Optional;

/**
 * The open failures of a pipeline that is to be deleted. They are archived and not removed, because their logs stay in
 * the bucket, where a reindex would find them and open them again.
 */
record OpenFailures(FailureIndex index, FailureFinder finder) implements PendingWork {
    @Override
    public Kind kind() {
        return Kind.OPEN_FAILURES;
    }

    @Override
    public long count(PipelineIds pipeline) {
        return index.totals()
                .totals(PipelineFailureScope.of(pipeline).key())
                .map(totals -> totals.counts().open() + totals.counts().replaying())
                .orElse(0L);
    }

    @Override
    public void discard(DeletedPipeline pipeline) {
        PipelineFailureScope scope = PipelineFailureScope.of(pipeline.ids());
        Selection active = Selection.of(scope.folder()).withStatuses(FailureStatus.OPEN, FailureStatus.REPLAYING);
        finder.scanAll(finder.query(scope, active), Long.MAX_VALUE, part -> archive(scope, part, pipeline.notice()));
    }

    private void archive(PipelineFailureScope scope, List<IndexedFailure> failures, String note) {

        index.writer()
                .change(scope, failures.stream().map(IndexedFailure::messageId).toList(), (open, _) -> {
                    for (IndexedFailure failure : failures) {
                        FailedRecord failedRecord = open.apply(failure.messageId());
                        Optional.ofNullable(failedRecord.state().claimedBy()).ifPresent(failedRecord::release);
                        failedRecord.changeStatus(failure.id(), FailureStatus.OPEN, FailureStatus.ARCHIVED, note);
                    }
                    return true;
                });
    }
}
