package dev.sluice.runtime.target;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.platform.home.RuntimeLog;
import dev.sluice.runtime.platform.store.StoreAccess;
import dev.sluice.runtime.platform.temporal.Temporal;
import dev.sluice.runtime.testkit.EventClient;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.HttpSink.Answer;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.SlackStandIn;
import dev.sluice.runtime.testkit.TestPostgres;
import dev.sluice.runtime.testkit.TestRuntime;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** One event goes to every kind of target through a real runtime, and then every secret is searched for. */
class PlantedSecretTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private final ProjectRef project = TestRuntime.newProject();

    @Test
    void noSecretReachesAReplyAnExportTheLogAFailureLogOrTemporal() throws Exception {
        TestPostgres postgres = TestPostgres.get();
        String schema = postgres.newSchema();
        StoreAccess store = runtime.credentials().s3();
        try (var sink = new HttpSink();
                var slack = new SlackStandIn()) {
            sink.answer(request -> new Answer(
                    403, Map.of(), request.path() + " " + request.headers().entrySet()));
            var applied = runtime.apply(project, """
                    connectors:
                      web: {type: http, url: "%s?key=url-s3cret", headers: {X-Token: header-s3cret}, user: ann, password: basic-s3cret}
                      chat: {type: slack, token: %s, apiUrl: "%s"}
                      sql: {type: postgres, url: "%s", user: %s, password: %s}
                      locked: {type: postgres, url: "%4$s?password=wrong-s3cret", user: %5$s}
                      mongo: {type: mongodb, uri: "%s", database: d}
                      lake: {type: s3, endpoint: "%s", bucket: %s, accessKey: access-s3cret, secretKey: secret-s3cret}
                    pipelines:
                      - pipelineCode: all
                        startNodeId: fan
                        nodes:
                          fan: {type: condition-branching, filters: {all: {next: [web, chat, sql, locked, mongo, lake, own]}}}
                          web: {type: end, target_id: web}
                          chat: {type: end, target_id: chat}
                          sql: {type: end, target_id: sql}
                          locked: {type: end, target_id: locked}
                          mongo: {type: end, target_id: mongo}
                          lake: {type: end, target_id: lake}
                          own: {type: end, target_id: own}
                        targets:
                          web: {connector: web}
                          chat: {connector: chat, channel: "#alerts"}
                          sql: {connector: sql, table: %s.rows}
                          locked: {connector: locked, table: rows}
                          mongo: {connector: mongo, collection: rows}
                          lake: {connector: lake}
                          own: {connector: local-objects, format: parquet}
                    """.formatted(
                            sink.url(),
                            SlackStandIn.TOKEN,
                            slack.apiUrl(),
                            postgres.url(),
                            TestPostgres.USER,
                            TestPostgres.PASSWORD,
                            runtime.credentials().mongoUri().replaceFirst(":[^:@]+@", ":mongo-s3cret@"),
                            store.endpoint(),
                            store.dataBucket(),
                            schema));
            try (var sender = new EventClient(runtime, runtime.createKey(project))) {
                sender.send("all", "{\"n\": 1}").messageId();
            }
            String pipeline = project.pipeline("all").toString();

            List<JsonNode> logs = await().atMost(Duration.ofMinutes(2))
                    .until(
                            () -> runtime.cli("failures", "list", "--pipeline", pipeline, "--json")
                                    .jsonLines(),
                            found -> found.size() == 4);

            assertThat(logs)
                    .extracting(log -> log.at("/context/nodeId").asText())
                    .containsExactlyInAnyOrder("web", "locked", "mongo", "lake");
            assertThat(postgres.run("SELECT n FROM " + schema + ".rows")).containsExactly("1");
            assertThat(slack.posted()).hasSize(1);
            assertThat(List.of(
                            Json.text(applied),
                            Json.text(runtime.api().call(CatalogApi.CATALOG)),
                            runtime.cli("export", "--project", project.toString())
                                    .out(),
                            Files.readString(RuntimeLog.file(runtime.home())),
                            logs.toString(),
                            history(logs.getFirst().at("/context/workflowId").asText())))
                    .allSatisfy(text -> assertThat(text).isNotEmpty().doesNotContain("s3cret"));
        }
    }

    /** A workflow history in which payloads are text and not base64. */
    private String history(String workflowId) {
        try (var temporal = new Temporal(runtime.credentials().temporalAddress(), "default")) {
            temporal.client().newUntypedWorkflowStub(workflowId).getResult(Object.class);
            String events =
                    temporal.client().fetchHistory(workflowId).getEvents().toString();
            assertThat(events).contains("pipelineVersion");
            return events;
        }
    }
}
