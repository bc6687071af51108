package dev.sluice.runtime.source.pull;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.Uninterruptibles;
import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.home.Home;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.raw.RawName;
import dev.sluice.domain.source.FileSelection;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.domain.target.Finding;
import dev.sluice.runtime.catalog.connector.ConnectorStore;
import dev.sluice.runtime.catalog.pipeline.PipelinePublisher;
import dev.sluice.runtime.catalog.pipeline.PipelineStore;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.pipeline.SaltStore;
import dev.sluice.runtime.catalog.pipeline.TaskQueues;
import dev.sluice.runtime.catalog.table.TableStore;
import dev.sluice.runtime.catalog.tenant.CatalogWrites;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.cache.CatalogCache;
import dev.sluice.runtime.platform.health.DiskSpace;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.schedule.Scheduler;
import dev.sluice.runtime.platform.secret.Vault;
import dev.sluice.runtime.platform.settings.Timeout;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.platform.web.Caller;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunAdmission;
import dev.sluice.runtime.source.files.run.RunQueries;
import dev.sluice.runtime.source.files.run.RunStore;
import dev.sluice.runtime.source.spi.Pull;
import dev.sluice.runtime.source.spi.PullDriver;
import dev.sluice.runtime.source.spi.PullException;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import io.minio.GetObjectArgs;
import io.minio.ListObjectsArgs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.bson.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Two dispatchers on a database that no runtime works on, with drivers that misbehave as real ones seldom do. A source's
 * path names the script that its pulls run.
 */
class PullDispatcherTest {
    private static final String YEARLY = "\"schedule\": \"0 0 29 2 *\"";

    private final Vault vault = new Vault(new byte[32]);
    private final Mongo mongo = Mongo.open(
            SharedRuntime.get().credentials().mongoUri().replace("/?", "/own_" + UUID.randomUUID() + "?"), vault);
    private final MongoDatabase database = mongo.database();
    private final ObjectStore objects =
            new ObjectStore(SharedRuntime.get().credentials().s3());
    private final Scheduler scheduler = new Scheduler();
    private final CatalogCache cache = new CatalogCache(Duration.ofDays(1));
    private final CatalogWrites writes = new CatalogWrites(mongo, cache);
    private final PipelineStore catalog = new PipelineStore(database);
    private final Tenants tenants = new Tenants(database, cache, vault, null);
    private final RunStore runs = new RunStore(mongo);
    private final ProjectRef project = TestRuntime.newProject();
    private final Map<String, Script> scripts = new ConcurrentHashMap<>();
    private final Set<String> forgotten = ConcurrentHashMap.newKeySet();
    private final List<PullDispatcher> dispatchers = new ArrayList<>();
    private PullServices services;

    private interface Script {
        void run(Pull pull) throws PullException, InterruptedException;
    }

    @BeforeEach
    void start(@TempDir Path folder) {
        Document tenant = new Document("name", "Acme").append("createdAt", Instant.EPOCH);
        database.getCollection("organisations")
                .insertOne(new Document(tenant).append("_id", "o").append("code", project.organisation()));
        database.getCollection("projects")
                .insertOne(new Document(tenant)
                        .append("_id", "p")
                        .append("code", project.project())
                        .append("organisationId", "o"));
        var drivers = new PullDrivers(database, Home.of(Map.of("SLUICE_HOME", folder.toString())));
        drivers.add(ConnectorType.LOCAL_FOLDER, Connector.BuiltIn.class, FileSelection.class, new ScriptedDriver());
        services = new PullServices(
                mongo,
                new PullStore(mongo, drivers),
                drivers,
                new PulledObjects(database, objects, new RunQueries(runs)),
                new RunAdmission(runs, _ -> {}),
                new Pipelines(catalog, tenants, cache, new SaltStore(database, vault), new TableStore(database, cache)),
                new ConnectorStore(database, cache, vault),
                DiskSpace.of(folder, 0),
                scheduler.onPlatformThreads());
        for (int i = 0; i < 2; i++) {
            dispatchers.add(new PullDispatcher(services, _ -> true));
            writes.onChange(dispatchers.getLast()::wake);
        }
    }

    @AfterEach
    void stop() {
        System.clearProperty(Timeout.PULL_STALL.property());
        dispatchers.forEach(PullDispatcher::close);
        scheduler.close();
        objects.close();
        mongo.close();
    }

    @Test
    void oneOfTwoProcessesPullsAndOnlyWhatItCommitsIsKept() throws Exception {
        byte[] large = new byte[17 << 20];
        new Random(1).nextBytes(large);
        List<String> names = List.of("a/day.csv", "b/day.csv", "x.y.pipeline.csv", "é".repeat(200) + ".metadata.json");
        var pulls = new AtomicInteger();
        scripts.put("in", pull -> {
            pulls.incrementAndGet();
            List<Pull.Stored> stored = new ArrayList<>();
            for (String name : names) {
                stored.addFirst(store(pull, name));
            }
            stored.add(pull.store("large.bin", FileOptions.DETECT, out -> out.write(large)));
            store(pull, "never.csv");
            assertThatThrownBy(() -> pull.store("broken.csv", FileOptions.DETECT, out -> {
                        out.write(large);
                        throw new IOException("password=planted");
                    }))
                    .hasMessageContaining("broken.csv")
                    .hasMessageNotContaining("planted");
            pull.commit(stored, "5", _ -> {});
        });

        publish(source("in", "in"));

        PullState state = awaitState("in", it -> it.last() != null);
        assertThat(state.last().error()).isNull();
        assertThat(state.last().runs()).isEqualTo(5);
        assertThat(state.cursor()).isEqualTo("5");
        assertThat(queued()).map(Run::name).startsWith(names.reversed().toArray(String[]::new));
        assertThat(queued()).map(run -> run.origin().object().time()).isSorted().doesNotHaveDuplicates();
        List<String> keys = queued().stream().map(Run::file).toList();
        assertThat(keys).noneMatch(key -> RawName.of(key).startsRun());
        await().atMost(FileProject.TIMEOUT)
                .untilAsserted(() -> assertThat(storedKeys()).containsExactlyInAnyOrderElementsOf(keys));
        try (InputStream in = objects.client()
                .getObject(GetObjectArgs.builder()
                        .bucket(objects.rawBucket())
                        .object(keys.getLast())
                        .build())) {
            assertThat(Arrays.mismatch(in.readAllBytes(), large)).isEqualTo(-1);
        }
        assertThat(pulls).hasValue(1);
    }

    @Test
    void aSourceThatIsRenamedOrComesBackGoesOnUntilItHasBeenAwayForNinetyDays() {
        Script once =
                pull -> pull.commit(pull.cursor() == null ? List.of(store(pull, "rows")) : List.of(), "5", _ -> {});
        scripts.put("in", once);
        scripts.put("other", once);
        publish(source("old", "in"));
        String key = awaitState("old", it -> it.last() != null).key();

        publish(source("other", "other"), source("new", "in"));
        assertThat(awaitState("new", _ -> true).key()).isEqualTo(key);
        assertThat(awaitState("other", it -> it.last() != null).key()).isNotEqualTo(key);

        publish(source("other", "other"));
        awaitState("new", it -> it.absentSince() != null);
        publish(source("new", "in"));
        assertThat(awaitState("new", it -> it.absentSince() == null).key()).isEqualTo(key);
        assertThat(queued()).hasSize(2);

        PullState other = awaitState("other", it -> it.absentSince() != null);
        services.store().noteAbsent(other, Instant.now().plus(Duration.ofDays(89)));
        assertThat(forgotten).doesNotContain(key, other.key());
        services.store().noteAbsent(other, Instant.now().plus(Duration.ofDays(91)));
        assertThat(forgotten).contains(other.key()).doesNotContain(key);
    }

    @Test
    void aDriverThatHangsOrThrowsStopsNeitherOtherSourcesNorItsOwnLaterPulls() throws Exception {
        var release = new CountDownLatch(1);
        var lateCommit = new CompletableFuture<Throwable>();
        var hanging = new CountDownLatch(1);
        scripts.put("hangs", pull -> {
            Pull.Stored stored = store(pull, "late.csv");
            hanging.countDown();
            Uninterruptibles.awaitUninterruptibly(release);
            lateCommit.complete(catchThrowable(() -> pull.commit(List.of(stored), "late", _ -> {})));
        });
        scripts.put("throws", _ -> {
            throw new NoClassDefFoundError("password=planted");
        });
        System.setProperty(Timeout.PULL_STALL.property(), "4000");
        publish(source("hangs", "hangs"), source("throws", "throws"));

        hanging.await();
        assertThat(awaitState("throws", it -> it.failing() != null).last().error())
                .contains("NoClassDefFoundError")
                .doesNotContain("planted");
        assertThat(awaitState("hangs", it -> it.failing() != null).last().error())
                .contains("broken off");

        Script works = pull ->
                pull.commit(pull.cursor() == null ? List.of(store(pull, "good.csv")) : List.of(), "good", _ -> {});
        scripts.put("hangs", works);
        scripts.put("throws", works);
        awaitState("hangs", it -> it.failing() == null);
        awaitState("throws", it -> it.failing() == null);
        release.countDown();

        assertThat(lateCommit.get()).isInstanceOf(CancellationException.class);
        assertThat(queued()).map(Run::name).containsExactly("good.csv", "good.csv");
        services.objects().clearAbandoned(services.store(), Instant.now().plus(Duration.ofHours(1)));
        assertThat(storedKeys())
                .containsExactlyInAnyOrderElementsOf(
                        queued().stream().map(Run::file).toList());
    }

    @Test
    void aPullThatIsOvertakenByANewCursorOrAnEditCommitsNothingAndStartsAgain() throws Exception {
        var begun = new LinkedBlockingQueue<String>();
        var release = new CountDownLatch(1);
        scripts.put("old", pull -> {
            Pull.Stored stored = store(pull, "stale.csv");
            begun.add(pull.cursor() + " " + pull.cursorWasSet());
            (pull.cursorWasSet() ? new CountDownLatch(1) : release).await();
            pull.commit(List.of(stored), "stale", _ -> {});
        });
        scripts.put("new", pull -> pull.commit(List.of(store(pull, "from " + pull.cursor())), "9", _ -> {}));
        publish(source("in", "old"));
        assertThat(begun.take()).isEqualTo("null false");
        assertThat(services.store().isPulling(pipelineId())).isTrue();

        services.store().setCursor(awaitState("in", _ -> true), "7");
        release.countDown();
        assertThat(begun.take()).isEqualTo("7 true");
        publish(source("in", "new"));

        assertThat(awaitState("in", it -> it.last() != null).cursorWasSet()).isFalse();
        assertThat(queued()).map(Run::name).containsExactly("from 7");
        assertThat(services.store().isPulling(pipelineId())).isFalse();
    }

    private static Pull.Stored store(Pull pull, String name) throws PullException, InterruptedException {
        return pull.store(name, FileOptions.DETECT, out -> out.write(name.getBytes(UTF_8)));
    }

    private static String source(String id, String script) {
        return "\"%s\": {\"connector\": \"local-folder\", \"path\": \"/%s\", %s}".formatted(id, script, YEARLY);
    }

    private void publish(String... sources) {
        Pipeline pipeline =
                Pipeline.parse(Json.read("""
                {"pipelineCode": "prices", "sources": {%s}, "startNodeId": "store",
                 "nodes": {"store": {"type": "end", "target_id": "out"}},
                 "targets": {"out": {"connector": "local-mongodb", "collection": "rows"}}}
                """.formatted(String.join(",", sources)), JsonNode.class), Map.of());
        var publisher = new PipelinePublisher(
                writes, tenants, services.connectors(), catalog, services.pipelines(), new TaskQueues(database));
        Caller.owner(new Caller.Peer("", false))
                .runAs(() -> writes.write(
                        session -> publisher.apply(session, tenants.require(project), pipeline, Map.of())));
    }

    private PullState awaitState(String source, Predicate<PullState> wanted) {
        return await().atMost(FileProject.TIMEOUT)
                .until(() -> services.store().find(pipelineId() + "/" + source).filter(wanted), Optional::isPresent)
                .orElseThrow();
    }

    private String pipelineId() {
        return services.pipelines().require(project.pipeline("prices")).id();
    }

    private List<Run> queued() {
        return runs.oldest(pipelineId(), RunStore.ACTIVE).into(new ArrayList<>());
    }

    private List<String> storedKeys() throws Exception {
        List<String> keys = new ArrayList<>();
        for (var item : objects.client()
                .listObjects(ListObjectsArgs.builder()
                        .bucket(objects.rawBucket())
                        .prefix(project + "/")
                        .recursive(true)
                        .includeVersions(true)
                        .build())) {
            keys.add(item.get().objectName());
        }
        return keys;
    }

    private final class ScriptedDriver implements PullDriver<Connector.BuiltIn, FileSelection> {
        @Override
        public void pull(Pull pull, Connector.BuiltIn connector, FileSelection source)
                throws PullException, InterruptedException {
            scripts.get(source.path().substring(1)).run(pull);
        }

        @Override
        public void forget(String key) {
            forgotten.add(key);
        }

        @Override
        public List<String> hosts(String name, Connector.BuiltIn connector) {
            throw new UnsupportedOperationException();
        }

        @Override
        public List<Finding> check(String name, Connector.BuiltIn connector, List<FileSelection> sources) {
            throw new UnsupportedOperationException();
        }

        @Override
        public SourceApi.Listing browse(String name, Connector.BuiltIn connector, String path) {
            throw new UnsupportedOperationException();
        }

        @Override
        public SourceApi.SourceSample sample(String name, Connector.BuiltIn connector, FileSelection source) {
            throw new UnsupportedOperationException();
        }
    }
}
