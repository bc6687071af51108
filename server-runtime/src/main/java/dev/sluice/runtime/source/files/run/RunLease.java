package dev.sluice.runtime.source.files.run;

import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.work.RecordCounts;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;

/** One activity's hold on a run. A write throws {@link Lost} once another has taken the run over. For one thread. */
final class RunLease {
    private final RunStore store;
    private final Pipelines pipelines;
    private final HoldRules rules;
    private Run run;
    private int batchesInDoubt;

    /** The run has gone on without this activity, which must stop and leave it alone. */
    static final class Lost extends RuntimeException {
        Lost() {
            super("Another activity has taken the run over.", null, false, false);
        }
    }

    RunLease(RunStore store, Pipelines pipelines, HoldRules rules, Run run) {
        this.store = store;
        this.pipelines = pipelines;
        this.rules = rules;
        this.run = run;
        this.batchesInDoubt = isFirstTry() ? 0 : InFlightBatches.MOST_JOINED * CheckpointWriter.MOST_OPEN;
    }

    /** Whether no activity has had the run before. */
    boolean isFirstTry() {
        return run.execution().fence() <= 1;
    }

    Run run() {
        return run;
    }

    Checkpoint progress() {
        return run.progress();
    }

    /**
     * Whether the next batch may have failure logs already. A try that broke off can have left them only for the
     * few batches that were open in its books, which are the first after the checkpoint.
     */
    boolean nextBatchMayBeLogged() {
        boolean inDoubt = batchesInDoubt > 0;
        batchesInDoubt = Math.max(0, batchesInDoubt - 1);
        return inDoubt || run.execution().repeats();
    }

    /** Why no more rows should be sent, as of the last write or {@link #refresh}. */
    Optional<RunOutcome> obstacle() {
        return interruption()
                .or(() -> run.execution().limited()
                        ? rules.tooManyFailures(progress().counts())
                        : Optional.empty());
    }

    /** What a person has done to stop the run. */
    Optional<RunOutcome> interruption() {
        return run.execution().cancelling()
                ? Optional.of(RunOutcome.CANCELLED)
                : pipelines.byId(run.pipelineId()).flatMap(RunOutcome::heldBy);
    }

    void requireClearWay() throws RunOutcome.EarlyStop {
        Optional<RunOutcome> obstacle = obstacle();
        if (obstacle.isPresent()) {
            throw new RunOutcome.EarlyStop(obstacle.get());
        }
    }

    /** Whether the rows in flight, at their worst, hold the run. No more should then be sent before they are counted. */
    boolean couldBeHeldBy(RecordCounts inFlight) {
        return run.execution().limited()
                && rules.tooManyFailures(progress().counts().plus(inFlight)).isPresent();
    }

    void refresh() {
        run = store.reread(run).orElseThrow(Lost::new);
    }

    /** The id of the run that has the object: this one, unless another came first. */
    String claim(ObjectVersion object) {
        // A lone file was claimed when its run was admitted, and only an activity gives that back.
        return isFirstTry() && !run.bulk() ? run.id() : store.claim(run, object);
    }

    void advance(Checkpoint progress) {
        run = store.checkpoint(run, progress).orElseThrow(Lost::new);
    }

    void finishFile(FileResult line, boolean loadedElsewhere) {
        run = store.finishFile(run, line, progress().afterFile(line, loadedElsewhere))
                .orElseThrow(Lost::new);
    }

    /** Notes that Sluice itself failed at the run, and says whether that has now gone on for too long. */
    boolean troubleOutlastsPatience() {
        run = store.recordInternalFailure(run).orElseThrow(Lost::new);
        return Objects.requireNonNull(run.execution().troubleSince())
                .plus(rules.outageTimeout())
                .isBefore(Instant.now());
    }

    /** A run that would be held, but that a person has cancelled meanwhile, is cancelled. */
    void end(RunOutcome ending) {
        if (!ending.status().hasEnded()) {
            refresh();
        }
        boolean cancelled = run.execution().cancelling() && !ending.status().hasEnded();
        run = store.end(run, cancelled ? RunOutcome.CANCELLED : ending).orElseThrow(Lost::new);
    }
}
