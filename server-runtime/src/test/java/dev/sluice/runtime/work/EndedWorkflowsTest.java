package dev.sluice.runtime.work;

import static dev.sluice.runtime.testkit.FailingProject.SOON;
import static dev.sluice.runtime.testkit.FailingProject.records;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.model.Filters;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.runtime.platform.temporal.Temporal;
import dev.sluice.runtime.testkit.FailingProject;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.PipelineOverview;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import io.temporal.client.WorkflowStub;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Any local user can end a workflow in the managed Temporal. Each test does so while a target holds a delivery up. */
@Tag("slow")
class EndedWorkflowsTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private final CompletableFuture<Void> heldUp = new CompletableFuture<>();
    private final CompletableFuture<Void> released = new CompletableFuture<>();
    private volatile BooleanSupplier restarted = () -> false;

    /** It stays open to the end, because the target may still be asking it when the test has seen the new workflow. */
    @AutoClose
    private final Temporal temporal = new Temporal(runtime.credentials().temporalAddress(), "default");

    enum Ending {
        TERMINATE,
        CANCEL
    }

    @ParameterizedTest
    @EnumSource
    void eventsAreDeliveredOrLoggedOnce(Ending ending) {
        try (var project = new FailingProject(runtime)) {
            holdUpRequest(project.sink, 1);
            project.send(Stream.concat(records(30, "1").stream(), records(5, "\"n/a\"").stream())
                    .toList());

            end(
                    ending,
                    () -> "events-"
                            + runtime.mongo()
                                    .getDatabase("sluice")
                                    .getCollection("inboxClaims")
                                    .distinct("_id", Filters.eq("pipelineId", pipelineId(project)), String.class)
                                    .first());

            await().atMost(SOON)
                    .untilAsserted(() -> assertThat(new PipelineOverview(runtime, project.pipeline).counts())
                            .isEqualTo("30+0+5"));
            project.awaitOpen(5);
            assertThat(Set.copyOf(project.deliveries())).hasSize(30);
            assertThat(project.stored().countDocuments()).isEqualTo(30);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aRunGoesOnFromItsCheckpoint(Ending ending) {
        try (var sink = new HttpSink()) {
            FileProject project = new FileProject(runtime).deliverTo(sink).define(FileProject.TYPED);
            holdUpRequest(sink, 9);
            String key = project.key("1", "csv");
            project.put(key, FileProject.csv(1, 6000, n -> n % 1000 == 0));

            end(ending, () -> "file-" + project.receipts().getFirst().runId() + "-1");

            assertThat(FileProject.summary(project.settled(key))).isEqualTo("partial 6000=5994+0+6");
            assertThat(sink.received().stream()
                            .map(sent -> sent.path("id").asText())
                            .distinct()
                            .count())
                    .isEqualTo(5994);
            await().atMost(SOON)
                    .untilAsserted(() -> assertThat(project.failures("open")).hasSize(6));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aReplayFinishesTheBatchThatItHadClaimed(Ending ending) {
        try (var project = new FailingProject(runtime)) {
            project.fail(records(40, "\"n/a\""));
            holdUpRequest(project.sink, 2);
            ReplayApi.Job job = project.start(project.open, FailingProject.ZERO_FOR_NA, null);

            end(ending, () -> "replay-" + job.id() + "-1");

            assertThat(project.atRest(job))
                    .extracting(ReplayApi.Job::status, ReplayApi.Job::delivered)
                    .containsExactly(ReplayApi.JobStatus.SUCCEEDED, 40L);
            assertThat(Set.copyOf(project.deliveries())).hasSize(40);
            assertThat(project.stored().countDocuments()).isEqualTo(40);
            assertThat(project.counts()).isEqualTo(new FailureApi.Counts(0, 0, 40, 0));
        }
    }

    /** The target takes nothing from the request with this number on, until the workflow is started again. The next request releases those before it. */
    private void holdUpRequest(HttpSink sink, int number) {
        var requests = new AtomicInteger();
        sink.answer(_ -> {
            boolean ended = restarted.getAsBoolean();
            if (ended) {
                released.complete(null);
            }
            if (ended || requests.incrementAndGet() < number) {
                return HttpSink.Answer.of(200);
            }
            heldUp.complete(null);
            released.orTimeout(SOON.toSeconds(), TimeUnit.SECONDS).join();
            return HttpSink.Answer.of(503);
        });
    }

    /** Ends the workflow once the target holds it up, and waits until Sluice has started another under its id. */
    private void end(Ending ending, Supplier<String> workflowId) {
        await().atMost(SOON).until(heldUp::isDone);
        String id = workflowId.get();
        Supplier<String> execution = () -> temporal.client()
                .newUntypedWorkflowStub(id)
                .describe()
                .getExecution()
                .getRunId();
        String first = execution.get();
        restarted = () -> !execution.get().equals(first);
        WorkflowStub workflow = temporal.client().newUntypedWorkflowStub(id);
        switch (ending) {
            case TERMINATE -> workflow.terminate("A test");
            case CANCEL -> workflow.cancel();
        }
        await().atMost(SOON).until(restarted::getAsBoolean);
        restarted = () -> true;
    }

    private String pipelineId(FailingProject project) {
        return project.folder().replaceFirst(".*/", "");
    }
}
