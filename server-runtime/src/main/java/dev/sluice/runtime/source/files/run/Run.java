package dev.sluice.runtime.source.files.run;

import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.format.io.FileNames;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.Digests;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.raw.RawKeys;
import dev.sluice.domain.raw.RawNameConvention;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.source.files.answer.HistoryRevision;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.bson.codecs.pojo.annotations.BsonId;
import org.jspecify.annotations.Nullable;

/**
 * A run as MongoDB holds it. The names of these components, and of the records in them, are a stored format.
 *
 * @param triggers the ids of the object versions that asked for it, which no sweep needs to look at again
 * @param options this run's own file options, as JSON
 * @param name what its sender calls the file or the bulk upload, while {@code file} is its key
 * @param duplicateOf the run that loaded the same content, while that holds this one
 * @param bulk whether {@code file} is a directory
 */
public record Run(
        @BsonId String id,
        Origin origin,
        List<String> triggers,
        String file,
        String name,
        boolean bulk,
        long bytes,
        @Nullable Owner owner,
        List<String> tokens,
        List<String> notes,
        String options,
        RunReading reading,
        Instant createdAt,
        Status status,
        @Nullable Hold hold,
        @Nullable String reason,
        @Nullable String duplicateOf,
        RunLoads loads,
        Execution execution,
        Checkpoint progress,
        Repeat repeat) {

    /** Earlier releases stored no name. */
    public Run {
        name = Objects.requireNonNullElseGet(name, () -> RawNameConvention.likelyName(file));
        repeat = Objects.requireNonNullElse(repeat, Repeat.NONE);
    }

    /** What its sender calls one of its objects. */
    public String nameOf(ObjectVersion object) {
        return bulk ? RawKeys.fileName(object.key()) : name;
    }

    /**
     * The object that asked for the run by its name, or that a person sent to the pipeline {@code sentTo}.
     *
     * @param sender the id of the user who uploaded it, if one did
     * @param source the id of the source that fetched it for the pipeline {@code sentTo}, if one did
     */
    public record Origin(
            ObjectVersion object,
            @Nullable String sentTo,
            @Nullable String sender,
            @Nullable String source) {
        private static final int RUN_ID_LENGTH = 20;

        public Origin(ObjectVersion object, @Nullable String sentTo, @Nullable String sender) {
            this(object, sentTo, sender, null);
        }

        /** However often the same thing is asked for, it names the same run. */
        String runId() {
            return Digests.sha256(object.id(), Objects.toString(sentTo, "")).substring(0, RUN_ID_LENGTH);
        }
    }

    public record Owner(String pipelineId, String projectId, String pipeline) {
        static Owner of(LivePipeline pipeline) {
            return new Owner(
                    pipeline.id(), pipeline.ids().projectId(), pipeline.ref().toString());
        }
    }

    /**
     * One workflow's attempt at the run. Resuming it, or running it again, begins the next.
     *
     * @param limited whether too many failures hold it
     * @param liftedHold {@link Hold#PARTITIONS} once a person has resumed the run from that hold, and null until then
     * @param repeats whether it reads rows that an earlier execution has counted
     * @param fence goes up whenever an activity takes the run over, so that the one before can write no more
     * @param pipelineVersion pinned when work begins
     * @param tableRevision that of the project's reference tables, pinned with the version
     * @param troubleSince when Sluice itself began to fail at it, with no progress since
     * @param earlierParts what was read before the run was resumed, oldest first
     */
    public record Execution(
            int number,
            boolean limited,
            @Nullable Hold liftedHold,
            boolean repeats,
            long fence,
            boolean cancelling,
            @Nullable Integer pipelineVersion,
            @Nullable Long tableRevision,
            Instant queuedAt,
            @Nullable Instant startedAt,
            @Nullable Instant endedAt,
            @Nullable Instant troubleSince,
            List<Part> earlierParts) {

        /** Earlier releases stored no parts. */
        public Execution {
            earlierParts = Objects.requireNonNullElse(earlierParts, List.of());
        }

        static Execution first(Instant now) {
            return new Execution(1, true, null, false, 0, false, null, null, now, null, null, null, List.of());
        }

        Execution next(@Nullable Hold resumedFrom, boolean stillLimited, boolean nowRepeats, List<Part> kept) {
            return new Execution(
                    number + 1,
                    stillLimited,
                    resumedFrom == Hold.PARTITIONS ? resumedFrom : liftedHold,
                    nowRepeats,
                    fence + 1,
                    false,
                    null,
                    null,
                    Instant.now(),
                    null,
                    null,
                    null,
                    kept);
        }

        Execution numbered(int newNumber, long newFence) {
            return new Execution(
                    newNumber,
                    limited,
                    liftedHold,
                    repeats,
                    newFence,
                    false,
                    pipelineVersion,
                    tableRevision,
                    queuedAt,
                    startedAt,
                    endedAt,
                    null,
                    earlierParts);
        }

        Execution ended(Instant now) {
            return new Execution(
                    number,
                    limited,
                    liftedHold,
                    repeats,
                    fence,
                    cancelling,
                    pipelineVersion,
                    tableRevision,
                    queuedAt,
                    startedAt,
                    now,
                    null,
                    earlierParts);
        }
    }

    /** The rows that one version of the pipeline has read: from the end of the part before, up to a checkpoint. */
    public record Part(int pipelineVersion, Checkpoint upTo) {}

    /** What it has read so far, oldest first. There are several if it was resumed with another version. */
    public List<Part> parts() {
        List<Part> parts = new ArrayList<>(execution.earlierParts());
        Integer version = execution.pipelineVersion();
        if (version != null) {
            if (!parts.isEmpty() && parts.getLast().pipelineVersion() == version) {
                parts.removeLast();
            }
            parts.add(new Part(version, position()));
        }
        return parts;
    }

    /** How far it has read: its checkpoint, or that of a check which is under way. */
    public Checkpoint position() {
        return repeat.isChecking() ? repeat.checked() : progress;
    }

    /** The run's own file options, with the answers that win over detection. */
    public FileOptions optionsWithAnswers() {
        return reading.options(fileOptions());
    }

    public FileOptions fileOptions() {
        return Json.read(options, FileOptions.class);
    }

    /** How to read the current object. {@code pinned} is the revision that {@link #reading} names. */
    public ReadPlan readPlan(Pipeline pipeline, HistoryRevision pinned) {
        return pipeline.readPlan().with(reading.history(pinned)).with(optionsWithAnswers());
    }

    /** Whether a run of this object or directory may read more than one file. */
    public static boolean hasSeveralFiles(String file) {
        return file.endsWith("/") || FileNames.ARCHIVES.contains(FileNames.extension(file));
    }

    @Nullable
    public String token() {
        return tokens.isEmpty() ? null : tokens.getFirst();
    }

    /** Only a rejected run has no pipeline. */
    public String pipelineId() {
        return Objects.requireNonNull(owner, id).pipelineId();
    }

    /** The latest undo, unless the run has been repeated since. A deletion of its pipeline gives it up. */
    public UndoApi.@Nullable Undo undo() {
        RunLoads.Undo last = loads.undo();
        if (last == null || !last.isOf(execution)) {
            return null;
        }
        UndoApi.Undo view = last.view();
        return view.endedAt() == null && status != Status.UNDOING ? view.with(UndoApi.Status.PARTIAL, reason) : view;
    }

    public String workflowId() {
        return "file-" + id + "-" + execution.number();
    }

    /** Starts with the run's id, by which the failure index finds the run's failures, those of corrected rows included. */
    public String attemptId() {
        return id + "." + execution.number();
    }

    /** Whether targets may still hold records from before the run was last repeated. */
    public boolean hasEarlierLoad() {
        if (repeat.isChecking()) {
            return repeat.before() != null && repeat.before().status() != Status.UNDONE;
        }
        return !loads.superseded(id).isEmpty() || (loads.gap() != null && execution.repeats());
    }

    /** Whether targets may hold its records, or will once it goes on. */
    public boolean mayHaveDelivered() {
        return switch (status) {
            case REJECTED, UNDONE -> false;
            case CANCELLED -> progress.counts().delivered() > 0 || hasEarlierLoad();
            case QUEUED, RUNNING, HELD -> !repeat.isChecking() || hasEarlierLoad();
            case SUCCEEDED, PARTIAL, UNDOING -> true;
        };
    }

    /** Whether it was rejected without ever having read a row, and so holds no claim. */
    public boolean wasRejectedUnread() {
        return status == Status.REJECTED && !execution.repeats();
    }
}
