package dev.sluice.domain.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.json.LowerCaseCode;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Taking a run's records back out of its targets. */
public final class UndoApi {
    public static final Endpoint<RunApi.OfRun, Undo> PREVIEW =
            Endpoint.get("/runs/{id}/undo/preview", "Show what undoing a run would do", RunApi.OfRun.class, Undo.class);
    public static final Endpoint<RunApi.OfRun, Undo> START = Endpoint.post(
            "/runs/{id}/undo", "Undo a run, or go on with an undo that has paused", RunApi.OfRun.class, Undo.class);
    public static final Endpoint<RunApi.OfRun, Undo> GET =
            Endpoint.get("/runs/{id}/undo", "Show a run's latest undo", RunApi.OfRun.class, Undo.class);
    public static final Endpoint<KeptFrom, KeptRows> KEPT = Endpoint.get(
            "/runs/{id}/undo/kept", "List the rows that an undo left in a target", KeptFrom.class, KeptRows.class);

    private UndoApi() {}

    public enum Status implements LowerCaseCode {
        /** Nothing has been changed. The counts say what would happen now. */
        PREVIEW,
        RUNNING,
        /** A target cannot be reached or refuses. Starting the undo again goes on from here. */
        PAUSED,
        /** Nothing of the run is left. */
        SUCCEEDED,
        /** It has ended, and some rows were kept or some deliveries could not be taken back. */
        PARTIAL
    }

    /**
     * An undo, or its preview. The counts are the sums of those of {@code targets}.
     *
     * @param notUndone deliveries that cannot be taken back
     * @param remaining about how many rows it has yet to look at
     * @param archived the run's open failures, which it archives
     * @param reason why it has paused, or was given up
     */
    public record Undo(
            String runId,
            Status status,
            long removed,
            long restored,
            long kept,
            long notUndone,
            long remaining,
            long archived,
            @Nullable String reason,
            List<TargetUndo> targets,
            @Nullable Instant startedAt,
            @Nullable Instant endedAt) {

        public Undo with(Status changed, @Nullable String why) {
            return new Undo(
                    runId, changed, removed, restored, kept, notUndone, remaining, archived, why, targets, startedAt,
                    endedAt);
        }
    }

    /**
     * One target's part of an undo.
     *
     * @param place where the rows are, for people, such as a table's name
     * @param gone rows that were no longer there
     * @param note why deliveries are not undone, and what can be done instead
     * @param rows a few of each action; empty for a caller who may not see the target
     */
    public record TargetUndo(
            String target,
            String place,
            long removed,
            long restored,
            long kept,
            long gone,
            long notUndone,
            @Nullable String note,
            List<Row> rows) {}

    /** What an undo does with one row. */
    public enum Action implements LowerCaseCode {
        REMOVED,
        RESTORED,
        /** Kept, because a later run, an event or a person has changed it. */
        CHANGED_SINCE,
        /** Kept, because another table refers to it. */
        REFERRED_TO,
        /** Kept, because the target refuses the change, as for a constraint or a trigger. */
        REFUSED
    }

    /**
     * One row that an undo touches or keeps.
     *
     * @param now the row before the undo, or the run's own values where the row cannot be found
     * @param earlier the values that a restored row gets back
     * @param detail such as the table that refers to it. It quotes no value
     */
    public record Row(
            Action action,
            JsonNode now,
            @Nullable JsonNode earlier,
            @Nullable String detail) {}

    /** {@code from} is how many rows to skip. */
    public record KeptFrom(
            String id, String target, @Nullable Integer from) {}

    /** Up to 1,000 rows; none after the last. */
    public record KeptRows(List<Row> rows) {}
}
