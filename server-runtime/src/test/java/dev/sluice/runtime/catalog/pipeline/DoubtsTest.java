package dev.sluice.runtime.catalog.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.runtime.catalog.deletion.DeletionScope;
import dev.sluice.runtime.platform.cache.CatalogCache;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.bson.Document;
import org.junit.jupiter.api.Test;

/** One process deletes a project while another, with a cache of its own, takes events. */
class DoubtsTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private final MongoCollection<Document> stored =
            runtime.data(TestRuntime.newProject()).getCollection("doubts");
    private final CatalogCache cache = new CatalogCache(Duration.ofHours(1));
    private final Doubts deleting = new Doubts(stored, new CatalogCache(Duration.ofHours(1)));
    private final Doubts taking = new Doubts(stored, cache);
    private final PipelineIds pipeline = new PipelineIds(id(), id(), id());
    private final DeletionScope project = new DeletionScope(
            "acme/markets", pipeline.organisationId() + "/" + pipeline.projectId(), null, List.of(), List.of());

    @Test
    void aRequestElsewhereWaitsForTheOutcomeAndThenTrustsNothingThatItHadCached() throws InterruptedException {
        taking.await(pipeline);
        cache.get("pipeline", String.class, () -> Optional.of("exists"));
        Thread request = Thread.ofPlatform().unstarted(() -> taking.await(pipeline));

        try (Doubts.Decision decision = deleting.announce(project)) {
            stored.updateOne(
                    Filters.empty(), Updates.set("open.0.until", Instant.now().plus(Duration.ofHours(1))));
            request.start();
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> Arrays.stream(request.getStackTrace())
                            .anyMatch(frame -> frame.getMethodName().equals("pause")));
            taking.await(new PipelineIds(pipeline.organisationId(), id(), id()));
            confirm(decision);
            assertThat(request.isAlive()).isTrue();
        }

        assertThat(request.join(Duration.ofMinutes(1))).isTrue();
        assertThat(cache.get("pipeline", String.class, Optional::empty)).isEmpty();
    }

    @Test
    void aDeletionThatStallsStopsHoldingRequestsAndCanNoLongerCommit() {
        try (Doubts.Decision decision = deleting.announce(project)) {
            stored.updateOne(Filters.empty(), Updates.set("open.0.until", Instant.EPOCH));

            taking.await(pipeline);

            assertThatThrownBy(() -> confirm(decision)).hasMessageStartingWith("Nothing was deleted");
        }
    }

    private void confirm(Doubts.Decision decision) {
        try (ClientSession session = runtime.mongo().startSession()) {
            decision.confirm(session, project);
        }
    }

    private static String id() {
        return UUID.randomUUID().toString();
    }
}
