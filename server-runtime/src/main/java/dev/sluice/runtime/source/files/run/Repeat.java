package dev.sluice.runtime.source.files.run;

import dev.sluice.domain.api.RunApi;
import org.jspecify.annotations.Nullable;

/**
 * What a run knows of being run again, of replacing another run and of being replaced. A stored format.
 *
 * @param phase null unless a repeat or a replacement is under way, or was cancelled part-way
 * @param resend whether targets that cannot take a delivery back get the records that they have had
 */
public record Repeat(
        RunApi.@Nullable Phase phase,
        @Nullable String replaces,
        @Nullable String replacedBy,
        boolean resend) {
    public static final Repeat NONE = new Repeat(null, null, null, false);

    /** For a new run. {@code runId} is null if it replaces none. */
    static Repeat replacing(@Nullable String runId) {
        return runId == null ? NONE : new Repeat(RunApi.Phase.CHECK, runId, null, false);
    }
}
