package dev.sluice.runtime.cli.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.MongoCollection;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RuntimeCommandsTest {
    private final TestRuntime runtime = SharedRuntime.get();

    @Test
    void statusNamesTheJvmAndEachService() {
        JsonNode status = runtime.cli("status", "--json").json();

        assertThat(status.get("running").asBoolean()).isTrue();
        assertThat(status.get("url").asText()).isEqualTo(runtime.url().toString());
        assertThat(status.get("pid").asLong()).isEqualTo(runtime.pid());
        assertThat(status.get("services"))
                .extracting(
                        it -> it.get("name").asText(),
                        it -> it.get("state").asText(),
                        it -> it.get("pid").isNumber())
                .containsExactly(
                        tuple("mongodb", "running", true),
                        tuple("minio", "running", true),
                        tuple("temporal", "running", true),
                        tuple("activemq", "running", false));
    }

    @Test
    void credentialsOpenTheBuiltInDataDatabases() {
        JsonNode credentials = runtime.cli("credentials").json();

        assertThat(credentials.fieldNames())
                .toIterable()
                .containsExactly("url", "adminToken", "mongoUri", "temporalAddress", "webhookToken", "activemq", "s3");
        assertThat(credentials.get("activemq").fieldNames())
                .toIterable()
                .containsExactly("url", "user", "password", "queue");
        assertThat(credentials.get("s3").fieldNames())
                .toIterable()
                .contains("endpoint", "accessKey", "secretKey", "rawBucket", "failureBucket", "dataBucket");
        assertThat(credentials.at("/s3/rawBucket").asText()).isEqualTo("oss-raw");
        assertThat(credentials.at("/activemq/queue").asText()).isEqualTo("oss-file-notifier");
        MongoCollection<Document> prices =
                runtime.data(TestRuntime.newProject()).getCollection("prices");
        prices.insertOne(new Document("close", 1));
        assertThat(prices.countDocuments()).isOne();
    }

    @Test
    void theUrlAndTheTokenReachARuntimeWithoutItsHome(@TempDir Path elsewhere) {
        Map<String, String> environment =
                new HashMap<>(Map.of("SLUICE_HOME", elsewhere.toString(), "SLUICE_URL", runtime.url() + "/"));

        assertThat(Cli.run(environment, "status").err()).contains("SLUICE_TOKEN is not");
        environment.put("SLUICE_TOKEN", "wrong");
        assertThat(Cli.run(environment, "status").exitCode()).isEqualTo(1);
        environment.put("SLUICE_TOKEN", runtime.credentials().adminToken());
        assertThat(Cli.run(environment, "status").out()).contains("is running at " + runtime.url());
    }
}
