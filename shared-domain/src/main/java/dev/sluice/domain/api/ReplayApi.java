package dev.sluice.domain.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.FailureApi.Progress;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.LowerCaseCode;
import dev.sluice.domain.model.name.PipelineRef;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Repairing failed records and sending them again. All of it counts records, so one that failed on two paths counts
 * once, and takes only a selection's open failures. A {@code repair} is a JSON array of steps, as in {@code prepare}.
 */
public final class ReplayApi {
    public static final Endpoint<PreviewRequest, Preview> PREVIEW = Endpoint.post(
            "/replay-previews",
            "Run a selection through the engine and write nothing, a part at a time",
            PreviewRequest.class,
            Preview.class);
    public static final Endpoint<SavedRepair, PipelineDetail> SAVE_REPAIR = Endpoint.post(
            "/pipelines/{pipeline}/repairs",
            "Put a repair at the head of prepare, as a new version",
            SavedRepair.class,
            PipelineDetail.class);
    public static final Endpoint<NewReplay, Job> START =
            Endpoint.post("/replays", "Start a replay job", NewReplay.class, Job.class);
    public static final Endpoint<JobsRequest, Jobs> JOBS =
            Endpoint.get("/replays", "List replay jobs, newest first", JobsRequest.class, Jobs.class);
    public static final Endpoint<OfJob, Job> JOB =
            Endpoint.get("/replays/{id}", "Show a replay job", OfJob.class, Job.class);
    public static final Endpoint<OfJob, Job> PAUSE =
            Endpoint.post("/replays/{id}/pause", "Pause a job after the batch in hand", OfJob.class, Job.class);
    public static final Endpoint<Resume, Job> RESUME = Endpoint.post(
            "/replays/{id}/resume", "Resume a job with the pipeline's current version", Resume.class, Job.class);
    public static final Endpoint<OfJob, Job> CANCEL = Endpoint.post(
            "/replays/{id}/cancel", "Cancel a job; what it has not sent stays open", OfJob.class, Job.class);
    public static final Endpoint<RecordsRequest, Records> RECORDS = Endpoint.get(
            "/replays/{id}/records", "List what a job did with each record", RecordsRequest.class, Records.class);

    /** The most examples in a preview, of passing records and of each cause. */
    public static final int EXAMPLES = 3;

    private ReplayApi() {}

    /**
     * A person's correction of one record; the selection's {@code ids} must name exactly one failure. Give one of the
     * two.
     *
     * @param record the object to run in place of the original input
     * @param text the corrected text of a row that could not be read, which is read as its file was
     */
    public record Edit(@Nullable JsonNode record, @Nullable String text) {}

    public record PreviewRequest(
            Selection selection,
            @Nullable JsonNode repair,
            @Nullable Edit edit,
            @Nullable String after) {}

    /**
     * What the records of this one call would do; join the calls with {@link #plus}. No target is asked, so one may
     * still refuse a record.
     *
     * @param passed would reach a target
     * @param filtered would fail nowhere and reach no target, which resolves them too
     * @param causes why the others would fail, largest first; a record counts under each wrong field of its first failure
     */
    public record Preview(
            int pipelineVersion,
            long passed,
            long filtered,
            long failed,
            List<Example> passing,
            List<Remaining> causes,
            Progress progress) {

        /** The sum of this part of a preview and the next. */
        public Preview plus(Preview next) {
            Map<List<String>, Remaining> merged = new LinkedHashMap<>();
            Stream.concat(causes.stream(), next.causes.stream())
                    .forEach(cause -> merged.merge(List.of(cause.step(), cause.title()), cause, Remaining::plus));
            return new Preview(
                    next.pipelineVersion,
                    passed + next.passed,
                    filtered + next.filtered,
                    failed + next.failed,
                    firstExamples(passing, next.passing),
                    merged.values().stream()
                            .sorted(Comparator.comparingLong(Remaining::count).reversed())
                            .toList(),
                    next.progress);
        }
    }

    public record Remaining(
            String title, String step, @Nullable String field, long count, List<Example> examples) {
        Remaining plus(Remaining other) {
            return new Remaining(title, step, field, count + other.count, firstExamples(examples, other.examples));
        }
    }

    /**
     * One record of a preview.
     *
     * @param after what its first target would get, or the record where it would fail
     * @param error why it would fail
     */
    public record Example(
            String failureId,
            JsonNode before,
            JsonNode after,
            @Nullable String error) {}

    /**
     * With a {@code baseVersion} that is not the current one, a conflict. Saving the same repair again changes nothing.
     * Without {@code force}, a repair that changes or fails recent good records is a conflict too, whose {@code details} are its trial.
     */
    public record SavedRepair(
            PipelineRef pipeline,
            JsonNode repair,
            @Nullable Integer baseVersion,
            @Nullable Boolean force) {
        public SavedRepair(PipelineRef pipeline, JsonNode repair, @Nullable Integer baseVersion) {
            this(pipeline, repair, baseVersion, null);
        }
    }

    /**
     * A replay to start.
     *
     * @param ratePerSecond the most records to send in a second; null for no limit
     * @param requestId any unique text; a request that repeats it gets the same job
     */
    public record NewReplay(
            Selection selection,
            @Nullable JsonNode repair,
            @Nullable Edit edit,
            @Nullable Integer ratePerSecond,
            @Nullable String requestId) {}

    public record OfJob(String id) {}

    /** {@code ratePerSecond} replaces the job's limit; 0 lifts it, and null keeps it. */
    public record Resume(String id, @Nullable Integer ratePerSecond) {}

    /** With no {@code pipeline}, those of all. {@code limit} is 100 if left out. */
    public record JobsRequest(
            @Nullable PipelineRef pipeline,
            @Nullable String after,
            @Nullable Integer limit) {}

    public record Jobs(List<Job> jobs, @Nullable String next) {}

    /**
     * A replay. Once it has succeeded or is partial, {@code selected = delivered + filtered + failed + skipped}.
     *
     * @param skipped records that something else had claimed, resolved or archived by the time the job reached them
     * @param reason why it paused itself, or what it is waiting for
     */
    public record Job(
            String id,
            PipelineRef pipeline,
            JobStatus status,
            long selected,
            long delivered,
            long filtered,
            long failed,
            long skipped,
            @Nullable String reason,
            int pipelineVersion,
            @Nullable Integer ratePerSecond,
            Selection selection,
            @Nullable JsonNode repair,
            Instant createdAt,
            @Nullable Instant endedAt) {

        /** How many records the job has processed. */
        public long done() {
            return delivered + filtered + failed + skipped;
        }
    }

    public enum JobStatus implements LowerCaseCode {
        /** Still collecting its records, so {@code selected} grows. */
        SELECTING,
        RUNNING,
        /** Finishing its current batch. */
        PAUSING,
        /** The records that it has not sent are open, and another job may take them. */
        PAUSED,
        CANCELLING,
        CANCELLED,
        SUCCEEDED,
        /** Some records failed again. */
        PARTIAL;

        /** Whether the job is still working, so that its status will change by itself. */
        public boolean isActive() {
            return this == SELECTING || this == RUNNING || this == PAUSING || this == CANCELLING;
        }

        public boolean hasEnded() {
            return !isActive() && this != PAUSED;
        }
    }

    /** With no {@code outcome}, all of them. {@code limit} is 100 if left out. */
    public record RecordsRequest(
            String id,
            @Nullable RecordOutcome outcome,
            @Nullable String after,
            @Nullable Integer limit) {}

    public record Records(
            List<ReplayedRecord> records, @Nullable String next) {}

    /** {@code reason} says why it failed or was skipped. */
    public record ReplayedRecord(
            String failureId,
            String messageId,
            RecordOutcome outcome,
            @Nullable String reason) {}

    public enum RecordOutcome implements LowerCaseCode {
        /** Not processed yet. In a cancelled job it never will be. */
        PENDING,
        DELIVERED,
        FILTERED,
        FAILED,
        SKIPPED
    }

    private static List<Example> firstExamples(List<Example> first, List<Example> second) {
        return Stream.concat(first.stream(), second.stream()).limit(EXAMPLES).toList();
    }
}
