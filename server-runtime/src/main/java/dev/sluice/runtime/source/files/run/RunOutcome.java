package dev.sluice.runtime.source.files.run;

import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.format.spi.Question;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.work.RecordCounts;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How an execution ends.
 *
 * @param question what a person must answer before the run goes on
 * @param duplicateOf the other run whose content holds this one
 */
public record RunOutcome(
        Status status,
        @Nullable Hold hold,
        @Nullable String reason,
        @Nullable Question question,
        @Nullable String duplicateOf) {
    public static final RunOutcome CANCELLED = new RunOutcome(
            Status.CANCELLED,
            null,
            "The run was cancelled. What it had delivered stays; run it again to load the rest.");

    static final RunOutcome UNDO_CANCELLED = new RunOutcome(
            Status.CANCELLED,
            null,
            "The run's undo was cancelled, so some of its rows may stay. Undo it again to take those back.");

    /** The run waits in the queue for a deletion, which either cancels it or lets it go on from its checkpoint. */
    public static final RunOutcome AWAITS_DELETION = new RunOutcome(Status.QUEUED, null, null);

    public RunOutcome(Status status, @Nullable Hold hold, @Nullable String reason) {
        this(status, hold, reason, null, null);
    }

    /** {@code file} is the one that asks, in a run of {@code runFile}. */
    public static RunOutcome asking(Question question, FileResult file, String runFile) {
        return new RunOutcome(
                Status.HELD,
                question.columns() == null ? Hold.AMBIGUITY : Hold.COLUMNS,
                file.prefixWithName(runFile, question.reason()),
                question,
                null);
    }

    public static RunOutcome held(Hold hold, String reason) {
        return new RunOutcome(Status.HELD, hold, reason);
    }

    public static RunOutcome heldByOutage(Problem outage) {
        return held(
                Hold.OUTAGE,
                "A target is unavailable: " + outage.message().replaceFirst("\\.$", "")
                        + ". Nothing is lost. Resume the run when the target is back.");
    }

    /** Why the pipeline, as it is now, takes no files. */
    public static Optional<RunOutcome> heldBy(LivePipeline current) {
        if (!current.pipeline().active()) {
            return Optional.of(held(
                    Hold.PIPELINE, current.ref() + " is inactive. The run goes on when the pipeline is activated."));
        }
        return current.pipeline().paused()
                ? Optional.of(held(Hold.PIPELINE, current.ref() + " is paused. The run goes on when the pause ends."))
                : Optional.empty();
    }

    /** The reason to store. Cancelling a repeat or a replacement leaves the targets in another state than cancelling a load. */
    @Nullable
    String reasonFor(Run run) {
        if (!equals(CANCELLED) || run.repeat().phase() == null) {
            return reason;
        }
        return run.repeat().isChecking()
                ? "The run was cancelled before it had changed anything."
                : "The run was cancelled part-way, so the targets may lack records and still hold earlier ones. Run it again to finish, or undo it.";
    }

    /** For a repeat or a replacement that has come to its end. */
    public static RunOutcome ofRepeated(Run run) {
        RunOutcome read = ofFinished(run);
        return run.repeat()
                .doubt()
                .filter(_ -> read.status() != Status.REJECTED)
                .map(doubt -> new RunOutcome(
                        Status.PARTIAL, null, read.reason() == null ? doubt : read.reason() + " " + doubt))
                .orElse(read);
    }

    /** For a run that has come to the end of its files. */
    public static RunOutcome ofFinished(Run run) {
        RecordCounts counts = run.position().counts();
        Checkpoint.FileCounts files = run.position().files();
        FileResult broken = files.firstBroken();
        if (broken != null) {
            String others = files.broken() == 1 ? "" : " In all, " + files.broken() + " files could not be read.";
            return new RunOutcome(
                    counts.read() == 0 ? Status.REJECTED : Status.PARTIAL,
                    null,
                    broken.prefixWithName(run.file(), broken.reason() + others));
        }
        if (files.loaded() == 0) {
            return new RunOutcome(
                    Status.REJECTED,
                    null,
                    "It holds no data files: everything in it was skipped. The receipt's files say why.");
        }
        return new RunOutcome(counts.failed() > 0 ? Status.PARTIAL : Status.SUCCEEDED, null, null);
    }
}
