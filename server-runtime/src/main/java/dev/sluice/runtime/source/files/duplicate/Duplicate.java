package dev.sluice.runtime.source.files.duplicate;

import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunOutcome;

/** An object of a run, and the object with the same records that came first. The two may belong to one run. */
public record Duplicate(Run run, ObjectVersion object, Run earlierRun, ObjectVersion earlierObject) {

    /** Why the file was skipped, for its line of the receipt. */
    public String reason() {
        return "It has the same content as " + original() + ".";
    }

    /** {@code others} is how many more files of the run are duplicates. */
    public RunOutcome hold(int others) {
        String more = others == 0
                ? ""
                : " " + others + (others == 1 ? " more file is a duplicate." : " more files are duplicates.");
        String waysOn = run.bulk()
                ? " Resume this run to load every file, resume it with --duplicates skip to load only the new ones, or cancel it."
                : " Resume this run to load the records a second time, or cancel it.";
        String replace = isWithinRun()
                ? ""
                : " To load it in the place of the earlier run, upload it with --replaces " + earlierRun.id() + ".";
        return new RunOutcome(
                Status.HELD,
                Hold.DUPLICATE,
                nameIn(run, object) + " has the same content as " + original() + "." + more + waysOn + replace,
                null,
                isWithinRun() ? null : earlierRun.id());
    }

    private boolean isWithinRun() {
        return earlierRun.id().equals(run.id());
    }

    private String original() {
        if (isWithinRun()) {
            return nameIn(run, earlierObject) + " in this upload";
        }
        // An uploader may see only their own runs, and this text is stored.
        String sender = run.origin().sender();
        String name = sender == null || sender.equals(earlierRun.origin().sender())
                ? nameIn(earlierRun, earlierObject)
                : "a file from someone else";
        return name + ", which the run " + earlierRun.id()
                + switch (earlierRun.status()) {
                    case QUEUED, RUNNING -> " is loading";
                    case HELD -> " began to load before it was held";
                    case CANCELLED -> " began to load before it was cancelled";
                    case UNDOING -> " loaded, and is still taking back";
                    case SUCCEEDED, PARTIAL, REJECTED, UNDONE -> " has loaded";
                };
    }

    private static String nameIn(Run run, ObjectVersion object) {
        return run.bulk() ? object.key().substring(run.file().length()) : run.name();
    }
}
