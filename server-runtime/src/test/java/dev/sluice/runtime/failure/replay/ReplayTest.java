package dev.sluice.runtime.failure.replay;

import static dev.sluice.runtime.testkit.FailingProject.SOON;
import static dev.sluice.runtime.testkit.FailingProject.ZERO_FOR_NA;
import static dev.sluice.runtime.testkit.FailingProject.json;
import static dev.sluice.runtime.testkit.FailingProject.records;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Counts;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.FailureApi.LogSummary;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ReplayApi.Edit;
import dev.sluice.domain.api.ReplayApi.Job;
import dev.sluice.domain.api.ReplayApi.JobStatus;
import dev.sluice.domain.api.ReplayApi.NewReplay;
import dev.sluice.domain.api.ReplayApi.OfJob;
import dev.sluice.domain.api.ReplayApi.RecordOutcome;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FailingProject;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private final FailingProject prices = new FailingProject(runtime);

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        prices.close();
    }

    @Test
    void aRepairIsPreviewedReplayedAndSaved() throws Exception {
        List<String> repairable = prices.fail(records(30, "\"n/a\""));
        prices.fail(records(4, "\"tbd\""));
        Map<String, String> logs = prices.logs();
        String steps =
                Files.writeString(folder.resolve("fix.json"), ZERO_FOR_NA).toString();

        JsonNode preview = prices.cli("replay", "--all", "--repair", steps, "--preview", "--json")
                .json();
        assertThat(List.of(
                        preview.path("passed").asInt(), preview.path("failed").asInt()))
                .containsExactly(30, 4);
        assertThat(preview.at("/causes/0/examples/0/error").asText()).contains("\"tbd\"");
        assertThat(preview.at("/passing/0/after/close").asText()).isEqualTo("0");
        assertThat(prices.sink.requests()).isEmpty();
        assertThat(prices.logs()).isEqualTo(logs);

        Cli replay = prices.cli("replay", "--all", "--repair", steps, "--wait", "--json");
        assertThat(replay.exitCode()).isEqualTo(3);
        assertThat(Stream.of("status", "selected", "delivered", "filtered", "failed")
                        .map(name -> replay.json().path(name).asText()))
                .containsExactly("partial", "34", "30", "0", "4");
        assertThat(prices.deliveries())
                .containsExactlyElementsOf(
                        repairable.stream().map(id -> id + ".desk.1").toList());
        assertThat(prices.counts()).isEqualTo(new Counts(4, 0, 30, 0));
        assertThat(prices.logs()).containsAllEntriesOf(logs).hasSize(38);
        assertThat(runtime.cli(
                                "failures",
                                "jobs",
                                "records",
                                replay.json().path("id").asText(),
                                "--json")
                        .jsonLines())
                .extracting(line -> line.path("outcome").asText())
                .hasSize(34)
                .endsWith("delivered", "failed", "failed", "failed", "failed");

        assertThat(prices.cli("save-repair", steps).out()).contains("version 2");
        assertThat(prices.cli("save-repair", steps).out()).contains("version 2");
        prices.send(records(1, "\"n/a\""));
        await().atMost(SOON)
                .untilAsserted(
                        () -> assertThat(prices.stored().countDocuments()).isEqualTo(31));
    }

    @Test
    void aNewFailureJoinsTheHistoryUnderTheSameId() {
        prices.fail(records(1, "\"n/a\""));
        String id = prices.list(prices.open).getFirst().id();
        prices.sink.answer(422);

        assertThat(prices.atRest(prices.start(prices.open, ZERO_FOR_NA, null)).status())
                .isEqualTo(JobStatus.PARTIAL);

        assertThat(prices.list(prices.all))
                .extracting(Failure::id, Failure::step, Failure::attempts)
                .containsExactly(tuple(id, "notify", 2));
        assertThat(prices.detail(id).history())
                .extracting(LogSummary::attempt, LogSummary::activity)
                .containsExactly(tuple(1, "EventWorkflow-schema"), tuple(2, "ReplayWorkflow-deliver"));
        assertThat(prices.detail(id).log().originalInput().path("close").asText())
                .isEqualTo("n/a");
        assertThat(prices.causes(prices.open))
                .extracting(FailureApi.Cause::step)
                .containsExactly("notify");
    }

    @Test
    void aTargetThatHasTheRecordIsSkipped() {
        prices.sink.answer(422);
        prices.fail(records(2, "5"));
        prices.stored().deleteMany(new Document());
        prices.sink.answer(200);

        assertThat(prices.atRest(prices.start(prices.open, null, null)).delivered())
                .isEqualTo(2);

        assertThat(prices.deliveries()).hasSize(2);
        assertThat(prices.stored().countDocuments()).isZero();
    }

    @Test
    void aRecordThatFailedOnTwoPathsIsSentOnce() {
        runtime.apply(prices.project, """
                connectors: {desk: {type: http, url: "%s"}}
                pipelines:
                  - pipelineCode: prices
                    startNodeId: both
                    nodes:
                      both: {type: condition-branching, filters: {all: {next: [one, two]}}}
                      one: {type: end, target_id: desk}
                      two: {type: end, target_id: desk}
                    targets: {desk: {connector: desk}}
                """.formatted(prices.sink.url()));
        prices.sink.answer(422);
        String message = prices.send(records(1, "5")).getFirst();
        prices.awaitOpen(2);
        assertThat(runtime.api()
                        .call(FailureApi.MESSAGES, new FailureApi.PageRequest(prices.open, null, null))
                        .messages())
                .singleElement()
                .satisfies(only ->
                        assertThat(only.logs()).extracting(LogSummary::step).containsExactly("one", "two"));
        assertThat(prices.cli("replay", "--all", "--preview", "--json")
                        .json()
                        .path("passed")
                        .asInt())
                .isEqualTo(1);
        prices.sink.answer(200);

        Job job = prices.atRest(prices.start(prices.open, null, null));

        assertThat(List.of(job.selected(), job.delivered())).containsExactly(1L, 1L);
        assertThat(prices.deliveries()).containsExactly(message + ".desk.1", message + ".desk.2");
        assertThat(prices.counts()).isEqualTo(new Counts(0, 0, 2, 0));
    }

    @Test
    void aDoubleClickOnAnEditDeliversItOnceAndARepeatedEventDoesNotReopenIt() {
        prices.send(records(1, "\"n/a\""), "Idempotency-Key", "k");
        prices.awaitOpen(1);
        var request = new NewReplay(
                prices.all.withIds(List.of(prices.list(prices.open).getFirst().id())),
                null,
                new Edit(json("{\"symbol\": \"S0\", \"close\": 1.50}"), null),
                null,
                "form");

        Job job = runtime.api().call(ReplayApi.START, request);
        assertThat(runtime.api().call(ReplayApi.START, request).id()).isEqualTo(job.id());
        assertThat(prices.atRest(job).status()).isEqualTo(JobStatus.SUCCEEDED);
        prices.send(records(1, "\"n/a\""), "Idempotency-Key", "k");
        prices.send(records(1, "2"));

        await().atMost(SOON)
                .untilAsserted(() -> assertThat(prices.sink.received())
                        .extracting(envelope -> envelope.at("/data/close").asText())
                        .containsExactly("1.50", "2"));
        assertThat(prices.counts()).isEqualTo(new Counts(0, 0, 1, 0));
    }

    @Test
    void overlappingJobsDeliverEachRecordOnce() {
        prices.fail(records(120, "\"n/a\""));

        List<Job> jobs =
                IntStream.range(0, 3)
                        .parallel()
                        .mapToObj(_ -> prices.start(prices.open, ZERO_FOR_NA, 60))
                        .toList()
                        .stream()
                        .map(prices::atRest)
                        .toList();

        assertThat(prices.deliveries()).hasSize(120).doesNotHaveDuplicates();
        assertThat(jobs.stream().mapToLong(Job::delivered).sum()).isEqualTo(120);
        assertThat(jobs)
                .allSatisfy(job -> assertThat(job.delivered() + job.skipped()).isEqualTo(job.selected()));
        assertThat(prices.counts()).isEqualTo(new Counts(0, 0, 120, 0));
    }

    @Test
    void withTheTargetDownItPausesAfterOneTryAndLosesNothing() throws Exception {
        prices.fail(records(25, "\"n/a\""));
        prices.sink.answer(503);
        String steps =
                Files.writeString(folder.resolve("fix.json"), ZERO_FOR_NA).toString();

        Cli replay = prices.cli("replay", "--all", "--repair", steps, "--wait", "--json");

        assertThat(replay.exitCode()).isEqualTo(3);
        assertThat(replay.json().path("status").asText()).isEqualTo("paused");
        assertThat(replay.err()).contains("503", "jobs resume");
        assertThat(prices.sink.requests())
                .singleElement()
                .satisfies(request -> assertThat(request.body()).hasSize(10));
        assertThat(prices.counts()).isEqualTo(new Counts(25, 0, 0, 0));
        assertThat(prices.logs()).hasSize(25);

        prices.fail(records(1, "\"n/a\""));
        prices.sink.answer(200);
        Cli resumed = runtime.cli(
                "failures", "jobs", "resume", replay.json().path("id").asText(), "--wait");

        assertThat(resumed.out()).contains("succeeded: 25 selected, 25 delivered");
        assertThat(resumed.exitCode()).isZero();
        assertThat(prices.deliveries()).hasSize(25).doesNotHaveDuplicates();
        assertThat(prices.counts()).isEqualTo(new Counts(1, 0, 25, 0));
    }

    @Test
    void whenTheWholeFirstBatchFailsItPausesAndAResumeTakesTheCurrentVersion() {
        prices.fail(records(25, "\"n/a\""));

        Job paused = prices.atRest(prices.start(prices.open, null, null));

        assertThat(paused.failed()).isEqualTo(10);
        assertThat(paused.reason()).contains("first 10 records all failed", "\"n/a\"");
        assertThat(prices.counts().open()).isEqualTo(25);

        prices.define("pipelineName: No schema");
        Job ended = prices.atRest(prices.resume(paused, null));

        assertThat(ended)
                .extracting(Job::status, Job::delivered, Job::pipelineVersion)
                .containsExactly(JobStatus.PARTIAL, 15L, 2);
    }

    @Test
    void aRateLimitSpreadsTheRecordsAndCancellingLeavesTheRestOpen() {
        prices.fail(records(500, "\"n/a\""));
        Job job = prices.start(prices.open, ZERO_FOR_NA, 2);
        await().atMost(SOON).until(() -> prices.job(job.id()).delivered() >= 6);

        Job cancelled = prices.atRest(runtime.api().call(ReplayApi.CANCEL, new OfJob(job.id())));

        assertThat(cancelled.status()).isEqualTo(JobStatus.CANCELLED);
        assertThat(prices.sink.requests())
                .allSatisfy(request -> assertThat(request.body()).hasSize(2));
        assertThat(Duration.between(
                        job.createdAt(), prices.sink.requests().get(2).at()))
                .isGreaterThan(Duration.ofMillis(1900));
        assertThat(prices.counts()).isEqualTo(new Counts(500 - cancelled.delivered(), 0, cancelled.delivered(), 0));
        assertThat(runtime.api()
                        .call(
                                ReplayApi.RECORDS,
                                new ReplayApi.RecordsRequest(job.id(), RecordOutcome.PENDING, null, 1000))
                        .records())
                .hasSize(500 - (int) cancelled.delivered());
        assertThat(runtime.cli("failures", "jobs", "resume", job.id()).err()).contains("is over (cancelled)");
    }

    @Test
    void aPausedPipelineHoldsItsReplays() {
        prices.fail(records(1, "\"n/a\""));
        runtime.api().call(CatalogApi.SET_STATE, new CatalogApi.NewState(prices.pipeline, null, true));

        Job job = prices.atRest(prices.start(prices.open, ZERO_FOR_NA, null));

        assertThat(job.reason()).contains("is paused. Unpause it");
        assertThat(prices.sink.requests()).isEmpty();
    }

    @Test
    void whatCannotBeReplayedIsRefusedBeforeAJobExists() throws Exception {
        String wrong = Files.writeString(folder.resolve("wrong.json"), "[{\"transformation_fn\": \"mend\"}]")
                .toString();

        assertThat(prices.cli("replay", "--all", "--repair", wrong).err()).contains("mend");
        assertThat(prices.cli("replay", "--all", "--text", "a,b").err()).contains("exactly one failure");
        assertThat(prices.cli("replay", "--id", "x", "--record", wrong).err()).contains("is a list");
        assertThat(prices.cli("replay").exitCode()).isEqualTo(2);
        assertThat(prices.cli("jobs", "--json").out()).isEmpty();

        Cli nothing = prices.cli("replay", "--all", "--wait");
        assertThat(nothing.out()).contains("succeeded: 0 selected");
        assertThat(nothing.exitCode()).isZero();
    }
}
