package dev.sluice.runtime.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.runtime.platform.SetupException;
import dev.sluice.runtime.platform.home.RuntimeLog;
import dev.sluice.runtime.platform.settings.Settings.TemporalAccess;
import dev.sluice.runtime.platform.temporal.Temporal;
import dev.sluice.runtime.platform.temporal.TemporalDiagnosis;
import dev.sluice.runtime.testkit.EventClient;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.PipelineOverview;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A process for each role, with a Temporal that wants TLS, a client certificate and an API key. */
@Tag("slow")
class RolesTest {
    private static TestCertificateAuthority authority;
    private static TemporalTlsProxy proxy;
    private static TestDeployment deployment;

    @BeforeAll
    static void guardTemporal(@TempDir Path folder) throws Exception {
        authority = new TestCertificateAuthority(folder);
        proxy = new TemporalTlsProxy(SharedRuntime.get().credentials().temporalAddress(), authority);
        deployment = new TestDeployment();
        deployment.set("temporal.address", proxy.address());
        deployment.set("temporal.caFile", authority.certificate("ca").toString());
        deployment.set(
                "temporal.certificateFile", authority.certificate("client").toString());
        deployment.set("temporal.keyFile", authority.key("client").toString());
        deployment.set("temporal.serverName", TestCertificateAuthority.SERVER_NAME);
        deployment.set("temporal.apiKey", TemporalTlsProxy.API_KEY);
    }

    @AfterAll
    static void stop() {
        deployment.close();
        proxy.close();
    }

    @Test
    void eachRoleDoesItsPartAndNoOther() throws Exception {
        TestRuntime api = deployment.start("--roles", "api");
        var files = new FileProject(api).define(FileProject.TYPED + ", \"processorId\": \"reports\"");
        String apiKey = api.createKey(files.pipeline().project());
        String file = files.key("march", "csv");
        files.put(file, FileProject.csv(1, 2));
        try (var sender = new EventClient(api, apiKey)) {
            sender.send(files.code(), "{\"n\": 3}").messageId();
        }

        TestRuntime worker = deployment.start("--roles", "worker");
        await().atMost(FileProject.TIMEOUT)
                .untilAsserted(() -> assertThat(files.numbers()).containsExactly(3));
        assertThat(files.receipts()).as("with no notifier").isEmpty();
        assertAnswersOnlyForItself(worker, "worker", apiKey);
        assertThat(worker.cli("stop").exitCode()).isZero();

        TestRuntime notifier = deployment.start("--roles", "notifier");
        files.when(file, _ -> true);
        assertAnswersOnlyForItself(notifier, "notifier", apiKey);
        assertThat(notifier.cli("stop").exitCode()).isZero();
        assertThat(files.receipts())
                .as("with no worker")
                .map(RunApi.Receipt::status)
                .containsExactly(RunApi.Status.QUEUED);

        worker.start();
        assertThat(FileProject.summary(files.settled(file))).isEqualTo("succeeded 2=2+0+0");
        await().atMost(FileProject.TIMEOUT)
                .untilAsserted(() -> assertThat(new PipelineOverview(api, files.pipeline()).counts())
                        .isEqualTo("3+0+0"));
        assertThat(api.cli("token", "replace-owner").err()).contains("secrets.adminToken");
        for (TestRuntime process : List.of(api, worker, notifier)) {
            assertThat(process.credentials().adminToken()).isEqualTo("admin-token-of-" + deployment.name);
            assertThat(process.credentials().webhookToken()).isEqualTo("webhook-token-of-" + deployment.name);
            assertThat(process.home().secrets().resolve("master-key")).doesNotExist();
            assertThat(Files.readString(RuntimeLog.file(process.home()))).doesNotContain(TemporalTlsProxy.API_KEY);
        }
    }

    @Test
    void aRefusalNamesTheSettingThatFixesIt() {
        String ca = authority.certificate("ca").toString();
        String own = authority.certificate("client").toString();
        String key = authority.key("client").toString();
        String name = TestCertificateAuthority.SERVER_NAME;
        var whole = new TemporalAccess(true, ca, own, key, name, TemporalTlsProxy.API_KEY);

        assertThat(refusal(deployment.name, whole)).isEmpty();
        assertThat(refusal("nowhere", whole)).get().asString().contains("no namespace nowhere", "temporal.namespace");
        assertThat(refusal(deployment.name, new TemporalAccess(true, ca, own, key, name, "wrong")))
                .get()
                .asString()
                .contains("temporal.apiKey");
        assertThat(refusal(deployment.name, new TemporalAccess(true, null, own, key, name, TemporalTlsProxy.API_KEY)))
                .get()
                .asString()
                .contains("temporal.caFile");
        assertThat(refusal(deployment.name, new TemporalAccess(true, ca, own, key, null, TemporalTlsProxy.API_KEY)))
                .get()
                .asString()
                .contains("temporal.serverName");
        assertThat(refusal(deployment.name, new TemporalAccess(true, ca, null, null, name, TemporalTlsProxy.API_KEY)))
                .get()
                .asString()
                .contains("temporal.certificateFile");
    }

    @Test
    void aFileThatHoldsNoCertificateOrKeyStopsTheStart() {
        String certificate = authority.certificate("client").toString();
        String key = authority.key("client").toString();

        assertThatThrownBy(() -> refusal("default", new TemporalAccess(true, key, null, null, null, null)))
                .isInstanceOf(SetupException.class)
                .hasMessageStartingWith("temporal.caFile names " + key);
        assertThatThrownBy(
                        () -> refusal("default", new TemporalAccess(true, null, certificate, certificate, null, null)))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("BEGIN PRIVATE KEY");
    }

    /** A timeout gives no diagnosis, so this asks again until Temporal accepts or refuses. */
    private static Optional<String> refusal(String namespace, TemporalAccess access) {
        try (var temporal = new Temporal(proxy.address(), namespace, access)) {
            return await().atMost(FileProject.TIMEOUT)
                    .until(
                            () -> TemporalDiagnosis.of(temporal),
                            found -> found.isPresent()
                                    || temporal.workersOn("any").isPresent());
        }
    }

    private static void assertAnswersOnlyForItself(TestRuntime process, String role, String apiKey)
            throws IOException, InterruptedException {
        assertThat(process.cli("token", "replace-owner").err()).contains("secrets.adminToken");
        try (HttpClient http = HttpClient.newHttpClient();
                var sender = new EventClient(process, apiKey)) {
            assertThat(http.send(
                                    HttpRequest.newBuilder(URI.create(process.url() + "/health"))
                                            .build(),
                                    HttpResponse.BodyHandlers.discarding())
                            .statusCode())
                    .isEqualTo(200);
            assertThat(sender.send("any", "{}").refusal()).isEqualTo("404 NOT_FOUND");
        }
        await().atMost(FileProject.TIMEOUT)
                .untilAsserted(
                        () -> assertThat(process.api().call(RuntimeApi.STATUS).services())
                                .containsExactly(
                                        new RuntimeApi.Service("mongodb", "running", null),
                                        new RuntimeApi.Service("minio", "running", null),
                                        new RuntimeApi.Service("temporal", "running", null),
                                        new RuntimeApi.Service("activemq", "running", null)));
        assertThat(process.cli("status").out()).contains("This process works as " + role + ".");
        assertThat(process.cli("runs", "list").err()).contains("lacks the role api");
    }
}
