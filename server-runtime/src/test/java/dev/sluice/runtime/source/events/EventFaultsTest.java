package dev.sluice.runtime.source.events;

import static dev.sluice.runtime.source.events.EventProject.SOON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.runtime.testkit.EventClient;
import dev.sluice.runtime.testkit.PipelineOverview;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Things break here, so these tests have a runtime of their own. */
@Tag("slow")
class EventFaultsTest {
    private static final int SENDERS = 16;
    private static final int MAX_BACKLOG = 20_000;
    private static TestRuntime runtime;

    private final EventProject project = new EventProject(runtime);

    @BeforeAll
    static void start() {
        runtime = TestRuntime.builder()
                .quickTakeover()
                .setting("events.maxBacklog", MAX_BACKLOG)
                .start();
    }

    @AfterAll
    static void stop() {
        runtime.close();
    }

    @AfterEach
    void close() {
        project.close();
    }

    @Test
    void afterKillUnderLoadEveryAcknowledgedEventIsStoredOrLoggedOnce() throws Exception {
        Set<String> good = ConcurrentHashMap.newKeySet();
        Set<String> bad = ConcurrentHashMap.newKeySet();
        try (ExecutorService senders = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < SENDERS; i++) {
                senders.execute(() -> sendUntilNoAnswer(good, bad));
            }
            try {
                await().atMost(SOON).until(() -> project.stored().countDocuments() > 1000);
            } finally {
                runtime.kill();
            }
        }
        assertThat(storedIds()).as("the kill caught events on their way").hasSizeLessThan(good.size());

        runtime.start();

        await().atMost(SOON)
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> storedIds().containsAll(good) && loggedIds().containsAll(bad));
        await().atMost(SOON)
                .until(() -> runtime.mongo()
                                .getDatabase("sluice")
                                .getCollection("inbox")
                                .countDocuments()
                        == 0);
        assertThat(storedIds()).doesNotHaveDuplicates().doesNotContainAnyElementsOf(bad);
        assertThat(loggedIds()).doesNotHaveDuplicates().doesNotContainAnyElementsOf(good);
        assertThat(new PipelineOverview(runtime, project.pipeline).counts())
                .isEqualTo(storedIds().size() + "+0+" + loggedIds().size());
    }

    @Test
    void aFullBacklogIsRefusedUntilItDrains() {
        project.setState(null, true);
        assertThat(project.sender
                        .sendBatch("prices", Collections.nCopies(MAX_BACKLOG, "{}"))
                        .status())
                .isEqualTo(200);

        EventClient.Reply refused = project.sender.send("prices", "{}");

        assertThat(refused.refusal()).isEqualTo("429 BACKLOG_FULL");
        assertThat(refused.retryAfter()).isPresent();
        project.setState(null, false);
        project.awaitStored(MAX_BACKLOG);
        assertThat(project.sender.send("prices", "{}").status()).isEqualTo(200);
        project.awaitStored(MAX_BACKLOG + 1);
    }

    @Test
    void eventsAreTakenWhileTemporalIsDown() {
        kill("temporal");

        project.sender.send("prices", "{}").messageId();

        project.awaitStored(1);
    }

    @Test
    void whileMongoIsDownARequestIsToldToComeBack() throws Exception {
        project.sender.send("prices", "{}", "Idempotency-Key", "one").messageId();
        project.awaitStored(1);
        long mongo = pid("mongodb");

        // A dead service is restarted too soon to be seen, so this one is frozen.
        signal("STOP", mongo);
        try {
            EventClient.Reply refused = project.sender.send("prices", "{}", "Idempotency-Key", "two");
            assertThat(refused.refusal()).isEqualTo("503 SERVICE_ERROR");
            assertThat(refused.retryAfter()).isPresent();
        } finally {
            signal("CONT", mongo);
        }

        await().atMost(SOON)
                .until(() -> project.sender
                                .send("prices", "{}", "Idempotency-Key", "two")
                                .status()
                        == 200);
        project.awaitStored(2);
    }

    @Test
    void aWarmRequestReadsNothingFromTheCatalog() {
        project.setState(null, true);
        project.sender.send("prices", "{}").messageId();
        long before = catalogReads();

        IntStream.range(0, 200).forEach(_ -> project.sender.send("prices", "{}").messageId());

        // Work in the background may read now and then, but not once a request.
        assertThat(catalogReads() - before).isLessThan(20);
        project.setState(null, false);
        project.awaitStored(201);
        assertThat(catalogReads()).isGreaterThan(before);
    }

    private static long catalogReads() {
        Document totals = runtime.mongo()
                .getDatabase("admin")
                .runCommand(new Document("top", 1))
                .get("totals", Document.class);
        return Stream.of("organisations", "projects", "pipelines", "pipelineVersions", "apiKeys", "connectors")
                .mapToLong(name -> totals.getEmbedded(List.of("sluice." + name, "queries", "count"), Number.class)
                        .longValue())
                .sum();
    }

    private void sendUntilNoAnswer(Set<String> good, Set<String> bad) {
        for (int n = 0; n < 100_000; n++) {
            boolean fails = n % 20 == 0;
            EventClient.Reply reply;
            try {
                reply = project.sender.send("prices", fails ? "{\"close\": \"n/a\"}" : "{\"close\": " + n + "}");
            } catch (UncheckedIOException e) {
                return;
            }
            if (reply.status() == 200) {
                (fails ? bad : good).add(reply.messageId());
            }
        }
    }

    private List<String> storedIds() {
        return project.stored()
                .find()
                .map(stored -> stored.getEmbedded(List.of("_meta", "messageId"), String.class))
                .into(new ArrayList<>());
    }

    private List<String> loggedIds() throws Exception {
        return project.logKeys().stream().map(key -> key.split("/", -1)[3]).toList();
    }

    private static long pid(String service) {
        return runtime.api().call(RuntimeApi.STATUS).services().stream()
                .filter(each -> each.name().equalsIgnoreCase(service))
                .findFirst()
                .orElseThrow()
                .pid();
    }

    private static void kill(String service) {
        ProcessHandle process = ProcessHandle.of(pid(service)).orElseThrow();
        process.destroyForcibly();
        await().atMost(SOON).pollDelay(Duration.ZERO).until(() -> !process.isAlive());
    }

    private static void signal(String name, long pid) throws Exception {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid)
                        .start()
                        .waitFor())
                .isZero();
    }
}
