package dev.sluice.runtime.source.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.model.Filters;
import dev.sluice.domain.api.KeyApi;
import dev.sluice.runtime.source.events.EventProject;
import dev.sluice.runtime.testkit.EventClient;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TriggerTest {
    private static final String KEY = "Idempotency-Key";

    private final TestRuntime runtime = SharedRuntime.get();
    private final EventProject project = new EventProject(runtime);
    private final EventClient sender = project.sender;

    @AfterEach
    void close() {
        project.close();
    }

    @Test
    void anEventIsAcknowledgedUnderEitherSetOfNames() {
        EventClient.Reply reply = sender.send("prices", "{}");

        assertThat(reply.body().path("message").asText()).isEqualTo("Started Processing");
        assertThat(reply.messageId()).matches("[A-Za-z0-9_-]+");
        assertThat(sender.post("", "{\"pipelineCode\": \"PRICES\", \"payload\": {}}")
                        .messageId())
                .isNotEqualTo(reply.messageId());
        project.awaitStored(2);
    }

    @Test
    void theKeyIsCheckedBeforeAnythingElse() {
        for (String key : Arrays.asList(null, "nonsense", project.key.substring(0, project.key.length() - 1))) {
            try (var unauthorized = new EventClient(runtime, key)) {
                assertThat(unauthorized.post("", "not json").refusal()).isEqualTo("401 UNAUTHORIZED");
                assertThat(unauthorized.post("/batch", "not json").refusal()).isEqualTo("401 UNAUTHORIZED");
            }
        }
    }

    @Test
    void aMalformedRequestIsRefusedWithItsCause() {
        String deep = "{\"a\":".repeat(70) + "1" + "}".repeat(70);
        Map.of(
                        "{\"pipeline_id\": ",
                        "not JSON",
                        "",
                        "not JSON",
                        "[]",
                        "must be a JSON object",
                        "{\"log_data\": {}}",
                        "pipeline_id is missing",
                        "{\"pipeline_id\": {\"$ne\": 1}, \"log_data\": {}}",
                        "as text",
                        "{\"pipeline_id\": \"prices\"}",
                        "log_data is missing",
                        "{\"pipeline_id\": \"prices\", \"log_data\": 5}",
                        "must be an object",
                        "{\"pipeline_id\": \"prices\", \"log_data\": " + deep + "}",
                        "nested more than")
                .forEach((body, cause) -> {
                    EventClient.Reply reply = sender.post("", body);
                    assertThat(reply.refusal()).isEqualTo("400 VALIDATION_ERROR");
                    assertThat(reply.body().path("error").asText()).contains(cause);
                });
        assertThat(sender.sendBatch("prices", List.of("{}", "7"))
                        .body()
                        .path("error")
                        .asText())
                .startsWith("logs[1] must be an object");
    }

    @Test
    void aKeyReachesOnlyItsOwnProject() {
        try (var other = new EventProject(runtime);
                var sink = new HttpSink()) {
            other.addAlerts(sink);

            assertThat(sender.send("alerts", "{}").refusal()).isEqualTo("404 NOT_FOUND");
        }
    }

    @Test
    void anEventMayBeOneMibAndABatchSixteen() {
        String large = "{\"text\": \"" + "x".repeat(1_000_000) + "\"}";
        String tooLarge = "{\"text\": \"" + "x".repeat(1_050_000) + "\"}";

        assertThat(sender.send("prices", tooLarge).refusal()).isEqualTo("413 TOO_LARGE");
        assertThat(sender.sendBatch("prices", List.of(tooLarge)).refusal()).isEqualTo("413 TOO_LARGE");
        assertThat(sender.sendBatch("prices", Collections.nCopies(17, large)).refusal())
                .isEqualTo("413 TOO_LARGE");
        assertThat(sender.sendBatch("prices", Collections.nCopies(16, large))
                        .body()
                        .path("messageIds"))
                .hasSize(16);
        project.awaitStored(16);
    }

    @Test
    void anEditOrARevokedKeyTakesEffectOnTheNextRequest() {
        assertThat(sender.send("prices", "{}").status()).isEqualTo(200);

        project.setState(false, null);
        assertThat(sender.send("prices", "{}").refusal()).isEqualTo("400 VALIDATION_ERROR");

        project.setState(true, null);
        assertThat(sender.send("prices", "{}").status()).isEqualTo(200);

        runtime.api().call(KeyApi.REVOKE, new KeyApi.OfKey(KeyApi.idOf(project.key)));
        assertThat(sender.send("prices", "{}").refusal()).isEqualTo("401 UNAUTHORIZED");
    }

    @Test
    void aRepeatedIdempotencyKeyGivesTheSameIdsAndDoublesNothing() {
        String first =
                sender.send("prices", "{\"n\": 1}", "Idempotency-Key", "a/b c").messageId();
        JsonNode batch = sender.sendBatch("prices", List.of("{}", "{}"), "Idempotency-Key", "other")
                .body();
        project.awaitStored(3);

        assertThat(sender.send("prices", "{\"n\": 1}", "Idempotency-Key", "a/b c")
                        .messageId())
                .isEqualTo(first);
        assertThat(sender.sendBatch("prices", List.of("{}", "{}"), "Idempotency-Key", "other")
                        .body())
                .isEqualTo(batch);
        sender.send("prices", "{\"last\": true}");
        await().atMost(EventProject.SOON).until(() -> project.stored().countDocuments(Filters.exists("last")) == 1);
        assertThat(project.stored().countDocuments()).isEqualTo(4);
    }

    @Test
    void aKeyWithAnotherBodyIsRefusedWhileTheFirstWaitsAndAfterItsDelivery() {
        project.setState(null, true);
        String first = sender.send("prices", "{\"a\": 1, \"b\": {\"c\": 2, \"d\": 3}}", KEY, "one")
                .messageId();
        assertThat(sender.sendBatch("prices", List.of("{\"n\": 1}", "{\"n\": 2}"), KEY, "many")
                        .status())
                .isEqualTo(200);
        Runnable check = () -> {
            assertThat(sender.send("prices", "{\"b\":{\"d\":3,\"c\":2},\"a\":1}", KEY, "one")
                            .messageId())
                    .isEqualTo(first);
            assertThat(List.of(
                            sender.send("prices", "{\"a\": 2}", KEY, "one"),
                            sender.send("prices", "{\"n\": 1}", KEY, "many"),
                            sender.sendBatch("prices", List.of("{\"n\": 1}"), KEY, "many"),
                            sender.sendBatch("prices", List.of("{\"n\": 2}", "{\"n\": 1}"), KEY, "many")))
                    .extracting(EventClient.Reply::refusal)
                    .containsOnly("422 IDEMPOTENCY_MISMATCH");
        };

        check.run();
        project.setState(null, false);
        project.awaitStored(3);
        check.run();
    }

    @Test
    void ofBodiesThatComeAtOnceUnderOneKeyOneIsTaken() {
        List<Integer> statuses = IntStream.range(0, 16)
                .boxed()
                .gather(Gatherers.mapConcurrent(
                        16,
                        n -> sender.send("prices", "{\"n\": " + n + "}", KEY, "k")
                                .status()))
                .toList();

        assertThat(statuses).containsOnly(200, 422).containsOnlyOnce(200);
        project.awaitStored(1);
        assertThat(project.stored().countDocuments(Filters.eq("n", statuses.indexOf(200))))
                .isOne();
    }
}
