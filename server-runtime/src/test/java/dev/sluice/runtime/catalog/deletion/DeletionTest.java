package dev.sluice.runtime.catalog.deletion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.model.Filters;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.DeletionApi;
import dev.sluice.domain.api.DeletionApi.Impact;
import dev.sluice.domain.api.DeletionApi.Kind;
import dev.sluice.domain.api.DeletionApi.Loss;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.TenantApi;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.platform.temporal.Temporal;
import dev.sluice.runtime.testkit.EventClient;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import io.minio.StatObjectArgs;
import io.temporal.api.enums.v1.WorkflowExecutionStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DeletionTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private final AdminApi api = runtime.api();
    private final FileProject rig = FileProject.typed();
    private final PipelineRef pipeline = rig.pipeline();
    private final ProjectRef project = pipeline.project();
    private final String pipelineId = api.call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(pipeline))
            .summary()
            .pipelineId();
    private final EventClient sender = new EventClient(runtime, runtime.createKey(project));

    @AfterEach
    void close() {
        sender.close();
    }

    @Test
    void eachKindOfLossIsCountedMustBeAcceptedAndIsThenClearedAway() {
        rig.load(FileProject.csv(1, 5, n -> n <= 2));
        pause();
        sender.sendBatch(rig.code(), List.of("{}", "{}", "{}"));
        Receipt held = rig.load(FileProject.csv(6, 7));
        String job = api.call(
                        ReplayApi.START,
                        new ReplayApi.NewReplay(Selection.of(pipeline.toString()), null, null, null, null))
                .id();

        List<Loss> lost = impact().lost();

        assertThat(lost)
                .containsExactly(
                        new Loss(Kind.OPEN_FAILURES, 2),
                        new Loss(Kind.WAITING_EVENTS, 3),
                        new Loss(Kind.UNFINISHED_RUNS, 1),
                        new Loss(Kind.UNFINISHED_REPLAYS, 1),
                        new Loss(Kind.VERSIONS, 2));
        for (Loss overlooked : lost) {
            assertThatThrownBy(() -> delete(lost.stream()
                            .filter(loss -> !loss.equals(overlooked))
                            .toList()))
                    .hasMessageContaining(
                            "would now lose " + overlooked.kind().describe(overlooked.count()) + ", which");
        }

        delete(lost);

        assertThat(sender.send(rig.code(), "{}").refusal()).isEqualTo("404 NOT_FOUND");
        eventually(() -> {
            assertThat(waitingEvents()).isZero();
            assertThat(api.call(RunApi.GET, new RunApi.OfRun(held.runId())).reason())
                    .contains(pipeline + " was deleted");
            assertThat(api.call(ReplayApi.JOB, new ReplayApi.OfJob(job)).status())
                    .isEqualTo(ReplayApi.JobStatus.CANCELLED);
        });
        assertThatThrownBy(() -> api.call(RunApi.AGAIN, new RunApi.Restart(held.runId(), null)))
                .hasMessageContaining("was deleted");
        assertThat(rig.numbers()).containsExactly(3, 4, 5);
    }

    @Test
    void failureLogsStayInTheBucketArchivedAndLeaveTheTree() throws Exception {
        rig.load(FileProject.csv(1, 2, n -> n == 1));
        String objectKey = rig.failures("open").getFirst().path("objectKey").asText();
        String folder = String.join("/", List.of(objectKey.split("/")).subList(0, 3));

        assertThat(delete(impact().lost()).logFolder()).isEqualTo(folder);

        eventually(
                () -> assertThat(runtime.cli("failures", "list", "--pipeline", folder, "--status", "archived", "--json")
                                .jsonLines())
                        .extracting(log -> log.path("objectKey").asText())
                        .containsExactly(objectKey));
        assertThat(runtime.minio()
                        .statObject(StatObjectArgs.builder()
                                .bucket(runtime.credentials().s3().failureBucket())
                                .object(objectKey)
                                .build())
                        .size())
                .isPositive();
        assertThat(Json.text(api.call(FailureApi.TREE))).doesNotContain(pipelineId);
    }

    @Test
    void whatArrivesAfterTheQuestionStopsTheDeletion() {
        List<Loss> before = impact().lost();
        rig.load(FileProject.csv(1, 2, n -> n == 1));
        assertThatThrownBy(() -> delete(before)).hasMessageContaining("would now lose 1 open failure,");

        pause();
        sender.send(rig.code(), "{\"n\": 7}").messageId();
        List<Loss> later = impact().lost();
        sender.send(rig.code(), "{\"n\": 8}").messageId();
        assertThatThrownBy(() -> delete(later)).hasMessageContaining("would now lose 2 waiting events,");

        api.call(CatalogApi.SET_STATE, new CatalogApi.NewState(pipeline, null, false));
        eventually(() -> assertThat(rig.numbers()).containsExactlyInAnyOrder(2, 7, 8));
    }

    @Test
    void everyEventThatGotA200DuringTheDeletionIsInItsCount() throws Exception {
        pause();
        var accepted = new AtomicLong();
        List<Future<String>> senders = new ArrayList<>();
        Impact lost;
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < 8; i++) {
                senders.add(threads.submit(() -> sendUntilRefused(accepted)));
            }
            eventually(() -> assertThat(accepted).hasValueGreaterThan(50));
            lost = delete(List.of(new Loss(Kind.WAITING_EVENTS, Long.MAX_VALUE), new Loss(Kind.VERSIONS, 2)));
        }

        for (Future<String> each : senders) {
            assertThat(each.get()).isEqualTo("404 NOT_FOUND");
        }
        assertThat(lost.lost().getFirst().count()).isGreaterThanOrEqualTo(accepted.get());
        eventually(() -> assertThat(waitingEvents()).isZero());
    }

    @Test
    void workThatWaitsForADeadTargetEnds() {
        try (var sink = new HttpSink();
                var temporal = new Temporal(runtime.credentials().temporalAddress(), "default")) {
            sink.answer(503);
            rig.deliverTo(sink).define(FileProject.TYPED);
            sender.send(rig.code(), "{\"n\": 7}").messageId();
            String key = rig.key("stuck", "csv");
            rig.put(key, FileProject.csv(1, 2));
            eventually(() -> assertThat(sink.requests())
                    .extracting(request -> request.body().size())
                    .contains(1, 2));
            List<String> workflows = List.of(
                    "events-"
                            + runtime.mongo()
                                    .getDatabase("sluice")
                                    .getCollection("inboxClaims")
                                    .distinct("_id", Filters.eq("pipelineId", pipelineId), String.class)
                                    .first(),
                    "file-" + rig.receipts().getFirst().runId() + "-1");

            delete(impact().lost());

            assertThat(rig.settled(key).status()).isEqualTo(RunApi.Status.CANCELLED);
            eventually(() -> assertThat(workflows)
                    .extracting(id -> temporal.client()
                            .newUntypedWorkflowStub(id)
                            .describe()
                            .getStatus())
                    .containsOnly(WorkflowExecutionStatus.WORKFLOW_EXECUTION_STATUS_TERMINATED));
        }
    }

    @Test
    void aNewPipelineOfTheSameNameStartsAfresh() {
        rig.load(FileProject.csv(1, 2, n -> n == 1));
        delete(impact().lost());

        rig.define(FileProject.TYPED);
        sender.send(rig.code(), "{\"n\": 7}").messageId();

        eventually(() -> assertThat(rig.numbers()).containsExactlyInAnyOrder(2, 7));
        eventually(() -> assertThat(impact().lost()).containsExactly(new Loss(Kind.VERSIONS, 1)));
        assertThat(rig.receipts()).isEmpty();
    }

    @Test
    void deletingAnOrganisationTakesItsProjectsKeysAndConnectors() {
        runtime.apply(project, "connectors: {desk: {type: http, url: 'http://127.0.0.1:9/in'}}");
        api.call(
                TenantApi.CREATE_PROJECT,
                new TenantApi.NewProject(new ProjectRef(project.organisation(), "spare"), null, false));
        String projectId = api.call(TenantApi.EDIT_PROJECT, new TenantApi.ProjectEdit(project, null, null))
                .projectId();

        assertThat(deleteOrganisation().lost())
                .containsExactly(
                        new Loss(Kind.PROJECTS, 2),
                        new Loss(Kind.PIPELINES, 1),
                        new Loss(Kind.VERSIONS, 1),
                        new Loss(Kind.KEYS, 1),
                        new Loss(Kind.CONNECTORS, 1));

        assertThat(sender.send(rig.code(), "{}").refusal()).isEqualTo("401 UNAUTHORIZED");
        assertThat(api.call(CatalogApi.CATALOG).organisations())
                .noneMatch(each -> each.code().equals(project.organisation()));
        for (String collection : List.of("connectors", "apiKeys", "pipelines")) {
            assertThat(runtime.mongo()
                            .getDatabase("sluice")
                            .getCollection(collection)
                            .countDocuments(Filters.eq("projectId", projectId)))
                    .as(collection)
                    .isZero();
        }
    }

    private String sendUntilRefused(AtomicLong accepted) {
        for (int sent = 0; sent < 5000; sent++) {
            EventClient.Reply reply = sender.send(rig.code(), "{}");
            if (reply.status() != 200) {
                return reply.refusal();
            }
            accepted.incrementAndGet();
        }
        return "never refused";
    }

    private void pause() {
        api.call(CatalogApi.SET_STATE, new CatalogApi.NewState(pipeline, null, true));
    }

    private Impact impact() {
        return api.call(DeletionApi.PIPELINE_IMPACT, new CatalogApi.OfPipeline(pipeline));
    }

    private Impact delete(List<Loss> accepted) {
        return api.call(DeletionApi.DELETE_PIPELINE, new DeletionApi.PipelineDeletion(pipeline, accepted));
    }

    private Impact deleteOrganisation() {
        Impact impact =
                api.call(DeletionApi.ORGANISATION_IMPACT, new CatalogApi.OfOrganisation(project.organisation()));
        return api.call(
                DeletionApi.DELETE_ORGANISATION,
                new DeletionApi.OrganisationDeletion(project.organisation(), impact.lost()));
    }

    private long waitingEvents() {
        return runtime.mongo()
                .getDatabase("sluice")
                .getCollection("inbox")
                .countDocuments(Filters.eq("pipelineId", pipelineId));
    }

    private static void eventually(ThrowingRunnable assertion) {
        await().atMost(FileProject.PATIENCE).untilAsserted(assertion);
    }
}
