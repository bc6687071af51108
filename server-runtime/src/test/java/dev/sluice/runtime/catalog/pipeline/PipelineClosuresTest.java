package dev.sluice.runtime.catalog.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.runtime.catalog.table.TableStore;
import dev.sluice.runtime.catalog.tenant.CatalogWrites;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.cache.CatalogCache;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.secret.Vault;
import dev.sluice.runtime.testkit.SharedRuntime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.bson.Document;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One process deletes a pipeline while another takes events. The second has its own cache, and no watcher. */
class PipelineClosuresTest {
    private static final Duration TTL = Duration.ofDays(1);

    private final Vault vault = new Vault(new byte[32]);

    @AutoClose
    private final Mongo mongo = Mongo.open(
            SharedRuntime.get().credentials().mongoUri().replace("/?", "/own_" + UUID.randomUUID() + "?"), vault);

    private final MongoDatabase database = mongo.database();
    private final PipelineStore store = new PipelineStore(database);
    private final CatalogWrites deleterWrites = new CatalogWrites(mongo, new CatalogCache(TTL));
    private final PipelineClosures deleter = new PipelineClosures(database, deleterWrites);
    private final CatalogCache cache = new CatalogCache(TTL);
    private final PipelineClosures other = new PipelineClosures(database, new CatalogWrites(mongo, cache));
    private final Pipelines intake = new Pipelines(
            store,
            new Tenants(database, cache, vault, null),
            cache,
            new SaltStore(database, vault),
            new TableStore(database, cache));
    private LivePipeline pipeline;

    @BeforeEach
    void createAndCachePipelines() {
        Document tenant = new Document("code", "acme").append("name", "Acme").append("createdAt", Instant.EPOCH);
        database.getCollection("organisations").insertOne(new Document(tenant).append("_id", "o"));
        database.getCollection("projects")
                .insertOne(new Document(tenant).append("_id", "p").append("organisationId", "o"));
        publish("prices", 1);
        publish("orders", 1);
        pipeline = intake.byId("prices").orElseThrow();
        assertThat(intake.survivesDeletion(pipeline)).isTrue();
    }

    @Test
    void anEventForAClosedPipelineWaitsAndIsRefusedOnceThePipelineIsDeleted() throws Exception {
        Future<Boolean> survives = closeAndStoreAnEvent();
        assertThat(intake.survivesDeletion(intake.byId("orders").orElseThrow())).isTrue();
        assertThat(mayCommit()).isTrue();

        deleterWrites.write(session -> {
            store.delete(session, pipeline);
            return true;
        });

        assertThat(survives.get(1, TimeUnit.MINUTES)).isFalse();
    }

    @Test
    void aDeletionThatStallsStopsHoldingEventsAndCanNoLongerCommit() throws Exception {
        Future<Boolean> survives = closeAndStoreAnEvent();
        database.getCollection("pipelines").updateOne(Filters.eq("prices"), Updates.set("closedUntil", Instant.EPOCH));

        assertThat(other.reopenExpired()).isFalse();

        assertThat(survives.get(1, TimeUnit.MINUTES)).isTrue();
        deleter.renew("deletion");
        assertThat(mayCommit()).isFalse();
    }

    @Test
    void aDeletionCannotCommitAfterAnEditOrAnotherDeletionHasTakenItsPipeline() {
        deleter.close("deletion", List.of(pipeline));
        publish("prices", 2);
        assertThat(mayCommit()).isFalse();

        deleter.close("deletion", List.of(pipeline));
        other.close("another", List.of(pipeline));
        assertThat(mayCommit()).isFalse();
        deleter.reopen("deletion");
        assertThat(store.head("prices").orElseThrow().closed()).isTrue();
    }

    /** Returns when the event's request is waiting for the deletion. */
    private Future<Boolean> closeAndStoreAnEvent() {
        deleter.close("deletion", List.of(pipeline));
        long closedAt = System.nanoTime();
        await().until(() -> System.nanoTime() - closedAt > Pipelines.MAX_STALENESS.toNanos());
        var survives = new FutureTask<>(() -> intake.survivesDeletion(pipeline));
        Thread request = Thread.ofPlatform().daemon().start(survives);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> intake.byId("prices").orElseThrow().closed()
                        && request.getState() == Thread.State.TIMED_WAITING);
        return survives;
    }

    private boolean mayCommit() {
        return deleterWrites.write(session -> deleter.allClosedBy(session, "deletion", List.of(pipeline)));
    }

    private void publish(String code, int version) {
        Pipeline definition = Pipeline.parse(Json.read("""
                {"pipelineCode": "%s", "startNodeId": "store", "nodes": {"store": {"type": "end", "target_id": "out"}},
                 "targets": {"out": {"connector": "local-mongodb", "collection": "rows"}}}""".formatted(code), JsonNode.class), Map.of());
        deleterWrites.write(session -> {
            store.add(
                    session,
                    new PipelineStore.Head(code, "p", code, version, false),
                    definition,
                    Map.of(),
                    "owner",
                    null);
            return true;
        });
    }
}
