package dev.sluice.runtime.boot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.model.Filters;
import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.home.ProcessId;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.platform.service.Ports;
import dev.sluice.runtime.platform.startup.Credentials;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import io.minio.PutObjectArgs;
import io.minio.errors.MinioException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The tests share one home and run in order, because every start takes seconds. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("slow")
class SupervisionTest {
    private static final Duration TIMEOUT = Duration.ofMinutes(3);
    private static final ProjectRef PROJECT = TestRuntime.newProject();
    private static TestRuntime runtime;

    @BeforeAll
    static void start(@TempDir Path folder) {
        runtime = TestRuntime.builder()
                .environment(
                        "SLUICE_HOME", folder.resolve("my home (50%20 #1?)").toString())
                // So that only a notification can start a run.
                .setting("files.sweepSeconds", 86_400)
                .start();
        runtime.apply(PROJECT, """
                pipelines:
                  - pipelineCode: rows
                    startNodeId: store
                    nodes: {store: {type: end, target_id: rows}}
                    targets: {rows: {connector: local-mongodb, collection: rows}}
                """);
    }

    @AfterAll
    static void close() {
        runtime.close();
    }

    @Test
    @Order(1)
    void twoHomesRunSideBySideAndOneHomeRunsOnce() {
        TestRuntime other = SharedRuntime.get();
        assertThat(services(other)).hasSize(3).doesNotContainAnyElementsOf(services(runtime));
        assertThat(other.cli("export", "--project", PROJECT.toString()).exitCode())
                .isEqualTo(1);

        Cli second = runtime.cliInOwnJvm("serve");

        assertThat(second.exitCode()).isEqualTo(1);
        assertThat(second.err())
                .hasLineCount(1)
                .contains("already running", runtime.url().toString(), "sluice stop");
        assertThat(services(runtime)).hasSize(3).allMatch(ProcessId::alive);
    }

    @Test
    @Order(2)
    void deadServicesAreStartedAgainAndWorkGoesOn() throws MinioException {
        List<ProcessId> before = services(runtime);

        before.forEach(service -> service.handle().orElseThrow().destroyForcibly());

        await().atMost(TIMEOUT)
                .until(() -> services(runtime), now -> now.size() == 3 && Collections.disjoint(now, before));
        dropAndAwait("after-restart");
    }

    @Test
    @Order(3)
    void afterKillNineTheNextStartEndsOrphanedServicesAndFollowsNewPorts() throws MinioException {
        List<ProcessId> before = services(runtime);
        Credentials earlier = runtime.credentials();
        runtime.kill();
        JsonNode status = runtime.cli("status", "--json").json();
        assertThat(status.get("running").asBoolean()).isFalse();
        assertThat(status.findValuesAsText("state")).containsExactly("orphaned", "orphaned", "orphaned");
        int port = Ports.anyFree(Ports.LOOPBACK, _ -> false);
        runtime.setting("server.port", port);
        runtime.setting("mongodb.port", Ports.anyFree(Ports.LOOPBACK, other -> other == port));

        runtime.start();

        assertThat(before).noneMatch(ProcessId::alive);
        assertThat(runtime.url()).hasPort(port);
        assertThat(runtime.credentials().s3()).isEqualTo(earlier.s3());
        assertThat(runtime.credentials().adminToken()).isEqualTo(earlier.adminToken());
        dropAndAwait("after-kill");
        assertThat(runtime.data(PROJECT).getCollection("rows").countDocuments()).isEqualTo(2);
    }

    @Test
    @Order(4)
    void secretsAreTheOwnersAloneAndInNoLogOrCommandLine() throws IOException {
        List<String> secrets = new ArrayList<>();
        for (Path file : list(runtime.home().secrets())) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
            secrets.add(Files.readString(file).strip());
        }
        List<String> visible = new ArrayList<>();
        for (Path log : list(runtime.home().logs())) {
            visible.add(Files.readString(log));
        }
        services(runtime)
                .forEach(id -> visible.add(
                        id.handle().orElseThrow().info().commandLine().orElseThrow()));

        assertThat(secrets)
                .contains(
                        runtime.credentials().adminToken(),
                        runtime.credentials().s3().secretKey());
        assertThat(visible).anyMatch(text -> text.contains("Sluice is ready")).hasSize(7);
        assertThat(secrets).noneMatch(secret -> visible.stream().anyMatch(text -> text.contains(secret)));
        assertThat(runtime.home().data().resolve("temporal/temporal.db")).exists();
    }

    @Test
    @Order(5)
    void servicesThatTheSettingsNameAreUsedAndNeverStopped() throws IOException {
        List<ProcessId> shared = services(runtime);
        Credentials theirs = runtime.credentials();
        runtime.kill();
        try (TestRuntime guest = TestRuntime.builder()
                .setting("mongodb.uri", theirs.mongoUri())
                .setting("objectStore.endpoint", theirs.s3().endpoint())
                .setting("objectStore.accessKey", theirs.s3().accessKey())
                .setting("objectStore.secretKey", theirs.s3().secretKey())
                .setting("temporal.address", theirs.temporalAddress())
                .build()) {
            Path key = runtime.home().secrets().resolve("master-key");
            PrivateFiles.write(guest.home().secrets().resolve("master-key"), Files.readString(key));
            guest.start();

            assertThat(guest.api().call(RuntimeApi.STATUS).services())
                    .hasSize(4)
                    .allMatch(service -> service.state().equals("running") && service.pid() == null);
            assertThat(guest.cli("export", "--project", PROJECT.toString()).out())
                    .contains("rows");
            assertThat(guest.cli("stop").exitCode()).isZero();
            assertThat(ProcessId.of(guest.pid())).isEmpty();
        }
        assertThat(shared).allMatch(ProcessId::alive);

        assertThat(runtime.cli("stop").err()).contains("left behind have stopped");
        assertThat(shared).noneMatch(ProcessId::alive);
    }

    @Test
    @Order(6)
    void sigtermLeavesNoProcess() {
        runtime.start();
        List<ProcessId> services = services(runtime);

        assertThat(runtime.stop()).isZero();

        assertThat(services).hasSize(3).noneMatch(ProcessId::alive);
        assertThat(runtime.cli("status", "--json").out())
                .isEqualTo("{\"running\":false,\"url\":null,\"pid\":null,\"services\":[]}\n");
    }

    private static void dropAndAwait(String name) throws MinioException {
        byte[] csv = ("name\n" + name + "\n").getBytes(StandardCharsets.UTF_8);
        runtime.minio()
                .putObject(PutObjectArgs.builder()
                        .bucket(runtime.credentials().s3().rawBucket())
                        .object(PROJECT + "/rows." + name + ".pipeline.csv")
                        .data(csv, csv.length)
                        .build());
        await().atMost(TIMEOUT)
                .until(() -> runtime.data(PROJECT).getCollection("rows").countDocuments(Filters.eq("name", name)) == 1);
    }

    private static List<ProcessId> services(TestRuntime of) {
        return of.api().call(RuntimeApi.STATUS).services().stream()
                .filter(service -> service.state().equals("running") && service.pid() != null)
                .flatMap(service -> ProcessId.of(service.pid()).stream())
                .toList();
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }
}
