package dev.sluice.runtime.failure.replay;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ReplayApi.Edit;
import dev.sluice.domain.api.ReplayApi.JobStatus;
import dev.sluice.domain.api.ReplayApi.RecordOutcome;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.runtime.failure.ReplayableRecords.Selected;
import dev.sluice.runtime.platform.secret.Vault;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A replay, and the rules by which it moves. It does no I/O: {@link ReplayJobStore} loads it and stores it within one
 * transaction. The names of its fields are its stored format.
 */
@JsonAutoDetect(fieldVisibility = Visibility.ANY, isGetterVisibility = Visibility.NONE)
final class ReplayJob {
    /** How many records go ahead, with no retries, after a start or a resume. */
    static final int TRIAL = 10;

    static final int BATCH = 500;

    private final Plan plan;
    private final Map<RecordOutcome, Long> outcomes = new EnumMap<>(RecordOutcome.class);
    private JobStatus status = JobStatus.SELECTING;
    private long revision;
    private int round = 1;
    private int pipelineVersion;
    private @Nullable Integer ratePerSecond;
    private @Nullable String cursor;
    private boolean frozen;
    private long selected;
    private List<Selected> inHand = List.of();
    private int trialLeft = TRIAL;
    private @Nullable Instant downSince;
    private @Nullable String reason;
    private @Nullable Instant endedAt;
    private @Nullable WaitingRuns waitingRuns;

    /**
     * What a person asked for. It never changes.
     *
     * @param encryptedEdit takes the place of {@code edit}, which only jobs of earlier releases have
     * @param sensitive the paths of the fields that were sensitive at the start, and that no reason quotes
     */
    record Plan(
            String id,
            String pipelineId,
            PipelineRef pipeline,
            Selection selection,
            @Nullable ArrayNode repair,
            @Nullable Edit edit,
            Instant createdAt,
            @Nullable String startedBy,
            @Nullable String encryptedEdit,
            @Nullable Set<List<String>> sensitive) {
        @Nullable
        Edit edit(Vault vault) {
            return encryptedEdit == null ? edit : Json.read(vault.decrypt(encryptedEdit), Edit.class);
        }
    }

    @JsonCreator
    private ReplayJob(@JsonProperty("plan") Plan plan) {
        this.plan = plan;
    }

    static ReplayJob of(Plan plan, int pipelineVersion, @Nullable Integer ratePerSecond) {
        var job = new ReplayJob(plan);
        job.pipelineVersion = pipelineVersion;
        job.ratePerSecond = ratePerSecond;
        return job;
    }

    Plan plan() {
        return plan;
    }

    String id() {
        return plan.id();
    }

    JobStatus status() {
        return status;
    }

    /** Grows with each change, which fences off work that began from an older state. */
    long revision() {
        return revision;
    }

    /** A paused job has no workflow. Each resume begins a round, with a workflow of its own. */
    int round() {
        return round;
    }

    int pipelineVersion() {
        return pipelineVersion;
    }

    @Nullable
    Instant endedAt() {
        return endedAt;
    }

    /** Where the selection of records continues. */
    @Nullable
    String cursor() {
        return cursor;
    }

    /** The records that it has claimed and not yet settled. */
    List<Selected> claimed() {
        return inHand;
    }

    boolean isOnTrial() {
        return trialLeft > 0;
    }

    /** With a rate limit, a second's worth at most. */
    int batchSize() {
        return Math.min(isOnTrial() ? trialLeft : BATCH, Objects.requireNonNullElse(ratePerSecond, BATCH));
    }

    /** The least time that sending so many records may take. */
    Duration timeFor(int records) {
        return ratePerSecond == null
                ? Duration.ZERO
                : Duration.ofSeconds(records).dividedBy(ratePerSecond);
    }

    @Nullable
    WaitingRuns waitingRuns() {
        return waitingRuns;
    }

    void setWaitingRuns(@Nullable WaitingRuns runs) {
        waitingRuns = runs;
    }

    void draftApproved() {
        waitingRuns = waitingRuns == null ? null : new WaitingRuns(waitingRuns.executions(), null);
    }

    void revise() {
        revision++;
    }

    void select(long records, @Nullable String next) {
        selected += records;
        cursor = next;
        frozen = next == null;
        if (frozen) {
            status = JobStatus.RUNNING;
            stopIfDue();
        }
    }

    void beginBatch(List<Selected> claimed, int skipped) {
        inHand = List.copyOf(claimed);
        outcomes.merge(RecordOutcome.SKIPPED, (long) skipped, Long::sum);
        stopIfDue();
    }

    /**
     * The claimed batch is over.
     *
     * @param outage why some of its records were postponed, if a target was down
     * @param outageTimeout how long a target may stay down, once the trial is over
     */
    void finishBatch(List<ReplayRecordStore.Result> results, @Nullable String outage, Duration outageTimeout) {
        long failedBefore = count(RecordOutcome.FAILED);
        results.forEach(result -> outcomes.merge(result.outcome(), 1L, Long::sum));
        inHand = List.of();
        reason = null;
        if (outage == null) {
            downSince = null;
            trialLeft = Math.max(0, trialLeft - results.size());
            boolean nonePassed = count(RecordOutcome.DELIVERED) + count(RecordOutcome.FILTERED) == 0;
            if (nonePassed && failedBefore < TRIAL && count(RecordOutcome.FAILED) >= TRIAL) {
                pauseBecause("The first " + TRIAL + " records all failed again, such as: "
                        + results.getLast().reason()
                        + ". Cancel the job and mend the cause, or resume it to try the rest.");
            }
        } else {
            Instant now = Instant.now();
            downSince = downSince == null
                            || results.stream().anyMatch(result -> result.outcome() == RecordOutcome.DELIVERED)
                    ? now
                    : downSince;
            if (isOnTrial() || !now.isBefore(downSince.plus(outageTimeout))) {
                pauseBecause("A target is down: " + outage + ". Resume the job when it is back.");
            } else {
                reason = "Waiting for a target: " + outage + ".";
            }
        }
        stopIfDue();
    }

    /** Pauses the job although no person asked for that. */
    void pauseBecause(String why) {
        if (status == JobStatus.SELECTING || status == JobStatus.RUNNING) {
            reason = why;
            pause();
        }
    }

    void waitFor(String why) {
        if (status.isActive()) {
            reason = why;
        }
    }

    void pause() {
        requireNotOver("paused");
        status = JobStatus.PAUSING;
        stopIfDue();
    }

    /** {@code rate} is 0 to lift the limit, and null to keep it. */
    void resume(int version, @Nullable Integer rate) {
        requireNotOver("resumed");
        if (rate != null) {
            ratePerSecond = rate == 0 ? null : rate;
        }
        if (status == JobStatus.PAUSED || status == JobStatus.PAUSING) {
            round += status == JobStatus.PAUSED ? 1 : 0;
            status = frozen ? JobStatus.RUNNING : JobStatus.SELECTING;
            pipelineVersion = version;
            trialLeft = TRIAL;
            downSince = null;
            reason = null;
        }
    }

    void cancel() {
        if (status != JobStatus.CANCELLING && status != JobStatus.CANCELLED) {
            requireNotOver("cancelled");
            status = JobStatus.CANCELLING;
            stopIfDue();
        }
    }

    /** Its pipeline is gone, so not even the claimed batch can be finished. */
    void abandon() {
        if (!status.hasEnded()) {
            end(JobStatus.CANCELLED);
        }
    }

    ReplayApi.Job view(UnaryOperator<String> shownReason) {
        return new ReplayApi.Job(
                plan.id(),
                plan.pipeline(),
                status,
                selected,
                count(RecordOutcome.DELIVERED),
                count(RecordOutcome.FILTERED),
                count(RecordOutcome.FAILED),
                count(RecordOutcome.SKIPPED),
                reason == null ? null : shownReason.apply(reason),
                pipelineVersion,
                ratePerSecond,
                plan.selection(),
                plan.repair(),
                plan.createdAt(),
                endedAt);
    }

    /** It never stops with claimed records, so a paused or ended job holds no claims. */
    private void stopIfDue() {
        if (!inHand.isEmpty() || status.hasEnded()) {
            return;
        }
        if (frozen && outcomes.values().stream().mapToLong(Long::longValue).sum() >= selected) {
            end(count(RecordOutcome.FAILED) == 0 ? JobStatus.SUCCEEDED : JobStatus.PARTIAL);
        } else if (status == JobStatus.CANCELLING) {
            end(JobStatus.CANCELLED);
        } else if (status == JobStatus.PAUSING) {
            status = JobStatus.PAUSED;
        }
    }

    private void end(JobStatus ending) {
        status = ending;
        waitingRuns = ending == JobStatus.CANCELLED ? null : waitingRuns;
        reason = null;
        endedAt = Instant.now();
    }

    private void requireNotOver(String action) {
        if (status.hasEnded() || status == JobStatus.CANCELLING) {
            throw ApiException.conflict("The replay " + id() + " is over (" + status.code() + "), so it cannot be "
                    + action + ". Start a new one for what is still open.");
        }
    }

    private long count(RecordOutcome outcome) {
        return outcomes.getOrDefault(outcome, 0L);
    }
}
