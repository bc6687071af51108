package dev.sluice.runtime.failure;

import dev.sluice.domain.api.DeletionApi.Kind;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.name.PipelineIds;
import dev.sluice.runtime.pipeline.DeletedPipeline;
import dev.sluice.runtime.pipeline.Holdings;
import java.util.List;
import java.util.Optional;

/**
 * The open failures, as a deletion sees them. They are archived and not removed: their logs stay in the bucket, where a
 * reindex would find them and, knowing no better, open them again.
 */
record OpenFailures(Index index, Finder finder) implements Holdings {
    @Override
    public Kind kind() {
        return Kind.OPEN_FAILURES;
    }

    @Override
    public long count(PipelineIds pipeline) {
        return index.tallies()
                .totals(Shelf.of(pipeline).key())
                .map(totals -> totals.counts().open() + totals.counts().replaying())
                .orElse(0L);
    }

    @Override
    public void discard(DeletedPipeline pipeline) {
        Shelf shelf = Shelf.of(pipeline.ids());
        Selection active = Selection.of(shelf.folder()).withStatuses(FailureStatus.OPEN, FailureStatus.REPLAYING);
        finder.walkAll(finder.query(shelf, active), Long.MAX_VALUE, part -> archive(shelf, part, pipeline.notice()));
    }

    private void archive(Shelf shelf, List<Indexed> failures, String note) {
        if (failures.isEmpty()) {
            return;
        }
        index.ledger().change(shelf, failures.stream().map(Indexed::messageId).toList(), (open, _) -> {
            for (Indexed failure : failures) {
                Dossier dossier = open.apply(failure.messageId());
                Optional.ofNullable(dossier.state().claimedBy()).ifPresent(dossier::release);
                dossier.move(failure.id(), FailureStatus.OPEN, FailureStatus.ARCHIVED, note);
            }
            return true;
        });
    }
}
