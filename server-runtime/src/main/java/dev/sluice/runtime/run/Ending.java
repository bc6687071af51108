package dev.sluice.runtime.run;

import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.runtime.pipeline.LivePipeline;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How an execution ends. */
record Ending(Status status, @Nullable Hold hold, @Nullable String reason) {
    static final Ending CANCELLED = new Ending(
            Status.CANCELLED,
            null,
            "The run was cancelled. What it had delivered stays; run it again to load the rest.");

    /** Unwinds an execution that must stop before the end of its files. */
    static final class Early extends Exception {
        private final transient Ending ending;

        Early(Ending ending) {
            super(ending.reason(), null, false, false);
            this.ending = ending;
        }

        Ending ending() {
            return ending;
        }
    }

    static Ending held(Hold hold, String reason) {
        return new Ending(Status.HELD, hold, reason);
    }

    /** Why the pipeline, as it is now, takes no files. */
    static Optional<Ending> heldBy(LivePipeline current) {
        if (!current.pipeline().active()) {
            return Optional.of(held(
                    Hold.PIPELINE, current.ref() + " is inactive. The run goes on when the pipeline is activated."));
        }
        return current.pipeline().paused()
                ? Optional.of(held(Hold.PIPELINE, current.ref() + " is paused. The run goes on when the pause ends."))
                : Optional.empty();
    }

    /** For a run that has come to the end of its files. */
    static Ending ofFinished(Run run) {
        Counts counts = run.progress().counts();
        Progress.Tally files = run.progress().files();
        FileLine broken = files.firstBroken();
        if (broken != null) {
            String others = files.broken() == 1 ? "" : " In all, " + files.broken() + " files could not be read.";
            return new Ending(
                    counts.read() == 0 ? Status.REJECTED : Status.PARTIAL,
                    null,
                    broken.about(run.file(), broken.reason() + others));
        }
        if (files.loaded() == 0) {
            return new Ending(
                    Status.REJECTED,
                    null,
                    "It holds no data files: everything in it was skipped. The receipt's files say why.");
        }
        return new Ending(counts.failed() > 0 ? Status.PARTIAL : Status.SUCCEEDED, null, null);
    }
}
