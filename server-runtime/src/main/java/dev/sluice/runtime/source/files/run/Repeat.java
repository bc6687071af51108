package dev.sluice.runtime.source.files.run;

import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Phase;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run knows of being run again, of replacing another run and of being replaced. A stored format.
 *
 * @param phase null unless a repeat or a replacement is under way, or was cancelled part-way
 * @param resend whether targets that cannot take a delivery back get the records that they have had
 * @param checked how far {@link Phase#CHECK} has read. The run's own checkpoint stays as it is until the check has passed
 * @param failuresAccepted whether a person has resumed the check from a hold on failures
 * @param before the run as it was when it was asked to repeat
 * @param takesBack whether the earlier loads can be taken back. It is settled when the check has passed
 * @param inherits the runs whose rows this one no longer reads, until it has archived their failures and taken over their
 *     corrections. The run itself is among them if it now finds other rows
 * @param notes for the receipt, about the latest repeat, and about the rows that any has kept
 */
public record Repeat(
        @Nullable Phase phase,
        @Nullable String replaces,
        @Nullable String replacedBy,
        boolean resend,
        Checkpoint checked,
        boolean failuresAccepted,
        @Nullable Before before,
        boolean takesBack,
        List<String> inherits,
        Series series,
        List<String> notes) {
    public static final Repeat NONE = replacing(null);

    private static final String KEPT_ROWS = "Rows of the earlier load that stay in ";

    /** What a repeat that is cancelled during its check puts back. */
    public record Before(
            Status status,
            @Nullable String reason,
            String options,
            RunReading reading,
            Run.Execution execution,
            Checkpoint progress) {}

    /**
     * The rows that the run's message ids stand for. File options that find other rows begin a new series, with new ids.
     *
     * @param earlier the keys of the series that this one has taken the place of, those of replaced runs too
     * @param arrival for a replacement that has passed its check, its place in the order of arrival, in microseconds
     */
    public record Series(
            int number, List<String> earlier, @Nullable Long arrival) {
        public String key(String runId) {
            return runId + "/" + number;
        }

        List<String> keys(String runId) {
            return Stream.concat(earlier.stream(), Stream.of(key(runId))).toList();
        }

        /** When the rows of the run's object at this position count as having arrived. */
        public Instant arrivalOf(ObjectVersion object, int position) {
            return arrival == null ? object.time() : Instant.EPOCH.plus(arrival + position, ChronoUnit.MICROS);
        }
    }

    /** For a new run. {@code runId} is null if it replaces none. */
    static Repeat replacing(@Nullable String runId) {
        return new Repeat(
                runId == null ? null : Phase.CHECK,
                runId,
                null,
                false,
                Checkpoint.START,
                false,
                null,
                false,
                List.of(),
                new Series(0, List.of(), null),
                List.of());
    }

    public static String keptRowNote(String place, long rows) {
        return String.format(
                Locale.ROOT,
                "%s%s, because they have changed since or other rows refer to them: %,d.",
                KEPT_ROWS,
                place,
                rows);
    }

    /** Such rows belong to no load afterwards, so later repeats, replacements and undos go on telling of them. */
    public List<String> keptRowNotes() {
        return notes.stream().filter(note -> note.startsWith(KEPT_ROWS)).toList();
    }

    public boolean isChecking() {
        return phase == Phase.CHECK;
    }

    /** The run that this one is to replace, until it has taken that run's place. */
    public Optional<String> toReplace() {
        return Optional.ofNullable(series.arrival() == null ? replaces : null);
    }

    Repeat begun(Run run, boolean resendNow) {
        var was = new Before(run.status(), run.reason(), run.options(), run.reading(), run.execution(), run.progress());
        return new Repeat(
                Phase.CHECK,
                replaces,
                replacedBy,
                resendNow,
                Checkpoint.START,
                false,
                toReplace().isPresent() ? null : was,
                takesBack,
                inherits,
                series,
                notes.stream()
                        .filter(note -> !note.equals(RunApi.REPEAT_CANCELLED))
                        .toList());
    }
}
