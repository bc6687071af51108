package dev.sluice.runtime.source.files.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.secret.Vault;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.work.EffectCounts;
import dev.sluice.runtime.work.RecordCounts;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The races that a running system meets too seldom to be tested there, against a database that no runtime works on. */
class RunStoreTest {
    private static final FileResult LINE = FileResult.begun("a.csv", "", null);

    private final Mongo mongo = Mongo.open(
            SharedRuntime.get().credentials().mongoUri().replace("/?", "/own_" + UUID.randomUUID() + "?"),
            new Vault(new byte[32]));
    private final RunStore store = new RunStore(mongo);
    private final RunFiles files = store.files();
    private final RunAdmission admission = new RunAdmission(store, _ -> {});
    private final LivePipeline pipeline = new LivePipeline(
            new PipelineIds("o", "p", "l"), PipelineRef.parse("acme/markets/prices"), 1, null, "default");

    @AfterEach
    void close() {
        mongo.close();
    }

    @Test
    void anActivityThatWasReplacedCanNeitherCountNorEndTheRun() {
        String id = admission.offer(request("a.csv"));
        Run stale = store.begin(id, 1, 1, 0, 0).orElseThrow();
        Run fresh = store.begin(id, 1, 2, 0, 0).orElseThrow();
        Checkpoint counted = Checkpoint.START.afterRows(LINE, new RecordCounts(5, 0, 0), EffectCounts.NONE, 6, 0);

        assertThat(store.beginQueued(id, 1, 1, 0, 0)).isEmpty();
        assertThat(store.checkpoint(stale, counted)).isEmpty();
        assertThat(store.finishFile(stale, LINE.finished(), counted)).isEmpty();
        assertThat(store.end(stale, RunOutcome.CANCELLED)).isEmpty();

        assertThat(store.require(id)).isEqualTo(fresh);
        assertThat(files.lines(List.of(id), 0, 10)).isEmpty();
        assertThat(fresh.execution().pipelineVersion()).isEqualTo(1);
    }

    @Test
    void aDoubleClickQueuesOneExecutionAndTheOldWorkflowFindsNothingToDo() {
        String id = admission.offer(request("a.csv"));
        Run held = store.end(store.begin(id, 1, 1, 0, 0).orElseThrow(), RunOutcome.held(RunApi.Hold.OUTAGE, "Away."))
                .orElseThrow();

        assertThat(store.requeue(held, true, false, FileOptions.DETECT, held.reading()))
                .isPresent();
        assertThat(store.requeue(held, true, false, FileOptions.DETECT, held.reading()))
                .isEmpty();
        assertThat(store.begin(id, 1, 1, 0, 0)).isEmpty();
        assertThat(store.begin(id, 2, 1, 0, 0)).map(Run::status).contains(Status.RUNNING);
    }

    @Test
    void manyThatAskForOneVersionAtOnceGetOneRun() throws Exception {
        List<Callable<String>> offers = IntStream.range(0, 8)
                .<Callable<String>>mapToObj(n -> () -> admission.offer(request(n / 2 + ".metadata.json")))
                .toList();
        Set<String> runIds = new HashSet<>();

        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (Future<String> answer : threads.invokeAll(offers)) {
                runIds.add(answer.get());
            }
        }

        assertThat(runIds)
                .singleElement()
                .satisfies(id -> assertThat(store.require(id).triggers()).hasSize(4));
        assertThat(store.runs().countDocuments()).isEqualTo(1);
    }

    @Test
    void aFileThatRetentionHasRemovedIsRejectedAloneAmongThoseOfferedWithIt() {
        admission.offer(request("a.csv"));
        mongo.transaction(session -> {
            files.markRemoved(session, List.of(version("a.csv").id()));
            return true;
        });
        var other = new LivePipeline(
                new PipelineIds("o", "p", "m"), PipelineRef.parse("acme/markets/other"), 1, null, "default");
        RunRequest fresh = request("b.csv", other, "b.csv");
        RunRequest removed = request("again", other, "a.csv");

        admission.offerAll(List.of(fresh, removed));

        assertThat(store.require(fresh.origin().runId()).status()).isEqualTo(Status.QUEUED);
        Run rejected = store.require(removed.origin().runId());
        assertThat(rejected.status()).isEqualTo(Status.REJECTED);
        assertThat(rejected.reason()).contains("a.csv was removed");
    }

    private RunRequest request(String trigger) {
        return request(trigger, pipeline, "a.csv");
    }

    private static RunRequest request(String trigger, LivePipeline into, String file) {
        return new RunRequest(
                new Run.Origin(version(trigger), null, null),
                file,
                into,
                List.of(),
                GivenOptions.NONE,
                new RunRequest.SingleFile(version(file)));
    }

    private static ObjectVersion version(String key) {
        return new ObjectVersion(key, "v1", "etag", 1, Instant.EPOCH);
    }
}
