package dev.sluice.runtime.source.files.run;

import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Phase;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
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
 * @param notes for the receipt, about the latest repeat
 * @param stayed the earlier rows that repeats could not take back
 * @param otherIds whether rows that stay in a target without keys have other ids than the run's rows have now, so that
 *     the target cannot tell them for repeats
 * @param corrections what a person has chosen for the corrected records that cannot be paired with a row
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
        List<String> notes,
        List<Stayed> stayed,
        boolean otherIds,
        RunApi.@Nullable CorrectionChoice corrections) {
    public static final Repeat NONE = replacing(null);

    public Repeat {
        stayed = Objects.requireNonNullElse(stayed, List.of());
    }

    /** Rows of an earlier load that are still there. {@code place} is for people. */
    public record Stayed(Cause cause, String place, long rows) {
        public enum Cause {
            /** They were kept in a target without keys. They are still the run's, so the next repeat or undo looks at them anew. */
            KEPT,
            /** Of those, the ones that the new load may have doubled, or could not correct. */
            UNPAIRED,
            /** They were kept in a target with keys, where no load doubles them. They belong to no load any more. */
            KEPT_KEYED,
            /** The connector, which is the place, does not lead to them. */
            OUT_OF_REACH
        }

        /** Whether no load has them any more, so that later repeats, replacements and undos go on telling of them. */
        public boolean isLeftBehind() {
            return cause == Cause.KEPT_KEYED || cause == Cause.OUT_OF_REACH;
        }

        public String describe() {
            return String.format(
                    Locale.ROOT,
                    switch (cause) {
                        case KEPT, KEPT_KEYED ->
                            "Rows of the earlier load that stay in %s, because they have changed since or other rows refer to them: %,d.";
                        case UNPAIRED ->
                            "Rows of the earlier load that had to stay in %s, and that may be there twice now or have other values than the file: %,d. The preview of an undo shows them as kept. Delete them in the target, and run this again.";
                        case OUT_OF_REACH ->
                            "Rows of the earlier load that were not taken back, because the connector %s is gone, points elsewhere now, or leads to no notes of them: %,d. Remove them where they were loaded.";
                    },
                    place,
                    rows);
        }
    }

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
                List.of(),
                List.of(),
                false,
                null);
    }

    public List<Stayed> leftBehind() {
        return stayed.stream().filter(Stayed::isLeftBehind).toList();
    }

    /** The notes, and those on rows that stayed. Unpaired rows are the run's reason instead. */
    List<String> allNotes() {
        return Stream.concat(
                        stayed.stream()
                                .filter(rows -> rows.cause() != Stayed.Cause.UNPAIRED)
                                .map(Stayed::describe),
                        notes.stream())
                .toList();
    }

    /** Why the targets may not be as the file has it. */
    Optional<String> doubt() {
        return stayed.stream()
                .filter(rows -> rows.cause() == Stayed.Cause.UNPAIRED)
                .map(Stayed::describe)
                .reduce((one, next) -> one + " " + next);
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
                        .toList(),
                stayed,
                otherIds,
                null);
    }
}
