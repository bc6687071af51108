package dev.sluice.runtime.failure.replay;

import static dev.sluice.runtime.testkit.FailingProject.SOON;
import static dev.sluice.runtime.testkit.FailingProject.ZERO_FOR_NA;
import static dev.sluice.runtime.testkit.FailingProject.records;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.domain.api.AlertApi.Alert;
import dev.sluice.domain.api.FailureApi.Counts;
import dev.sluice.domain.api.ReplayApi.Job;
import dev.sluice.domain.api.ReplayApi.JobStatus;
import dev.sluice.runtime.testkit.FailingProject;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.PipelineOverview;
import dev.sluice.runtime.testkit.TestRuntime;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ReplayRestartTest {
    @Test
    void aKilledRuntimeFinishesTheClaimedBatchAndKeepsAPausedJobPaused() {
        try (var runtime = TestRuntime.builder().quickTakeover().start();
                var running = new FailingProject(runtime);
                var paused = new FailingProject(runtime)) {
            running.fail(records(40, "\"n/a\""));
            paused.fail(records(200, "\"n/a\""));
            var watched = new PipelineOverview(runtime, paused.pipeline);
            List<Alert> raised = await().atMost(SOON).until(watched::alerts, alerts -> !alerts.isEmpty());
            Job slow = paused.start(paused.open, ZERO_FOR_NA, 1);
            await().atMost(SOON).until(() -> paused.job(slow.id()).delivered() > 0);
            runtime.cli("failures", "jobs", "pause", slow.id());
            int sentBeforePause = paused.deliveries().size();
            var killed = new CountDownLatch(1);
            running.sink.answer(request -> {
                if (request.body().size() > ReplayJob.TRIAL && killed.getCount() > 0) {
                    runtime.kill();
                    killed.countDown();
                    return HttpSink.Answer.of(503);
                }
                return HttpSink.Answer.of(200);
            });
            Job job = running.start(running.open, ZERO_FOR_NA, null);
            await().atMost(SOON).until(() -> killed.getCount() == 0);

            runtime.start();

            assertThat(running.atRest(job))
                    .extracting(Job::status, Job::delivered)
                    .containsExactly(JobStatus.SUCCEEDED, 40L);
            assertThat(running.deliveries()).hasSize(40).doesNotHaveDuplicates();
            assertThat(running.stored().countDocuments()).isEqualTo(40);
            assertThat(running.counts()).isEqualTo(new Counts(0, 0, 40, 0));
            assertThat(new PipelineOverview(runtime, running.pipeline).counts()).isEqualTo("40+0+40");
            assertThat(paused.deliveries()).hasSize(sentBeforePause);
            assertThat(paused.atRest(paused.resume(slow, 0)).delivered()).isEqualTo(200);
            assertThat(paused.deliveries()).hasSize(200).doesNotHaveDuplicates();
            assertThat(await().atMost(SOON)
                            .until(watched::alerts, alerts -> alerts.getFirst().endedAt() != null))
                    .as("the restart raised no second alert")
                    .map(Alert::id)
                    .containsExactly(raised.getFirst().id());
        }
    }
}
