package dev.sluice.runtime.failure;

import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.runtime.failure.correction.CorrectionStore;
import dev.sluice.runtime.failure.index.FailureIndex;
import dev.sluice.runtime.failure.index.FailureIndexWriter;
import dev.sluice.runtime.failure.index.IndexedFailure;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.failure.query.FailureFinder;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Gatherers;

/**
 * The failures of a run whose records are taken back. A replay may be sending some of them, so each method says whether
 * it is done, and is called until it is. Thread-safe.
 */
public record RunFailures(FailureIndex index, FailureFinder finder, CorrectionStore corrections) {

    /**
     * Archives the open failures of the run's own rows. They open again if their rows fail in a repeat. Once it is done, no
     * replay is delivering a record of the run.
     */
    public boolean archive(PipelineIds pipeline, String runId, String note) {
        PipelineFailureScope scope = PipelineFailureScope.of(pipeline);
        Selection active =
                Selection.of(scope.folder()).withRunId(runId).withStatuses(FailureStatus.OPEN, FailureStatus.REPLAYING);
        var found = new AtomicBoolean();
        finder.scanAll(finder.query(scope, active), Long.MAX_VALUE, part -> {
            List<String> own = part.stream()
                    .filter(failure -> failure.origin().runs().getFirst().equals(runId))
                    .map(IndexedFailure::messageId)
                    .toList();
            if (!own.isEmpty()) {
                found.set(true);
                index.writer().changeEach(scope, own, (_, record) -> record.archiveWithRun(note));
            }
        });
        return !found.get();
    }

    /** Forgets what became of the records whose ids begin so, as their deliveries have been taken back. */
    public boolean startOver(PipelineIds pipeline, String idPrefix, Runnable fence) {
        PipelineFailureScope scope = PipelineFailureScope.of(pipeline);
        boolean done = true;
        List<String> part = index.records().messageIds(scope, idPrefix, idPrefix, FailureIndexWriter.BATCH);
        while (!part.isEmpty()) {
            done &= startOver(scope, part, false, fence);
            part = index.records().messageIds(scope, idPrefix, part.getLast(), FailureIndexWriter.BATCH);
        }
        return done;
    }

    /** Does that for the corrections that the run delivered besides its rows. */
    public boolean startCorrectionsOver(PipelineIds pipeline, String runId, Runnable fence) {
        return startOver(PipelineFailureScope.of(pipeline), corrections.freeIds(runId), false, fence);
    }

    /** If the run was that of a corrected export, opens the failures that it resolved, and deletes its corrections. */
    public boolean reopenCorrectedBy(PipelineIds pipeline, String runId, Runnable fence) {
        List<String> corrected = corrections.madeBy(pipeline.pipelineId(), runId);
        boolean done = startOver(PipelineFailureScope.of(pipeline), corrected, true, fence);
        if (done && !corrected.isEmpty()) {
            corrections.deleteMadeBy(pipeline.pipelineId(), runId);
        }
        return done;
    }

    private boolean startOver(PipelineFailureScope scope, List<String> messageIds, boolean reopen, Runnable fence) {
        boolean done = true;
        for (List<String> part : messageIds.stream()
                .gather(Gatherers.windowFixed(FailureIndexWriter.BATCH))
                .toList()) {
            fence.run();
            done &= !index.writer()
                    .changeEach(scope, part, (_, record) -> record.startOver(reopen))
                    .containsValue(false);
        }
        return done;
    }
}
