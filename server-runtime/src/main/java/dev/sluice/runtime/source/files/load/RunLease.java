package dev.sluice.runtime.source.files.load;

import dev.sluice.domain.format.spi.ReadHistory;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.run.Checkpoint;
import dev.sluice.runtime.source.files.run.FileResult;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunOutcome;
import dev.sluice.runtime.source.files.run.RunStore;
import dev.sluice.runtime.work.RecordCounts;
import dev.sluice.runtime.work.StaleWorkerException;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * One activity's right to work on a run. Every write throws {@link StaleWorkerException} once another activity has taken
 * the run over. Only {@link #checkNotStale} may be called from other threads.
 */
final class RunLease {

    private final RunStore store;
    private final Pipelines pipelines;
    private final HoldRules rules;
    private volatile Run run;
    private int possiblyLogged;

    RunLease(RunStore store, Pipelines pipelines, HoldRules rules, Run run) {
        this.store = store;
        this.pipelines = pipelines;
        this.rules = rules;
        this.run = run;
        this.possiblyLogged = isFirstTry() ? 0 : BatchSender.MAX_JOINED * BatchSender.IN_FLIGHT_FOR_DATABASES;
    }

    /** Whether no activity has had the run before. */
    boolean isFirstTry() {
        return run.execution().fence() <= 1;
    }

    Run run() {
        return run;
    }

    Checkpoint progress() {
        return run.position();
    }

    /** Whether the run only reads, to see whether it can take the place of an earlier load. Nothing may be stored then. */
    boolean isChecking() {
        return run.repeat().isChecking();
    }

    /** Makes a change that gives nothing if the run is stale. */
    void change(Function<Run, Optional<Run>> step) {
        run = step.apply(run).orElseThrow(StaleWorkerException::new);
    }

    /**
     * Whether the next batch may have failure logs already. A try that broke off can have left them only for the
     * batches that were in flight, which are the first after the checkpoint.
     */
    boolean nextBatchMayBeLogged() {
        boolean logged = possiblyLogged > 0;
        possiblyLogged = Math.max(0, possiblyLogged - 1);
        return logged || run.execution().repeats() || isChecking();
    }

    /** Why no more rows should be sent, as of the last write or {@link #refresh}. */
    Optional<RunOutcome> reasonToStop() {
        return interruption(pipelines.byId(run.pipelineId()))
                .or(() -> run.execution().limited()
                        ? rules.tooManyFailures(progress().counts())
                        : Optional.empty());
    }

    /** Why slow batches should be given up. A deletion waits for them if it can, as the receipt then stays as it is. */
    Optional<RunOutcome> reasonToAbandon(boolean targetDown) {
        Optional<LivePipeline> pipeline = pipelines.byId(run.pipelineId());
        return pipeline.filter(LivePipeline::closed).isPresent() && !targetDown
                ? Optional.empty()
                : interruption(pipeline);
    }

    /** What a person has done to stop the run. A run can begin just as its pipeline's deletion commits, and then finds none. */
    private Optional<RunOutcome> interruption(Optional<LivePipeline> pipeline) {
        if (run.execution().cancelling()) {
            return Optional.of(RunOutcome.CANCELLED);
        }
        return pipeline.isEmpty() || pipeline.get().closed()
                ? Optional.of(RunOutcome.AWAITS_DELETION)
                : RunOutcome.heldBy(pipeline.get());
    }

    void stopIfDue() throws EarlyStop {
        Optional<RunOutcome> reasonToStop = reasonToStop();
        if (reasonToStop.isPresent()) {
            throw new EarlyStop(reasonToStop.get());
        }
    }

    /** Whether these counts, added to the checkpoint's, would pass a failure limit. */
    boolean wouldBeHeldBy(RecordCounts inFlight) {
        return run.execution().limited()
                && rules.tooManyFailures(progress().counts().plus(inFlight)).isPresent();
    }

    void checkNotStale() {
        var _ = store.reread(run).orElseThrow(StaleWorkerException::new);
    }

    void refresh() {
        run = store.reread(run).orElseThrow(StaleWorkerException::new);
    }

    /** The id of the run that has the object: this one, unless another came first. */
    String claim(ObjectVersion object) {
        // A lone file was claimed when its run was admitted, and only an activity gives that back.
        return isFirstTry() && !run.bulk() ? run.id() : store.claim(run, object);
    }

    void advance(Checkpoint progress) {
        run = store.checkpoint(run, progress).orElseThrow(StaleWorkerException::new);
    }

    void advance(Checkpoint progress, ReadHistory.LastFile lastFile) {
        run = store.checkpoint(run, progress, lastFile).orElseThrow(StaleWorkerException::new);
    }

    void finishFile(FileResult file, boolean loadedElsewhere) {
        run = store.finishFile(run, file, progress().afterFile(file, loadedElsewhere))
                .orElseThrow(StaleWorkerException::new);
    }

    /** Records that Sluice itself failed at the run, and says whether that has now gone on for too long. */
    boolean hasFailedTooLong() {
        run = store.recordInternalFailure(run).orElseThrow(StaleWorkerException::new);
        return Objects.requireNonNull(run.execution().troubleSince())
                .plus(rules.outageTimeout())
                .isBefore(Instant.now());
    }

    /** A run that would be held, but that a person has cancelled meanwhile, is cancelled. */
    void end(RunOutcome outcome) {
        if (!outcome.status().hasEnded()) {
            refresh();
        }
        boolean cancelled = run.execution().cancelling() && !outcome.status().hasEnded();
        run = store.end(run, cancelled ? RunOutcome.CANCELLED : outcome).orElseThrow(StaleWorkerException::new);
    }
}
