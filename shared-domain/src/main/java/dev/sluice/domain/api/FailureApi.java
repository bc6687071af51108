package dev.sluice.domain.api;

import dev.sluice.domain.api.Endpoint.Bytes;
import dev.sluice.domain.api.Endpoint.None;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.LowerCaseCode;
import dev.sluice.domain.model.name.PipelineRef;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finding, understanding and tidying failures.
 *
 * <p>A failure is one record failing on one path. It keeps its id when a later attempt fails too, and then shows the
 * newest log. A call that may have to look at many failures works for about half a second and returns what it has with
 * a {@link Progress}: pass its {@code next} as {@code after} to go on, or stop asking to cancel.
 */
public final class FailureApi {
    public static final Endpoint<None, Tree> TREE = Endpoint.get(
            "/failures/tree", "Count failures by organisation, project and pipeline", None.class, Tree.class);
    public static final Endpoint<Selection, Causes> CAUSES = Endpoint.post(
            "/failures/causes", "Group a selection by cause, largest first", Selection.class, Causes.class);
    public static final Endpoint<PageRequest, Page> PAGE = Endpoint.post(
            "/failures/page", "List or search failures, newest first, without bodies", PageRequest.class, Page.class);
    public static final Endpoint<PageRequest, Messages> MESSAGES = Endpoint.post(
            "/failures/messages",
            "List failed messages and their logs, newest first",
            PageRequest.class,
            Messages.class);
    public static final Endpoint<CountRequest, Counted> COUNT =
            Endpoint.post("/failures/count", "Count a selection", CountRequest.class, Counted.class);
    public static final Endpoint<OfFailure, Detail> DETAIL = Endpoint.get(
            "/failures/entries/{id}", "Show a failure, its log and every attempt", OfFailure.class, Detail.class);
    public static final Endpoint<OfFailure, Detail> REVEAL = Endpoint.post(
            "/failures/entries/{id}/reveal",
            "Show a failure with its sensitive values; this is audited",
            OfFailure.class,
            Detail.class);
    public static final Endpoint<StatusChange, Counted> ARCHIVE = Endpoint.post(
            "/failures/archive", "Archive a selection's open failures", StatusChange.class, Counted.class);
    public static final Endpoint<StatusChange, Counted> RESTORE = Endpoint.post(
            "/failures/restore", "Open a selection's archived failures again", StatusChange.class, Counted.class);
    public static final Endpoint<Export, Bytes> EXPORT =
            Endpoint.post("/failures/export", "Stream a selection as JSON Lines or CSV", Export.class, Bytes.class);
    public static final Endpoint<Reindex, Reindexed> REINDEX = Endpoint.post(
            "/failures/reindex", "Rebuild the index from the bucket, a part at a time", Reindex.class, Reindexed.class);

    /** The most rows in one page. */
    public static final int MAX_PAGE = 1000;

    private static final int DEFAULT_PAGE = 100;

    private FailureApi() {}

    /** The rows in a page with this {@code limit}. Refuses one that is out of range. */
    public static int pageSize(@Nullable Integer limit) {
        if (limit != null && (limit < 1 || limit > MAX_PAGE)) {
            throw ApiException.invalid("limit must be from 1 to " + MAX_PAGE + ".");
        }
        return limit == null ? DEFAULT_PAGE : limit;
    }

    public static ApiException invalidCursor() {
        return ApiException.invalid(
                "after must be the next of an earlier reply. Leave it out to start from the beginning.");
    }

    /**
     * How far a scan of a selection has come.
     *
     * @param examined failures looked at, in this call and those before it
     * @param total about how many there are to look at; never less than {@code examined}
     * @param next null at the end
     */
    public record Progress(
            long examined, long total, @Nullable String next) {}

    public record Counts(long open, long replaying, long resolved, long archived) {
        public static final Counts NONE = new Counts(0, 0, 0, 0);

        public Counts plus(Counts other) {
            return new Counts(
                    open + other.open,
                    replaying + other.replaying,
                    resolved + other.resolved,
                    archived + other.archived);
        }

        public long of(FailureStatus status) {
            return switch (status) {
                case OPEN -> open;
                case REPLAYING -> replaying;
                case RESOLVED -> resolved;
                case ARCHIVED -> archived;
            };
        }
    }

    /** Every pipeline, with or without failures, and then those that only the bucket knows. */
    public record Tree(List<OrganisationNode> organisations) {}

    /** Here and below, {@code name} is the display name, or the id where Sluice does not know it. */
    public record OrganisationNode(String id, String name, Counts counts, List<ProjectNode> projects) {}

    public record ProjectNode(String id, String name, Counts counts, List<PipelineNode> pipelines) {}

    /**
     * One pipeline's counts.
     *
     * @param address what a {@link Selection} takes as its {@code pipeline}
     * @param pipeline null for one that only the bucket knows, whose failures cannot be replayed
     */
    public record PipelineNode(
            String id,
            String name,
            String address,
            @Nullable PipelineRef pipeline,
            Counts counts) {}

    /**
     * A selection by cause. Each trend has the same bars: the first begins at {@code trendStart}.
     *
     * @param total the failures in these causes; one that is in several counts once
     * @param complete false if there was too much to group, so that the counts are "at least". Filters by status, time,
     *     cause and step are counted from totals, however many failures there are.
     */
    public record Causes(List<Cause> causes, long total, boolean complete, Instant trendStart, long barSeconds) {}

    /**
     * A group of failures with the same cause.
     *
     * @param title the message with its values taken out: "close is not a decimal"
     * @param stage null for logs that Data Nadhi wrote
     * @param values the commonest offending values, commonest first
     * @param cameBackAt when it returned after it had been resolved
     */
    public record Cause(
            String id,
            String title,
            @Nullable Stage stage,
            String step,
            String errorType,
            @Nullable String field,
            long count,
            Instant firstSeen,
            Instant lastSeen,
            List<Long> trend,
            List<ValueCount> values,
            @Nullable Instant cameBackAt) {}

    /** {@code value} is short JSON text, so text has its quotes; a long one is cut and ends in an ellipsis. */
    public record ValueCount(String value, long count) {}

    /** {@code limit} is 100 if left out. */
    public record PageRequest(
            Selection selection,
            @Nullable String after,
            @Nullable Integer limit) {}

    /** A search's page may be short or empty and still have a {@code next}. */
    public record Page(List<Failure> failures, Progress progress) {}

    /**
     * One failure as a list shows it, without its record.
     *
     * @param causes every cause under which it counts, one for each wrong field. {@code cause}, {@code errorType}, {@code
     *     field} and {@code value} are of the first, and {@code message} tells of all
     * @param stage null for logs that Data Nadhi wrote
     * @param field the offending field, as {@code Key.parse} reads it
     * @param value the offending value as short JSON text
     * @param file the object's key, {@code name} what its sender calls it, and {@code entry} the name inside it if it is an archive
     * @param attempts how many attempts at the record have failed
     * @param note why it was last archived or restored
     * @param changedAt when its status last changed
     */
    public record Failure(
            String id,
            FailureStatus status,
            Instant timestamp,
            String messageId,
            String cause,
            List<String> causes,
            @Nullable Stage stage,
            String step,
            String errorType,
            String message,
            @Nullable String field,
            @Nullable String value,
            @Nullable String file,
            @Nullable String name,
            @Nullable String entry,
            @Nullable Long line,
            @Nullable String runId,
            String objectKey,
            int attempts,
            @Nullable String note,
            Instant changedAt) {}

    public record Messages(List<FailedMessage> messages, Progress progress) {}

    /** {@code failure} is one of the message's failures in the selection, and {@code logs} are all of its logs. */
    public record FailedMessage(String messageId, Failure failure, List<LogSummary> logs) {}

    /**
     * One stored log of a record. Lists of them are oldest first.
     *
     * @param attempt counts from 1; the logs of one attempt's paths share it
     * @param activity such as {@code FileWorkflow-schema} or {@code ReplayWorkflow-deliver}
     */
    public record LogSummary(
            String objectKey,
            Instant timestamp,
            int attempt,
            String activity,
            String step,
            String message,
            @Nullable Integer pipelineVersion) {}

    public record CountRequest(
            Selection selection, @Nullable String after) {}

    /** The failures that this one call counted, archived or restored. Add them up until there is no {@code next}. */
    public record Counted(long count, Progress progress) {}

    /** {@code objectKey} picks another of the record's logs than the failure's newest. */
    public record OfFailure(String id, @Nullable String objectKey) {}

    /**
     * All about one failure.
     *
     * @param pipeline what a {@link Selection} takes as its {@code pipeline}
     * @param log its {@code originalInput} is text, and not an object, for a row that could not be read
     * @param hidden whether {@link #REVEAL} shows more of {@code log}
     * @param objectKey where {@code log} lies in {@code bucket}
     * @param history every log of the record
     */
    public record Detail(
            String pipeline,
            Failure failure,
            FailureLog log,
            boolean hidden,
            String bucket,
            String objectKey,
            List<LogSummary> history) {}

    public record StatusChange(
            Selection selection,
            @Nullable String note,
            @Nullable String after) {}

    /** Newest first; with no {@code limit}, all. */
    public record Export(
            Selection selection, Format format, @Nullable Long limit) {}

    public enum Format implements LowerCaseCode {
        /** For each failure, its log with {@code id}, {@code status} and {@code objectKey}. */
        JSONL,
        /** For each record, its fields and {@code _failure_id}. Corrected and dropped again, it resolves them. */
        CSV
    }

    public record Reindex(@Nullable String after) {}

    /**
     * What this one call did. Go on until there is no {@code next}.
     *
     * @param read objects read from the bucket
     * @param added logs that the index lacked
     * @param removed logs that the index held and the bucket no longer does
     */
    public record Reindexed(
            long read,
            long added,
            long removed,
            List<UnreadableObject> unreadable,
            @Nullable String next) {}

    public record UnreadableObject(String objectKey, String reason) {}
}
