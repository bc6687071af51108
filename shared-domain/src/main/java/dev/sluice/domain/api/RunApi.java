package dev.sluice.domain.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.format.spi.ColumnMismatch;
import dev.sluice.domain.format.spi.LeftOutRows;
import dev.sluice.domain.format.spi.Question;
import dev.sluice.domain.json.LowerCaseCode;
import dev.sluice.domain.model.name.PipelineRef;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** File runs and their receipts. */
public final class RunApi {
    public static final Endpoint<Query, Receipts> LIST =
            Endpoint.get("/runs", "List receipts, newest first", Query.class, Receipts.class);
    public static final Endpoint<OfRun, Receipt> GET =
            Endpoint.get("/runs/{id}", "Show one receipt", OfRun.class, Receipt.class);
    public static final Endpoint<LinesFrom, Lines> FILES = Endpoint.get(
            "/runs/{id}/files", "List the files of an archive or a bulk upload", LinesFrom.class, Lines.class);
    public static final Endpoint<OfRun, Question> QUESTION = Endpoint.get(
            "/runs/{id}/question",
            "Show what a held run asks, with sample rows of its file",
            OfRun.class,
            Question.class);
    public static final Endpoint<Restart, Receipt> RESUME = Endpoint.post(
            "/runs/{id}/resume",
            "Go on with a held run, with the pipeline's current version and no failure limit",
            Restart.class,
            Receipt.class);
    public static final Endpoint<OfRun, Receipt> CANCEL =
            Endpoint.post("/runs/{id}/cancel", "Stop a run; what it has delivered stays", OfRun.class, Receipt.class);
    public static final Endpoint<Restart, Receipt> AGAIN = Endpoint.post(
            "/runs/{id}/again",
            "Leave the targets as if the current version had loaded an ended run",
            Restart.class,
            Receipt.class);

    /** The note on the receipt of a run whose repeat was cancelled during its check. The run has its earlier status. */
    public static final String REPEAT_CANCELLED = "A repeat was cancelled before it had changed anything.";

    private RunApi() {}

    public enum Status implements LowerCaseCode {
        QUEUED,
        RUNNING,
        HELD,
        SUCCEEDED,
        PARTIAL,
        REJECTED,
        CANCELLED,
        /** Its records are being taken back. */
        UNDOING,
        /** Its records were taken back, by an undo or because another run replaced it. */
        UNDONE;

        /** Whether the run is at work, or about to be. */
        public boolean isActive() {
            return this == QUEUED || this == RUNNING;
        }

        /** For a run with this status, this reason and so many open failures. A partial run's reason is an unread file. */
        public boolean hasNothingLeftOpen(@Nullable String reason, long open) {
            return this == PARTIAL && reason == null && open == 0;
        }

        public boolean hasEnded() {
            return !isActive() && this != HELD && this != UNDOING;
        }
    }

    /** Why a run is held. */
    public enum Hold implements LowerCaseCode {
        /** The pipeline is inactive or paused. The run goes on by itself when that ends. */
        PIPELINE,
        /** A file can be read in two ways, and a file option settles it. */
        AMBIGUITY,
        /** A file's columns are not those that the pipeline expects. */
        COLUMNS,
        /** The pipeline has loaded the same content before. */
        DUPLICATE,
        /** The run would write to more partitions than a target allows. */
        PARTITIONS,
        /** A replacement has rows that may be records which a person has corrected, in another form. */
        CORRECTIONS,
        /** Too many records failed. */
        FAILURES,
        /** A target or the object store was unavailable for too long. */
        OUTAGE
    }

    /** What becomes of the corrected records that the hold {@link Hold#CORRECTIONS} names. The file's rows are loaded either way. */
    public enum CorrectionChoice implements LowerCaseCode {
        /** They are other records than the file's rows, and are delivered too. */
        KEEP,
        /** The file's rows stand for them. */
        DROP
    }

    /** How far a repeat or a replacement has come. */
    public enum Phase implements LowerCaseCode {
        /** The input is read through, and no target is changed. */
        CHECK("Checking the file. Nothing has been changed yet."),
        /** The earlier records are taken out of targets without keys. */
        CLEAR("Taking the earlier records out."),
        LOAD("Loading in the place of the earlier records."),
        /** Earlier rows that the new load did not write are taken out of targets with keys. */
        FINISH("Taking out earlier rows that the file no longer has.");

        private final String description;

        Phase(String description) {
            this.description = description;
        }

        public String description() {
            return description;
        }
    }

    /**
     * What became of a file, an archive or a bulk upload. At all times {@code read = delivered + filtered + failed}.
     *
     * @param file the object's key, or the directory of a bulk upload
     * @param name the file's name as its user knows it
     * @param source the id of the source that fetched it, if one did
     * @param open how many of its failures are open or being replayed now. A record may fail on several paths
     * @param targets by target id, for those that records have reached. Empty for a run of a release up to 3
     * @param phase null unless a repeat or a replacement is under way
     * @param replaces the run whose place this one takes
     * @param duplicateOf the run that loaded the same content, if that holds this one
     * @param undoable false if it has rows for which nothing was kept, or is kept any more, to take them back
     * @param undo its latest undo, without rows
     * @param pipeline null if the file names none that exists
     * @param reason why the run is held, rejected or cancelled, or which of its files could not be read
     * @param columns null unless the hold is {@link Hold#COLUMNS}
     * @param question what a held run asks, without rows; {@link #QUESTION} gives them. Null if it asks nothing
     * @param bytesRead about how many of {@code bytes} have been read
     * @param files the first of {@code fileCount} lines, one for each file met so far; {@link #FILES} gives the rest
     */
    public record Receipt(
            String runId,
            String file,
            @JsonInclude @Nullable PipelineRef pipeline,
            @JsonInclude @Nullable String publisherToken,
            Status status,
            long read,
            long delivered,
            long filtered,
            long failed,
            @JsonInclude @Nullable String reason,
            String name,
            @Nullable String source,
            long open,
            Map<String, TargetCounts> targets,
            @Nullable Hold hold,
            @Nullable Phase phase,
            @Nullable String replaces,
            @Nullable String replacedBy,
            @Nullable String duplicateOf,
            boolean undoable,
            UndoApi.@Nullable Undo undo,
            @Nullable ColumnMismatch columns,
            @Nullable Question question,
            List<String> notes,
            @Nullable Integer pipelineVersion,
            long bytes,
            long bytesRead,
            Instant createdAt,
            @Nullable Instant startedAt,
            @Nullable Instant endedAt,
            int fileCount,
            List<Line> files) {

        /** Whether it is partial only because of failures that have since been mended or archived. */
        public boolean hasNothingLeftOpen() {
            return status.hasNothingLeftOpen(reason, open);
        }

        /** For a held run, the sentence to show beside its pipeline's failures, also when none is open. */
        public String describeUnread() {
            return read == 0
                    ? name + " is held, and none of its rows has been read."
                    : String.format(Locale.ROOT, "%s is held after %,d rows, and the rest is unread.", name, read);
        }

        /** Such as {@code 144 failed, 81 still open}. */
        public String describeFailures() {
            String left = open == 0 ? "none" : String.format(Locale.ROOT, open > failed ? "%,d failures" : "%,d", open);
            return String.format(Locale.ROOT, "%,d failed, %s still open", failed, left);
        }

        public Receipt withFiles(List<Line> all) {
            return new Receipt(
                    runId,
                    file,
                    pipeline,
                    publisherToken,
                    status,
                    read,
                    delivered,
                    filtered,
                    failed,
                    reason,
                    name,
                    source,
                    open,
                    targets,
                    hold,
                    phase,
                    replaces,
                    replacedBy,
                    duplicateOf,
                    undoable,
                    undo,
                    columns,
                    question,
                    notes,
                    pipelineVersion,
                    bytes,
                    bytesRead,
                    createdAt,
                    startedAt,
                    endedAt,
                    fileCount,
                    all);
        }
    }

    public enum LineStatus implements LowerCaseCode {
        /** The run has not come to this file's end. */
        UNFINISHED,
        SUCCEEDED,
        PARTIAL,
        REJECTED,
        SKIPPED
    }

    /**
     * One file of a run.
     *
     * @param file the object's key
     * @param entry the name inside an archive
     * @param detected how the file was read, for people
     * @param leftOut the rows that are not records, such as totals
     * @param newColumns the file's columns that are new to the pipeline
     * @param absentColumns the expected columns that the file lacks
     * @param unreadParts the sheets, lists and elements that were not read
     */
    public record Line(
            String file,
            @Nullable String entry,
            LineStatus status,
            long read,
            long delivered,
            long filtered,
            long failed,
            @Nullable String detected,
            @Nullable String reason,
            LeftOutRows leftOut,
            List<String> newColumns,
            List<String> absentColumns,
            List<String> unreadParts) {}

    /**
     * Which receipts to list.
     *
     * @param under an organisation or a project, such as {@code acme} or {@code acme/markets}
     * @param token a publisher token, exactly
     * @param search text in the file's key or in a publisher token, in any letter case
     * @param after the {@code next} of the page before
     * @param limit 50 unless given, and at most 500
     */
    public record Query(
            @Nullable PipelineRef pipeline,
            @Nullable String under,
            @Nullable Status status,
            @Nullable String token,
            @Nullable String search,
            @Nullable String after,
            @Nullable Integer limit) {
        public static Query of(@Nullable PipelineRef pipeline) {
            return new Query(pipeline, null, null, null, null, null, null);
        }

        public static Query held(@Nullable PipelineRef pipeline) {
            return new Query(pipeline, null, Status.HELD, null, null, null, null);
        }

        public Query page(@Nullable String next) {
            return new Query(pipeline, under, status, token, search, next, limit);
        }
    }

    /** {@code next} is null on the last page. */
    public record Receipts(List<Receipt> runs, @Nullable String next) {}

    public record OfRun(String id) {}

    /**
     * {@code options} are file options, as in a pipeline's {@code file} object. Those that answer the run's question are
     * remembered for the pipeline, and so are {@code map} and {@code acceptColumns}. The others are for this run alone.
     *
     * @param resend for {@link #AGAIN}: whether targets that cannot take a delivery back get their records once more
     * @param corrections for {@link #RESUME}: the answer to the hold {@link Hold#CORRECTIONS}
     */
    public record Restart(
            String id,
            @Nullable JsonNode options,
            @Nullable Boolean resend,
            @Nullable CorrectionChoice corrections) {
        public Restart(String id, @Nullable JsonNode options) {
            this(id, options, null, null);
        }
    }

    /** {@code from} is how many lines to skip. */
    public record LinesFrom(String id, @Nullable Integer from) {}

    /** Up to 1,000 lines; none after the last. */
    public record Lines(List<Line> files) {}
}
