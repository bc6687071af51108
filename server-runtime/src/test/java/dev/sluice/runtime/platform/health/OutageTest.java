package dev.sluice.runtime.platform.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.EventClient;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.RawHttpConnection;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;

/**
 * What callers see in an outage. The service stays frozen until they are answered, so a call that waits for it fails.
 */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
@Tag("slow")
class OutageTest {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    /** Less than any client's own timeout, and many times what an answer should take. */
    private static final Duration HANG = Duration.ofSeconds(45);

    private static TestRuntime runtime;

    private final FileProject files = new FileProject(runtime).define(FileProject.LOADS_DUPLICATES);
    private final EventClient sender =
            new EventClient(runtime, runtime.createKey(files.pipeline().project()));

    @BeforeAll
    static void start() {
        runtime = TestRuntime.builder().start();
    }

    @AfterAll
    static void stop() {
        runtime.close();
    }

    @AfterEach
    void close() {
        sender.close();
    }

    @Test
    void whileMongoIsFrozenEveryCallerIsToldToComeBack() throws Exception {
        whileFrozen("mongodb", () -> {
            // The key is not in the cache yet, so this request is the one that finds out.
            EventClient.Reply refused = sendEvent();
            assertThat(refused.refusal()).isEqualTo("503 SERVICE_ERROR");
            assertThat(refused.retryAfter()).isPresent();
            awaitState("mongodb", "unreachable");
            assertRefused(this::startUpload, "MongoDB does not answer");
            Cli runs = runtime.cli("runs", "list");
            assertThat(runs.err()).contains("MongoDB does not answer");
            try (var scrape = new RawHttpConnection(runtime.url().getPort())) {
                scrape.begin(
                        "GET /metrics",
                        0,
                        "Authorization: Bearer " + runtime.credentials().adminToken());
                assertThat(scrape.answer()).contains("sluice_service_up{service=\"mongodb\"} 0");
            }
        });

        assertAllWorks(0);
    }

    @Test
    void whileMinioIsFrozenUploadsAreRefusedAndEventsDelivered() throws Exception {
        whileFrozen("minio", () -> {
            assertRefused(this::startUpload, "object store does not answer");
            awaitState("minio", "unreachable");
            assertRefused(this::startUpload, "object store does not answer");
            sendEvent().messageId();
            await().atMost(TIMEOUT).until(() -> files.rows().countDocuments() == 1);
        });

        assertAllWorks(1);
    }

    @Test
    void whileTemporalIsFrozenEventsAndFilesAreTakenAndWait() throws Exception {
        whileFrozen("temporal", () -> {
            awaitState("temporal", "unreachable");
            sendEvent().messageId();
            byte[] csv = FileProject.csv(1, 2).getBytes(StandardCharsets.UTF_8);
            String id = startUpload().id();
            runtime.api().upload(UploadApi.PART, new UploadApi.Part(id, 1), new ByteArrayInputStream(csv), csv.length);
            assertThat(runtime.api()
                            .call(UploadApi.COMPLETE, new UploadApi.OfUpload(id))
                            .runId())
                    .isNotNull();
            assertThat(files.receipts()).map(RunApi.Receipt::status).containsExactly(RunApi.Status.QUEUED);
        });

        assertAllWorks(3);
    }

    private EventClient.Reply sendEvent() {
        return sender.send(files.code(), "{\"n\": 1}");
    }

    private UploadApi.Upload startUpload() {
        String path = files.code() + ".upload.pipeline.csv";
        return runtime.api()
                .call(
                        UploadApi.START,
                        new UploadApi.NewUpload(
                                UUID.randomUUID().toString(),
                                files.pipeline().project(),
                                path,
                                FileProject.csv(1, 2).length(),
                                null,
                                null));
    }

    private void assertAllWorks(int waiting) {
        sendEvent().messageId();
        assertThat(FileProject.summary(files.load(FileProject.csv(1, 2)))).isEqualTo("succeeded 2=2+0+0");
        await().atMost(TIMEOUT).until(() -> files.rows().countDocuments() >= waiting + 3);
    }

    private static void assertRefused(Runnable call, String words) {
        assertThatThrownBy(call::run)
                .isInstanceOfSatisfying(
                        ApiException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.SERVICE_ERROR))
                .hasMessageContaining(words);
    }

    private static void whileFrozen(String name, Executable checks) throws Exception {
        long pid = service(name).pid();
        signal("STOP", pid);
        try {
            Assertions.assertTimeoutPreemptively(HANG, checks);
        } finally {
            signal("CONT", pid);
        }
        awaitState(name, "running");
    }

    private static void awaitState(String name, String state) {
        await().atMost(TIMEOUT).until(() -> service(name).state().equals(state));
    }

    private static RuntimeApi.Service service(String name) {
        return runtime.api().call(RuntimeApi.STATUS).services().stream()
                .filter(service -> service.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static void signal(String name, long pid) throws Exception {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid)
                        .start()
                        .waitFor())
                .isZero();
    }
}
