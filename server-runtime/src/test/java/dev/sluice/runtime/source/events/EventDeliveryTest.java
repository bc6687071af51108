package dev.sluice.runtime.source.events;

import static dev.sluice.runtime.source.events.EventProject.SOON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.mongodb.client.model.Filters;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.runtime.platform.temporal.Temporal;
import dev.sluice.runtime.testkit.EventClient;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.HttpSink.Answer;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.bson.Document;
import org.bson.types.Decimal128;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class EventDeliveryTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private final EventProject project = new EventProject(runtime);
    private final EventClient sender = project.sender;
    private final HttpSink sink = new HttpSink();

    @AfterEach
    void close() {
        project.close();
        sink.close();
    }

    @Test
    void goodEventsReachMongoAndBadOnesLieInTheBucketAndShowInTheTree() throws Exception {
        String good = sender.send("prices", "{\"symbol\": \"ACME\", \"close\": \"12.50\"}")
                .messageId();
        String bad = sender.send("prices", "{\"symbol\": \"BOLT\", \"close\": \"n/a\"}")
                .messageId();

        project.awaitStored(1);
        Document stored = project.stored().find().first();
        assertThat(stored).containsEntry("_id", good + ".prices.1").containsEntry("close", Decimal128.parse("12.50"));
        assertThat(stored.get("_meta", Document.class)).containsEntry("messageId", good);
        await().atMost(SOON)
                .until(() -> !runtime.cli("failures", "list", "--pipeline", project.pipeline.toString(), "--json")
                        .out()
                        .isEmpty());
        assertThat(project.logKeys()).hasSize(1);
        String key = project.logKeys().getFirst();
        JsonNode log = project.log(key);
        assertThat(key)
                .matches("%s/%s/%s/%s/EventWorkflow-schema-\\d{20}\\.json"
                        .formatted(
                                log.get("organisationId").asText(),
                                log.get("projectId").asText(),
                                log.get("pipelineId").asText(),
                                bad));
        assertThat(log.get("originalInput")).hasToString("{\"symbol\":\"BOLT\",\"close\":\"n/a\"}");
        assertThat(log.get("error").fieldNames())
                .toIterable()
                .containsExactly("message", "type", "stack", "description");
        assertThat(log.at("/error/description").asText()).startsWith("close is \"n/a\", which is not a decimal.");
    }

    @Test
    void aRepeatedRequestDoesNotReplaceWhatWasSentAfterIt() {
        runtime.apply(project.ref, """
                pipelines:
                  - pipelineCode: latest
                    startNodeId: store
                    nodes: {store: {type: end, target_id: t}}
                    targets: {t: {connector: local-mongodb, collection: prices, keyFields: [symbol]}}
                """);
        sender.send("latest", "{\"symbol\": \"A\", \"close\": 1}", "Idempotency-Key", "first");
        sender.send("latest", "{\"symbol\": \"A\", \"close\": 2}");
        await().atMost(SOON).until(() -> project.stored().countDocuments(Filters.eq("close", 2)) == 1);

        sender.send("latest", "{\"symbol\": \"A\", \"close\": 1}", "Idempotency-Key", "first");
        sender.send("latest", "{\"symbol\": \"B\", \"close\": 3}");

        project.awaitStored(2);
        assertThat(project.stored().find(Filters.eq("symbol", "A")).first()).containsEntry("close", 2);
    }

    @Test
    void aShortOutageIsWaitedOutForAsLongAsTheTargetAsks() {
        project.addAlerts(sink);
        sink.answer(_ -> sink.requests().isEmpty() ? new Answer(429, Map.of("Retry-After", "2"), "") : Answer.of(200));

        sender.send("alerts", "{}");

        await().atMost(SOON).until(() -> sink.received().size() == 1);
        List<HttpSink.Request> tries = sink.requests();
        assertThat(tries.getLast().body()).isEqualTo(tries.getFirst().body());
        assertThat(Duration.between(tries.getFirst().at(), tries.getLast().at()))
                .isGreaterThanOrEqualTo(Duration.ofSeconds(2));
    }

    @Test
    void aLongOutageEndsInALogThatKnowsWhichTargetHasTheRecord() throws Exception {
        project.addAlerts(sink);
        sink.answer(503);

        String id = sender.send("alerts", "{}").messageId();

        await().atMost(SOON).until(() -> project.logKeys().size() == 1);
        JsonNode log = project.log(project.logKeys().getFirst());
        assertThat(log.at("/error/message").asText()).isEqualTo("webhook answered 503");
        assertThat(log.at("/context/deliveries").findValuesAsText("id")).containsExactly(id + ".prices.1");
        assertThat(project.stored().countDocuments()).isEqualTo(1);
        assertThat(sink.requests()).hasSizeGreaterThan(1);
    }

    @Test
    void aWorkerLogsNoFailureForABatchThatAnotherHasFinishedMeanwhile() throws Exception {
        project.addAlerts(sink);
        var entered = new CountDownLatch(1);
        var released = new CompletableFuture<Answer>();
        sink.answer(_ -> {
            entered.countDown();
            return released.join();
        });
        String id = sender.send("alerts", "{}").messageId();
        await().atMost(SOON).until(() -> entered.getCount() == 0);
        var inbox = new Inbox(runtime.mongo().getDatabase("sluice"));
        Inbox.WaitingEvent event = inbox.find(id).orElseThrow();

        inbox.claims().of(event.pipelineId()).forEach(inbox::remove);
        released.complete(Answer.of(400));

        try (var temporal = new Temporal(runtime.credentials().temporalAddress(), "default")) {
            assertThat(temporal.client()
                            .newUntypedWorkflowStub(event.workflowId())
                            .getResult(Integer.class))
                    .isZero();
        }
        assertThat(project.logKeys()).isEmpty();
    }

    @Test
    void aPipelineWhoseTargetHangsDelaysNoOther() {
        project.addAlerts(sink);
        var entered = new CountDownLatch(1);
        var released = new CompletableFuture<Answer>();
        sink.answer(_ -> {
            entered.countDown();
            return released.join();
        });
        sender.send("alerts", "{}");
        await().atMost(SOON).until(() -> entered.getCount() == 0);

        sender.send("prices", "{}");

        project.awaitStored(2);
        assertThat(sink.received()).isEmpty();
        released.complete(Answer.of(200));
        await().atMost(SOON).until(() -> !sink.received().isEmpty());
    }

    @Test
    void aPausedPipelineHoldsEventsUntilItGoesOn() {
        project.addAlerts(sink);
        project.setState(null, true);
        sender.send("prices", "{\"held\": true}").messageId();
        sender.send("alerts", "{}");
        await().atMost(SOON).until(() -> !sink.received().isEmpty());
        assertThat(project.stored().countDocuments(Filters.exists("held"))).isZero();

        project.setState(null, false);

        project.awaitStored(2);
    }

    @Test
    void workRunsOnTheQueueOfThePipelineElseItsProjectElseItsOrganisation() throws Exception {
        String organisation = project.ref.organisation();
        assertThat(queueOfNextEvent()).isEqualTo("default");

        runtime.apply("organisation: {code: %s, processorId: org-queue}\nproject: main".formatted(organisation));
        assertThat(queueOfNextEvent()).isEqualTo("org-queue");

        runtime.apply("organisation: %s\nproject: {code: main, processorId: project-queue}".formatted(organisation));
        assertThat(queueOfNextEvent()).isEqualTo("project-queue");

        var current = runtime.api().call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(project.pipeline));
        ObjectNode edited = current.definition().<ObjectNode>deepCopy().put("processorId", "own-queue");
        runtime.api()
                .call(
                        CatalogApi.SAVE_PIPELINE,
                        new CatalogApi.NewVersion(
                                project.pipeline, current.summary().version(), edited, null));
        assertThat(queueOfNextEvent()).isEqualTo("own-queue");
    }

    /** A failure log names its workflow, and Temporal says where that ran. */
    private String queueOfNextEvent() throws Exception {
        String id = sender.send("prices", "{\"close\": -1}").messageId();
        String key = await().atMost(SOON)
                .until(
                        () -> project.logKeys().stream()
                                .filter(each -> each.contains(id))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
        try (var temporal = new Temporal(runtime.credentials().temporalAddress(), "default")) {
            return temporal.client()
                    .newUntypedWorkflowStub(
                            project.log(key).at("/context/workflowId").asText())
                    .describe()
                    .getTaskQueue();
        }
    }
}
