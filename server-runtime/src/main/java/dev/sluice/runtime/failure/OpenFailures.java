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
 * The open failures, as a deletion sees them. They are archived and not removed: their logs stay in the bucket, where a
 * reindex would find them and, knowing no better, open them again.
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
        PipelineFailureScope shelf = PipelineFailureScope.of(pipeline.ids());
        Selection active = Selection.of(shelf.folder()).withStatuses(FailureStatus.OPEN, FailureStatus.REPLAYING);
        finder.scanAll(finder.query(shelf, active), Long.MAX_VALUE, part -> archive(shelf, part, pipeline.notice()));
    }

    private void archive(PipelineFailureScope shelf, List<IndexedFailure> failures, String note) {
        if (failures.isEmpty()) {
            return;
        }
        index.writer()
                .change(shelf, failures.stream().map(IndexedFailure::messageId).toList(), (open, _) -> {
                    for (IndexedFailure failure : failures) {
                        FailedRecord dossier = open.apply(failure.messageId());
                        Optional.ofNullable(dossier.state().claimedBy()).ifPresent(dossier::release);
                        dossier.changeStatus(failure.id(), FailureStatus.OPEN, FailureStatus.ARCHIVED, note);
                    }
                    return true;
                });
    }
}
