package dev.sluice.runtime.monitor.overview;

import static dev.sluice.runtime.testkit.FailingProject.SOON;
import static dev.sluice.runtime.testkit.FailingProject.ZERO_FOR_NA;
import static dev.sluice.runtime.testkit.FailingProject.records;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.domain.api.OverviewApi.Counts;
import dev.sluice.domain.api.OverviewApi.Health;
import dev.sluice.domain.api.OverviewApi.State;
import dev.sluice.domain.api.OverviewApi.Whereabouts;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.TrafficApi.Period;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.runtime.testkit.FailingProject;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.PipelineOverview;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class OverviewTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private final FailingProject project = new FailingProject(runtime);
    private final PipelineOverview watched = new PipelineOverview(runtime, project.pipeline);

    @AfterEach
    void close() {
        project.close();
    }

    @Test
    void aRecordCountsOnceAtEachNodeAndOnceInEveryPeriod() throws Exception {
        runtime.apply(project.project, """
                pipelines:
                  - pipelineCode: prices
                    prepare: [{transformation_fn: trim, transformation_params: {key: symbol}}]
                    schema: {fields: [{name: close, type: decimal}]}
                    startNodeId: $route.1
                    nodes:
                      $route.1:
                        type: condition-branching
                        filters:
                          some: {filter: {check: {key: close, operator: gt, value: 0}}, next: [mark, store]}
                          high: {filter: {check: {key: close, operator: gt, value: 100}}, next: [refuse]}
                      mark: {type: transformation, transformation_fn: add_key, transformation_params: {key: a, value: 1}, next: [store]}
                      refuse: {type: transformation, transformation_fn: fail, transformation_params: {message: too high}}
                      store: {type: end, target_id: prices}
                    targets: {prices: {connector: local-mongodb, collection: prices}}
                """);
        project.send(records(7, "1"));
        project.send(records(5, "0"));
        project.send(records(3, "\"n/a\""));
        project.send(records(2, "500"));

        await().atMost(SOON).untilAsserted(() -> assertThat(watched.counts()).isEqualTo("7+5+5"));
        assertThat(watched.steps())
                .containsExactlyInAnyOrder(
                        "read 17/0",
                        "prepare 17/0",
                        "schema 14/3",
                        "$route.1 14/0",
                        "mark 9/0",
                        "store 9/0",
                        "refuse 0/2");
        for (Period period : Period.values()) {
            assertThat(watched.figures(period).counts()).isEqualTo(new Counts(7, 5, 5));
            assertThat(watched.figures(period).bars()).hasSize(period.bars());
        }
        assertThat(metrics())
                .contains(
                        "sluice_records_total{outcome=\"delivered\",pipeline=\"" + project.pipeline + "\"} 7.0",
                        "sluice_records_total{outcome=\"failed\",pipeline=\"" + project.pipeline + "\"} 5.0",
                        "sluice_failures_open{pipeline=\"" + project.pipeline + "\"} 5.0",
                        "sluice_service_up{service=\"mongodb\"} 1.0")
                .containsPattern("sluice_cache_lookups_total\\{result=\"hit\"} [1-9]")
                .contains("# HELP sluice_failures_open Failures that nobody has replayed or archived.")
                .doesNotContainPattern("(?m)^# HELP \\S+ *$");
    }

    @Test
    void anOutageShowsWhileItsEventWaitsAndItsRetriesCountNothing() throws Exception {
        assertThat(watched.connector("desk").health()).isEqualTo(Health.UNUSED);
        // The fourth try waits for its answer, so that the event cannot fail for the outage while it is looked at.
        var fourth = new CompletableFuture<HttpSink.Answer>();
        project.sink.answer(_ -> project.sink.requests().size() < 3 ? HttpSink.Answer.of(503) : fourth.join());
        String id = project.send(records(1, "1"), "Idempotency-Key", "once").getFirst();

        await().atMost(SOON).until(() -> project.sink.requests().size() >= 3);
        assertThat(watched.connector("desk").health()).isEqualTo(Health.DOWN);
        assertThat(watched.connector("desk").trouble()).contains("503");
        assertThat(watched.connector("local-mongodb").health()).isEqualTo(Health.WORKING);
        assertThat(watched.figures().backlog().events()).isEqualTo(1);
        assertThat(watched.figures().backlog().since()).isBefore(Instant.now());
        assertThat(watched.counts()).isEqualTo("0+0+0");
        assertThat(metrics())
                .contains(
                        "sluice_events_backlog{pipeline=\"" + project.pipeline + "\"} 1.0",
                        "sluice_connector_up{connector=\"desk\",project=\"" + project.project + "\"} 0.0");
        Whereabouts waiting = watched.message(id);
        assertThat(waiting.state()).isEqualTo(State.WAITING);
        assertThat(waiting.workflowId()).startsWith("events-");

        fourth.complete(HttpSink.Answer.of(200));
        await().atMost(SOON).until(() -> watched.figures().backlog().events() == 0);
        project.send(records(1, "1"), "Idempotency-Key", "once");
        await().atMost(SOON).until(() -> watched.figures().backlog().events() == 0);

        assertThat(watched.counts()).isEqualTo("1+0+0");
        assertThat(watched.connector("desk").health()).isEqualTo(Health.WORKING);
        assertThat(watched.message(" " + project.deliveries().getFirst() + "\n"))
                .extracting(Whereabouts::messageId, Whereabouts::state, Whereabouts::pipeline, Whereabouts::workflowId)
                .containsExactly(id, State.DELIVERED, project.pipeline, waiting.workflowId());
    }

    @Test
    void aFailedMessageIsFollowedThroughItsReplays() {
        List<String> ids = project.fail(records(2, "\"n/a\""));
        Whereabouts failed = watched.message(ids.getFirst());
        assertThat(failed.state()).isEqualTo(State.FAILED);
        assertThat(failed.failure().message()).contains("not a decimal");
        assertThat(failed.workflowId()).startsWith("events-");

        project.atRest(project.start(project.open, "[]", null));
        assertThat(watched.counts()).isEqualTo("0+0+2");
        project.atRest(project.start(project.open, ZERO_FOR_NA, null));

        assertThat(watched.counts()).isEqualTo("2+0+2");
        Whereabouts replayed = watched.message(ids.getFirst());
        assertThat(replayed.state()).isEqualTo(State.DELIVERED);
        assertThat(replayed.workflowId()).startsWith("replay-");
        assertThat(replayed.failure().status()).isEqualTo(FailureStatus.RESOLVED);
    }

    @Test
    void aFilesRowsAreKnownByIdAndRunningItAgainCountsNoneTwice() {
        FileProject fileProject = FileProject.typed();
        var files = new PipelineOverview(runtime, fileProject.pipeline());
        Receipt run = fileProject.load(FileProject.csv(1, 2500, n -> n == 1200));
        String first = fileProject.rows().find().first().getString("_id").replaceFirst("\\..*", "");
        String stem = first.substring(0, first.length() - 4);

        assertThat(files.counts()).isEqualTo("2499+0+1");
        assertThat(files.message(stem + "2500"))
                .extracting(Whereabouts::state, Whereabouts::runId, Whereabouts::workflowId)
                .containsExactly(State.DELIVERED, run.runId(), "file-" + run.runId() + "-1");
        assertThat(files.message(stem + "1200").state()).isEqualTo(State.FAILED);
        assertThat(List.of(stem + "2501", stem + "0000", stem, "a/b?c=東京", "."))
                .allSatisfy(id -> assertThat(files.message(id).state()).isEqualTo(State.UNKNOWN));
        assertThatThrownBy(() -> files.message("x".repeat(501))).hasMessageContaining("must be a message id");

        fileProject.define(FileProject.LENIENT);
        runtime.api().call(RunApi.AGAIN, new RunApi.Restart(run.runId(), null));
        fileProject.when(run.file(), again -> again.status() == RunApi.Status.SUCCEEDED);

        assertThat(files.counts()).isEqualTo("2500+0+1");
        assertThat(files.message(stem + "1200").state()).isEqualTo(State.DELIVERED);
    }

    private String metrics() throws Exception {
        try (HttpClient http = HttpClient.newHttpClient()) {
            return http.send(
                            HttpRequest.newBuilder(runtime.url().resolve("/metrics"))
                                    .header(
                                            "Authorization",
                                            "Bearer " + runtime.credentials().adminToken())
                                    .build(),
                            HttpResponse.BodyHandlers.ofString())
                    .body();
        }
    }
}
