package dev.sluice.runtime.failure.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ReplayApi.JobStatus;
import dev.sluice.domain.api.ReplayApi.RecordOutcome;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.runtime.failure.ReplayableRecords.Selected;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReplayJobTest {
    private static final Selected RECORD = new Selected("f-1", "m", 1);
    private static final Duration LONG = Duration.ofDays(1);

    private final ReplayJob job = ReplayJob.of(
            new ReplayJob.Plan(
                    "job",
                    "id",
                    PipelineRef.parse("a/b/c"),
                    Selection.of("a/b/c"),
                    null,
                    null,
                    Instant.EPOCH,
                    null,
                    null,
                    null),
            1,
            null);

    @BeforeEach
    void select() {
        job.select(100, null);
    }

    @Test
    void aPauseWaitsForTheClaimedBatch() {
        job.beginBatch(List.of(RECORD), 0);
        job.pause();
        assertThat(job.status()).isEqualTo(JobStatus.PAUSING);

        job.finishBatch(results(1, RecordOutcome.DELIVERED), null, LONG);

        assertThat(job.status()).isEqualTo(JobStatus.PAUSED);
    }

    @Test
    void onlyAResumeOfAPausedJobBeginsANewRound() {
        job.beginBatch(List.of(RECORD), 0);
        job.pause();
        job.resume(1, null);
        assertThat(job.round()).isEqualTo(1);

        job.finishBatch(results(1, RecordOutcome.DELIVERED), null, LONG);
        job.pause();
        job.resume(1, null);
        job.resume(1, null);

        assertThat(job.round()).isEqualTo(2);
    }

    @Test
    void afterTheTrialAnOutageIsWaitedOutAndThenPausesIt() {
        job.finishBatch(results(10, RecordOutcome.DELIVERED), null, LONG);
        assertThat(job.batchSize()).isEqualTo(ReplayJob.BATCH);

        job.finishBatch(List.of(), "webhook answered 503", LONG);
        assertThat(job.view(reason -> reason))
                .extracting(ReplayApi.Job::status, ReplayApi.Job::reason)
                .containsExactly(JobStatus.RUNNING, "Waiting for a target: webhook answered 503.");

        job.finishBatch(List.of(), "webhook answered 503", Duration.ZERO);
        assertThat(job.status()).isEqualTo(JobStatus.PAUSED);

        job.resume(1, null);
        assertThat(job.batchSize()).isEqualTo(ReplayJob.TRIAL);
    }

    @Test
    void aResumedJobIsNotPausedAgainForFailing() {
        job.finishBatch(results(10, RecordOutcome.FAILED), null, LONG);
        assertThat(job.status()).isEqualTo(JobStatus.PAUSED);
        job.resume(1, null);

        job.finishBatch(results(10, RecordOutcome.FAILED), null, LONG);

        assertThat(job.status()).isEqualTo(JobStatus.RUNNING);
    }

    @Test
    void anOutageDoesNotTurnACancelIntoAPause() {
        job.beginBatch(List.of(RECORD), 0);
        job.cancel();

        job.finishBatch(List.of(), "webhook answered 503", LONG);

        assertThat(job.status()).isEqualTo(JobStatus.CANCELLED);
    }

    private static List<ReplayRecordStore.Result> results(int count, RecordOutcome outcome) {
        return Collections.nCopies(count, new ReplayRecordStore.Result(RECORD, outcome, "why"));
    }
}
