package dev.sluice.runtime.run;

import dev.sluice.runtime.pipeline.Pipelines;
import dev.sluice.runtime.raw.ObjectVersion;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;

/** One activity's hold on a run. A write throws {@link Lost} once another has taken the run over. For one thread. */
final class Lease {
    private final RunStore store;
    private final Pipelines pipelines;
    private final Rules rules;
    private Run run;
    private int batchesInDoubt;

    /** The run has gone on without this activity, which must stop and leave it alone. */
    static final class Lost extends RuntimeException {
        Lost() {
            super("Another activity has taken the run over.", null, false, false);
        }
    }

    Lease(RunStore store, Pipelines pipelines, Rules rules, Run run) {
        this.store = store;
        this.pipelines = pipelines;
        this.rules = rules;
        this.run = run;
        this.batchesInDoubt = isFirstTry() ? 0 : Flight.MOST_JOINED * Books.MOST_OPEN;
    }

    /** Whether no activity has had the run before. */
    boolean isFirstTry() {
        return run.execution().fence() <= 1;
    }

    Run run() {
        return run;
    }

    Progress progress() {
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
    Optional<Ending> obstacle() {
        return interruption()
                .or(() -> run.execution().limited()
                        ? rules.tooManyFailures(progress().counts())
                        : Optional.empty());
    }

    /** What a person has done to stop the run. */
    Optional<Ending> interruption() {
        return run.execution().cancelling()
                ? Optional.of(Ending.CANCELLED)
                : pipelines.byId(run.pipelineId()).flatMap(Ending::heldBy);
    }

    void requireClearWay() throws Ending.Early {
        Optional<Ending> obstacle = obstacle();
        if (obstacle.isPresent()) {
            throw new Ending.Early(obstacle.get());
        }
    }

    /** Whether the rows in flight, at their worst, hold the run. No more should then be sent before they are counted. */
    boolean couldBeHeldBy(Counts inFlight) {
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

    void advance(Progress progress) {
        run = store.checkpoint(run, progress).orElseThrow(Lost::new);
    }

    void finishFile(FileLine line, boolean loadedElsewhere) {
        run = store.finishFile(run, line, progress().afterFile(line, loadedElsewhere))
                .orElseThrow(Lost::new);
    }

    /** Notes that Sluice itself failed at the run, and says whether that has now gone on for too long. */
    boolean troubleOutlastsPatience() {
        run = store.noteTrouble(run).orElseThrow(Lost::new);
        return Objects.requireNonNull(run.execution().troubleSince())
                .plus(rules.patience())
                .isBefore(Instant.now());
    }

    /** A run that would be held, but that a person has cancelled meanwhile, is cancelled. */
    void end(Ending ending) {
        if (!ending.status().hasEnded()) {
            refresh();
        }
        boolean cancelled = run.execution().cancelling() && !ending.status().hasEnded();
        run = store.end(run, cancelled ? Ending.CANCELLED : ending).orElseThrow(Lost::new);
    }
}
