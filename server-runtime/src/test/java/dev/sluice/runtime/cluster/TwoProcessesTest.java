package dev.sluice.runtime.cluster;

import static dev.sluice.runtime.testkit.FailingProject.ZERO_FOR_NA;
import static dev.sluice.runtime.testkit.FailingProject.records;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.DeletionApi;
import dev.sluice.domain.api.DeletionApi.Kind;
import dev.sluice.domain.api.DeletionApi.Loss;
import dev.sluice.domain.api.KeyApi;
import dev.sluice.domain.api.ReplayApi.Job;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.platform.queue.FileQueue;
import dev.sluice.runtime.testkit.EventClient;
import dev.sluice.runtime.testkit.FailingProject;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.PipelineOverview;
import dev.sluice.runtime.testkit.TestRuntime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Two processes with every role. Both serve the default task queue, and each has one that is its own. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("slow")
class TwoProcessesTest {
    private static final int MAX_BACKLOG = 5000;
    private static final String GOOD = "{\"symbol\": \"S\", \"close\": 1}";
    private static final String SCHEMA = "schema: {fields: [{name: close, type: decimal}]}";

    private static TestDeployment deployment;
    private static TestRuntime one;
    private static TestRuntime two;

    @BeforeAll
    static void startBothAtOnce() {
        deployment = new TestDeployment();
        deployment.set("events.maxBacklog", MAX_BACKLOG);
        var first = CompletableFuture.supplyAsync(
                () -> deployment.start("--queues", "default,ones"), Thread::startVirtualThread);
        two = deployment.start("--roles", "api,worker,notifier", "--queues", "default,twos,killed");
        one = first.join();
    }

    @AfterAll
    static void stop() {
        deployment.close();
    }

    @Test
    void eachEventIsHandledOnceWhicheverProcessTakesIt() throws Exception {
        try (var project = new FailingProject(one);
                var toTwo = new EventClient(two, one.createKey(project.project))) {
            eventually(() -> assertThat(toTwo.sendBatch("prices", List.of("{}")).status())
                    .isEqualTo(200));
            List<String> ids = atOnce(IntStream.range(0, 100)
                    .<Callable<String>>mapToObj(n -> () -> (n % 2 == 0 ? project.sender : toTwo)
                            .send("prices", "{\"symbol\": \"S\", \"close\": %d}".formatted(n % 10 - 1))
                            .messageId())
                    .toList());

            project.awaitOpen(11);
            for (TestRuntime process : List.of(one, two)) {
                eventually(() -> assertThat(new PipelineOverview(process, project.pipeline).counts())
                        .isEqualTo("90+0+11"));
            }
            assertThat(ids).doesNotHaveDuplicates();
            assertThat(project.deliveries()).hasSize(90).doesNotHaveDuplicates();
            assertThat(project.logs()).hasSize(11);
        }
    }

    @Test
    void aPauseOnOneHoldsEventsInBothAndTheBacklogThatOneFilledIsFullForTheOther() {
        try (var project = new FailingProject(one);
                var toTwo = new EventClient(two, one.createKey(project.project))) {
            one.api().call(CatalogApi.SET_STATE, new CatalogApi.NewState(project.pipeline, null, true));
            assertThat(project.sender
                            .sendBatch("prices", Collections.nCopies(MAX_BACKLOG, GOOD))
                            .status())
                    .isEqualTo(200);

            // These tries are far too few to fill the backlog by themselves.
            await().atMost(FileProject.TIMEOUT)
                    .until(() -> toTwo.send("prices", GOOD).status() == 429);

            assertThat(project.stored().countDocuments()).isZero();
            assertThat(deleteLosingEvents(project)).isGreaterThanOrEqualTo(MAX_BACKLOG);
        }
    }

    @Test
    void everyEventThatOneAcknowledgesWhileTheOtherDeletesItsPipelineIsInTheCount() {
        try (var project = new FailingProject(one);
                var toTwo = new EventClient(two, one.createKey(project.project))) {
            one.api().call(CatalogApi.SET_STATE, new CatalogApi.NewState(project.pipeline, null, true));
            var accepted = new AtomicLong();
            var refusal = CompletableFuture.supplyAsync(
                    () -> {
                        while (true) {
                            EventClient.Reply reply = toTwo.send("prices", GOOD);
                            if (reply.status() == 200) {
                                accepted.incrementAndGet();
                            } else if (reply.status() != 429) {
                                return reply.refusal();
                            }
                        }
                    },
                    Thread::startVirtualThread);
            eventually(() -> assertThat(accepted).hasValueGreaterThan(10));

            long lost = deleteLosingEvents(project);

            assertThat(refusal).succeedsWithin(FileProject.TIMEOUT).isEqualTo("404 NOT_FOUND");
            assertThat(lost).isGreaterThanOrEqualTo(accepted.get());
        }
    }

    @Test
    void eachFileIsHandledOnceThoughBothSweepAndBothAreToldOfIt() {
        try (var sink = new HttpSink();
                var queue = new FileQueue(one.credentials().activemq(), Duration.ofSeconds(1))) {
            var files = new FileProject(one).deliverTo(sink).define(FileProject.LOADS_DUPLICATES);
            List<String> keys = IntStream.range(0, 6)
                    .mapToObj(n -> files.key("f" + n, "csv"))
                    .toList();
            for (String key : keys) {
                files.put(key, FileProject.csv(1, 20));
                IntStream.range(0, 4)
                        .forEach(_ -> queue.send(Json.text(Json.object().put("Key", files.bucket() + "/" + key))));
            }

            assertThat(keys).map(files::settled).map(FileProject::summary).containsOnly("succeeded 20=20+0+0");
            assertThat(files.receipts()).hasSize(6);
            assertThat(sink.received()).map(row -> row.get("id")).hasSize(120).doesNotHaveDuplicates();
        }
    }

    @Test
    void aPipelineWithItsOwnProcessorRunsOnlyOnItsOwnWorker() {
        // Each process receives the work of the pipeline that only the other may run.
        sendEventsAFileAndAReplay(one, "twos");
        sendEventsAFileAndAReplay(two, "ones");

        eventually(() -> assertThat(deployment.workersOf("twos").values())
                .containsExactly(Set.of(two.pid()), Set.of(two.pid()), Set.of(two.pid())));
        eventually(() -> assertThat(deployment.workersOf("ones").values())
                .containsExactly(Set.of(one.pid()), Set.of(one.pid()), Set.of(one.pid())));
    }

    @Test
    void anEditAndARevokedKeyReachTheOtherProcessLongBeforeItsCacheExpires() {
        var files = new FileProject(one).define(FileProject.TYPED);
        KeyApi.CreatedKey key =
                one.api().call(KeyApi.CREATE, new KeyApi.NewKey(files.pipeline().project(), null));
        try (var toTwo = new EventClient(two, key.key())) {
            eventually(() -> toTwo.send(files.code(), "{\"n\": 1}").messageId());

            one.api().call(CatalogApi.SET_STATE, new CatalogApi.NewState(files.pipeline(), false, null));
            eventually(() ->
                    assertThat(toTwo.send(files.code(), "{\"n\": 1}").refusal()).isEqualTo("400 VALIDATION_ERROR"));

            one.api().call(KeyApi.REVOKE, new KeyApi.OfKey(key.info().id()));
            eventually(() ->
                    assertThat(toTwo.send(files.code(), "{\"n\": 1}").refusal()).isEqualTo("401 UNAUTHORIZED"));
        }
    }

    @Test
    void editsOnBothAtOnceTakeTurns() throws Exception {
        ProjectRef project = TestRuntime.newProject();

        atOnce(IntStream.range(0, 8)
                .<Callable<Object>>mapToObj(n ->
                        () -> new FileProject(n % 2 == 0 ? one : two, project.pipeline("shared"))
                                .define("\"pipelineName\": \"Edit " + n + "\""))
                .toList());

        for (TestRuntime process : List.of(one, two)) {
            eventually(() -> assertThat(new PipelineOverview(process, project.pipeline("shared"))
                            .figures()
                            .summary()
                            .version())
                    .isEqualTo(8));
        }
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void theSurvivorFinishesTheEventsTheFileAndTheReplayOfAKilledWorker() {
        var gate = new CompletableFuture<Boolean>();
        try (var project = new FailingProject(one)) {
            project.define(SCHEMA, "processorId: killed");
            project.fail(records(3, "\"n/a\""));
            one.apply(
                    project.project,
                    "connectors: {desk: {type: http, url: '%s', timeoutSeconds: 300}}".formatted(project.sink.url()));
            Set<Integer> inFlight = ConcurrentHashMap.newKeySet();
            project.sink.answer(request -> {
                inFlight.add(request.body().size());
                gate.join();
                return HttpSink.Answer.of(200);
            });
            var files = new FileProject(one, project.pipeline);
            String key = files.key("large", "csv");

            Job replay = project.start(project.open, ZERO_FOR_NA, null);
            project.send(records(5, "1"));
            files.put(key, FileProject.csv(1, 7));
            eventually(() -> assertThat(inFlight).contains(5, 7).hasSize(3));
            TestRuntime survivor = deployment.start("--roles", "worker", "--queues", "killed");
            two.kill();
            gate.complete(true);

            assertThat(FileProject.summary(files.settled(key))).isEqualTo("succeeded 7=7+0+0");
            assertThat(project.atRest(replay).delivered()).isEqualTo(3);
            eventually(() -> assertThat(new PipelineOverview(one, project.pipeline)
                            .figures()
                            .counts()
                            .delivered())
                    .isEqualTo(15));
            assertThat(project.stored().countDocuments()).isEqualTo(15);
            assertThat(Set.copyOf(project.deliveries())).hasSize(15);
            assertThat(project.counts().open()).isZero();
            eventually(() -> assertThat(deployment.workersOf("killed").values())
                    .hasSize(3)
                    .allMatch(workers -> workers.contains(survivor.pid())));
        } finally {
            gate.complete(true);
        }
    }

    private static long deleteLosingEvents(FailingProject project) {
        List<Loss> any =
                List.of(new Loss(Kind.WAITING_EVENTS, Long.MAX_VALUE), new Loss(Kind.VERSIONS, Long.MAX_VALUE));
        return one.api()
                .call(DeletionApi.DELETE_PIPELINE, new DeletionApi.PipelineDeletion(project.pipeline, any))
                .lost()
                .getFirst()
                .count();
    }

    private static void sendEventsAFileAndAReplay(TestRuntime entry, String queue) {
        try (var project = new FailingProject(entry)) {
            project.define(SCHEMA, "processorId: " + queue);
            project.fail(records(2, "\"n/a\""));
            new FileProject(entry, project.pipeline).load(FileProject.csv(1, 3));
            project.atRest(project.start(project.open, ZERO_FOR_NA, null));

            assertThat(project.stored().countDocuments()).isEqualTo(5);
        }
    }

    private static <T> List<T> atOnce(List<Callable<T>> calls) throws Exception {
        List<T> results = new ArrayList<>();
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (Future<T> result : threads.invokeAll(calls)) {
                results.add(result.get());
            }
        }
        return results;
    }

    private static void eventually(ThrowingRunnable assertion) {
        await().atMost(FileProject.TIMEOUT).ignoreExceptions().untilAsserted(assertion);
    }
}
