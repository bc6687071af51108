package dev.sluice.runtime.failure;

import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.runtime.failure.correction.CorrectionStore;
import dev.sluice.runtime.failure.index.FailedRecord;
import dev.sluice.runtime.failure.index.FailureIndex;
import dev.sluice.runtime.failure.index.FailureIndexWriter;
import dev.sluice.runtime.failure.index.IndexedFailure;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.failure.query.FailureFinder;
import dev.sluice.runtime.work.EffectCounts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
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
                    .filter(failure -> failure.isOwnTo(runId))
                    .map(IndexedFailure::messageId)
                    .toList();
            if (!own.isEmpty()) {
                found.set(true);
                index.writer().changeEach(scope, own, (_, record) -> record.archiveWithRun(note));
            }
        });
        return !found.get();
    }

    /** How many failures of the run's own rows are open or being replayed. */
    public long countOpen(PipelineIds pipeline, String runId) {
        var count = new AtomicLong();
        scan(
                pipeline,
                runId,
                part -> count.addAndGet(
                        part.stream().filter(failure -> failure.isOwnTo(runId)).count()),
                FailureStatus.OPEN,
                FailureStatus.REPLAYING);
        return count.get();
    }

    /**
     * For when an undo has taken the run's rows out of the targets: its records can be sent there again, and those that
     * it corrected are open again.
     *
     * @param takenBack whether a target, by its id, can take deliveries back
     */
    public boolean forgetDeliveries(PipelineIds pipeline, String runId, Predicate<String> takenBack) {
        var done = new AtomicBoolean(true);
        scan(pipeline, runId, part -> {
            if (!forgetDeliveries(PipelineFailureScope.of(pipeline), part, runId, takenBack)) {
                done.set(false);
            }
        });
        corrections.deleteMadeBy(pipeline.pipelineId(), runId);
        return done.get();
    }

    private boolean forgetDeliveries(
            PipelineFailureScope scope, List<IndexedFailure> failures, String runId, Predicate<String> takenBack) {
        return index.writer()
                .change(scope, failures.stream().map(IndexedFailure::messageId).toList(), (open, session) -> {
                    boolean done = true;
                    Map<String, EffectCounts> byReader = new HashMap<>();
                    for (IndexedFailure failure : failures) {
                        FailedRecord record = open.apply(failure.messageId());
                        if (record.state().claimedBy() != null) {
                            done = false;
                        } else if (failure.isOwnTo(runId)) {
                            record.takeBack(takenBack);
                        } else {
                            EffectCounts change = record.takeBackCorrection(runId, takenBack);
                            failure.readBy().ifPresent(reader -> byReader.merge(reader, change, EffectCounts::plus));
                        }
                    }
                    byReader.forEach((reader, change) -> index.runs().addEffects(session, reader, change));
                    return done;
                });
    }

    private void scan(
            PipelineIds pipeline, String runId, Consumer<List<IndexedFailure>> parts, FailureStatus... statuses) {
        PipelineFailureScope scope = PipelineFailureScope.of(pipeline);
        Selection selection = Selection.of(scope.folder()).withRunId(runId).withStatuses(statuses);
        finder.scanAll(finder.query(scope, selection), Long.MAX_VALUE, parts);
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
