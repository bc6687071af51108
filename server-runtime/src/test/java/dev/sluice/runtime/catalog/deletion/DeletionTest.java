package dev.sluice.runtime.catalog.deletion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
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
import dev.sluice.domain.target.SmtpKind.Tls;
import dev.sluice.runtime.platform.temporal.Temporal;
import dev.sluice.runtime.target.smtp.LoopbackMailServer;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.EventClient;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.SelfSignedCertificate;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestPostgres;
import dev.sluice.runtime.testkit.TestRuntime;
import io.minio.StatObjectArgs;
import io.temporal.api.enums.v1.WorkflowExecutionStatus;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.awaitility.core.ThrowingRunnable;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeletionTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private final AdminApi api = runtime.api();
    private final FileProject files = FileProject.typed();
    private final PipelineRef pipeline = files.pipeline();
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
        files.load(FileProject.csv(1, 5, n -> n <= 2));
        pause();
        sender.sendBatch(files.code(), List.of("{}", "{}", "{}"));
        Receipt held = files.load(FileProject.csv(6, 7));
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

        assertThat(sender.send(files.code(), "{}").refusal()).isEqualTo("404 NOT_FOUND");
        eventually(() -> {
            assertThat(waitingEvents()).isZero();
            assertThat(api.call(RunApi.GET, new RunApi.OfRun(held.runId())).reason())
                    .contains(pipeline + " was deleted");
            assertThat(api.call(ReplayApi.JOB, new ReplayApi.OfJob(job)).status())
                    .isEqualTo(ReplayApi.JobStatus.CANCELLED);
        });
        assertThatThrownBy(() -> api.call(RunApi.AGAIN, new RunApi.Restart(held.runId(), null)))
                .hasMessageContaining("was deleted");
        assertThat(files.numbers()).containsExactly(3, 4, 5);
    }

    @Test
    void failureLogsStayInTheBucketArchivedAndLeaveTheTree() throws Exception {
        files.load(FileProject.csv(1, 2, n -> n == 1));
        String objectKey = files.failures("open").getFirst().path("objectKey").asText();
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
    void whatArrivesAfterTheCountWasAcceptedStopsTheDeletion() {
        List<Loss> before = impact().lost();
        files.load(FileProject.csv(1, 2, n -> n == 1));
        assertThatThrownBy(() -> delete(before)).hasMessageContaining("would now lose 1 open failure,");

        pause();
        sender.send(files.code(), "{\"n\": 7}").messageId();
        List<Loss> later = impact().lost();
        sender.send(files.code(), "{\"n\": 8}").messageId();
        assertThatThrownBy(() -> delete(later)).hasMessageContaining("would now lose 2 waiting events,");

        api.call(CatalogApi.SET_STATE, new CatalogApi.NewState(pipeline, null, false));
        eventually(() -> assertThat(files.numbers()).containsExactlyInAnyOrder(2, 7, 8));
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
    void aRunThatIsDeletedMidwayHasAReceiptThatEqualsTheTarget() {
        int rows = 600_000;
        String key = files.key("large", "csv");
        files.put(key, FileProject.csv(1, rows));
        files.when(key, run -> run.delivered() > 0);
        // Like ingest --wait, this takes the first receipt that is not active.
        CompletableFuture<Receipt> awaited = CompletableFuture.supplyAsync(() -> files.settled(key));

        delete(List.of(new Loss(Kind.UNFINISHED_RUNS, 1), new Loss(Kind.VERSIONS, 1)));

        long atDeletion = files.rows().countDocuments();
        Receipt receipt = awaited.join();
        assertThat(receipt.status()).isEqualTo(RunApi.Status.CANCELLED);
        assertThat(receipt.delivered())
                .isLessThan(rows)
                .isEqualTo(atDeletion)
                .isEqualTo(files.rows().countDocuments());
    }

    @Test
    void aFailureThatIsLoggedWhileARunStopsRefusesTheDeletionAndTheRunGoesOn() {
        try (var sink = new HttpSink();
                var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            var answer = new CompletableFuture<HttpSink.Answer>();
            var batches = new AtomicLong();
            sink.answer(_ -> {
                batches.incrementAndGet();
                return answer.join();
            });
            files.deliverTo(sink).define(FileProject.TYPED);
            String key = files.key("slow", "csv");
            files.put(key, FileProject.csv(1, 3, n -> n == 1));
            Future<Impact> deletion;
            try {
                eventually(() -> assertThat(batches).hasPositiveValue());
                List<Loss> accepted = impact().lost();
                deletion = threads.submit(() -> delete(accepted));
                eventually(() -> assertThat(collection("pipelines")
                                .find(Filters.eq(pipelineId))
                                .first())
                        .containsKey("closedBy"));
            } finally {
                answer.complete(HttpSink.Answer.of(200));
            }

            assertThatThrownBy(deletion::get).hasMessageContaining("would now lose 1 open failure,");
            assertThat(FileProject.summary(files.when(key, run -> run.status().hasEnded())))
                    .isEqualTo("partial 3=2+0+1");
        }
    }

    @Test
    void aPipelineThatAKilledDeletionLeftClosedReopensAndLosesNoEvent() throws Exception {
        closeUntil(Instant.now().plus(Duration.ofHours(1)));
        String key = files.key("waiting", "csv");
        files.put(key, FileProject.csv(1, 2));
        files.when(key, run -> run.status() == RunApi.Status.QUEUED);

        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            Future<EventClient.Reply> event = threads.submit(() -> sender.send(files.code(), "{\"n\": 7}"));
            try {
                eventually(() -> assertThat(files.numbers()).containsExactly(7));
                assertThat(event).isNotDone();
            } finally {
                closeUntil(Instant.EPOCH);
            }
            assertThat(event.get().status()).isEqualTo(200);
        }
        eventually(() -> assertThat(files.numbers()).containsExactlyInAnyOrder(1, 2, 7));
    }

    @Test
    void anEventThatWaitsForADeadTargetIsGivenUp() {
        try (HttpSink sink = targetThatFallsSilent()) {
            sender.send(files.code(), "{\"n\": 7}").messageId();
            eventually(() -> assertThat(sink.requests()).isNotEmpty());
            String batchId = collection("inboxClaims")
                    .distinct("_id", Filters.eq("pipelineId", pipelineId), String.class)
                    .first();

            delete(impact().lost());

            awaitWorkflow("events-" + batchId, WorkflowExecutionStatus.WORKFLOW_EXECUTION_STATUS_TERMINATED);
        }
    }

    @Test
    void aRunThatWaitsForADeadTargetStopsAndIsCancelled() {
        try (HttpSink sink = deadTarget()) {
            Receipt run = startRunInto(sink);

            delete(impact().lost());

            files.when(run.file(), now -> now.status() == RunApi.Status.CANCELLED);
            awaitWorkflow("file-" + run.runId() + "-1", WorkflowExecutionStatus.WORKFLOW_EXECUTION_STATUS_COMPLETED);
        }
    }

    @Test
    void aRunThatOutlastsTheDeletionsWaitIsTerminated() {
        try (HttpSink sink = targetThatFallsSilent()) {
            Receipt run = startRunInto(sink);

            // The note that a deletion leaves for the cleanup when it has given up waiting.
            collection("deletedPipelines")
                    .insertOne(new Document("_id", pipelineId)
                            .append("organisationId", "o")
                            .append("projectId", "p")
                            .append("pipeline", pipeline.toString())
                            .append("deletedAt", Instant.EPOCH)
                            .append("cleared", false));
            announceCatalogWrite();

            files.when(run.file(), now -> now.status() == RunApi.Status.CANCELLED);
            awaitWorkflow("file-" + run.runId() + "-1", WorkflowExecutionStatus.WORKFLOW_EXECUTION_STATUS_TERMINATED);
        }
    }

    @Test
    void aNewPipelineOfTheSameNameStartsAfresh() {
        files.load(FileProject.csv(1, 2, n -> n == 1));
        delete(impact().lost());

        files.define(FileProject.TYPED);
        sender.send(files.code(), "{\"n\": 7}").messageId();

        eventually(() -> assertThat(files.numbers()).containsExactlyInAnyOrder(2, 7));
        eventually(() -> assertThat(impact().lost()).containsExactly(new Loss(Kind.VERSIONS, 1)));
        assertThat(files.receipts()).isEmpty();
    }

    @Test
    void deletingAnOrganisationTakesItsProjectsKeysAndConnectors() {
        runtime.apply(project, "connectors: {shop: {type: http, url: 'http://127.0.0.1:9/in'}}");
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

        assertThat(sender.send(files.code(), "{}").refusal()).isEqualTo("401 UNAUTHORIZED");
        assertThat(api.call(CatalogApi.CATALOG).organisations())
                .noneMatch(each -> each.code().equals(project.organisation()));
        for (String collection : List.of("connectors", "apiKeys", "pipelines")) {
            assertThat(collection(collection).countDocuments(Filters.eq("projectId", projectId)))
                    .as(collection)
                    .isZero();
        }
    }

    @Test
    void whatSourcesAndAlertsHaveStoredGoesWithTheOrganisation(@TempDir Path folder, @TempDir Path keyFolder)
            throws Exception {
        try (var mail = new LoopbackMailServer(Tls.STARTTLS, SelfSignedCertificate.create(keyFolder, "EC"))) {
            TestPostgres postgres = TestPostgres.get();
            String table = postgres.newSchema() + ".prices";
            postgres.run("CREATE TABLE %s AS SELECT 1 AS n, 1.5 AS close".formatted(table));
            Files.writeString(folder.resolve("a.csv"), FileProject.csv(2, 3, n -> n == 3));
            files.deliverTo(
                            """
                        {"shop": {"type": "postgres", "url": "%s", "user": "%s", "password": "%s"},
                         "post": %s}
                        """.formatted(postgres.url(), TestPostgres.USER, TestPostgres.PASSWORD, mail.connector()),
                            "{\"connector\": \"local-mongodb\", \"collection\": \"rows\"}")
                    .define(FileProject.TYPED + """
                        , "sources": {"shop": {"connector": "shop", "table": "%s"},
                                      "share": {"connector": "local-folder", "path": "%s", "stillFor": "0s", "every": "99h"}},
                        "alerts": {"expect": {"schedule": "0 0 29 2 *"}, "reports": {"connector": "post"}}
                        """.formatted(table, folder));
            Cli pull = runtime.cli("sources", "pull", "--pipeline", pipeline.toString(), "--wait");
            Bson ofPipeline = Filters.or(Filters.eq(pipelineId), Filters.eq("pipelineId", pipelineId));
            List<String> keys = collection("sourceStates")
                    .distinct("key", ofPipeline, String.class)
                    .into(new ArrayList<>());
            Bson theirs = Filters.or(ofPipeline, Filters.in("_id", keys), Filters.in("source", keys));
            List<String> names = List.of(
                    "sourceStates",
                    "sourceFiles",
                    "sourceFolders",
                    "pulledTables",
                    "pulledRows",
                    "expectedArrivals",
                    "reportMails");
            eventually(() -> assertThat(names)
                    .as("after %s", pull)
                    .allMatch(name -> collection(name).countDocuments(theirs) > 0));

            deleteOrganisation();

            eventually(
                    () -> assertThat(names).noneMatch(name -> collection(name).countDocuments(theirs) > 0));
        }
    }

    private String sendUntilRefused(AtomicLong accepted) {
        for (int sent = 0; sent < 5000; sent++) {
            EventClient.Reply reply = sender.send(files.code(), "{}");
            if (reply.status() != 200) {
                return reply.refusal();
            }
            accepted.incrementAndGet();
        }
        return "never refused";
    }

    private HttpSink deadTarget() {
        var sink = new HttpSink();
        sink.answer(503);
        files.deliverTo(sink).define(FileProject.TYPED);
        return sink;
    }

    /** Leaves the second try unanswered, so the shared runtime's short outage timeout cannot end the work before the cleanup does. */
    private HttpSink targetThatFallsSilent() {
        HttpSink sink = deadTarget();
        sink.answer(_ -> {
            if (!sink.requests().isEmpty()) {
                LockSupport.parkNanos(FileProject.TIMEOUT.toNanos());
            }
            return HttpSink.Answer.of(503);
        });
        return sink;
    }

    private Receipt startRunInto(HttpSink sink) {
        files.put(files.key("stuck", "csv"), FileProject.csv(1, 2));
        eventually(() -> assertThat(sink.requests()).isNotEmpty());
        return files.receipts().getFirst();
    }

    private void awaitWorkflow(String id, WorkflowExecutionStatus status) {
        try (var temporal = new Temporal(runtime.credentials().temporalAddress(), "default")) {
            eventually(() -> assertThat(temporal.client()
                            .newUntypedWorkflowStub(id)
                            .describe()
                            .getStatus())
                    .isEqualTo(status));
        }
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
        return collection("inbox").countDocuments(Filters.eq("pipelineId", pipelineId));
    }

    /** Writes what another process's deletion writes first. */
    private void closeUntil(Instant expiry) {
        collection("pipelines")
                .updateOne(
                        Filters.eq(pipelineId),
                        Updates.combine(Updates.set("closedBy", "killed"), Updates.set("closedUntil", expiry)));
        announceCatalogWrite();
    }

    private void announceCatalogWrite() {
        collection("catalogStamp")
                .updateOne(
                        Filters.empty(), Updates.set("stamp", UUID.randomUUID().toString()));
    }

    private MongoCollection<Document> collection(String name) {
        return runtime.mongo().getDatabase("sluice").getCollection(name);
    }

    private static void eventually(ThrowingRunnable assertion) {
        await().atMost(FileProject.TIMEOUT).untilAsserted(assertion);
    }
}
