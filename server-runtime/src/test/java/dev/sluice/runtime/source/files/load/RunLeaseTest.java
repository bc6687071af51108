package dev.sluice.runtime.source.files.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.PipelineStore;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.pipeline.SaltStore;
import dev.sluice.runtime.catalog.table.TableStore;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.cache.CatalogCache;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.secret.Vault;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.run.GivenOptions;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunAdmission;
import dev.sluice.runtime.source.files.run.RunOutcome;
import dev.sluice.runtime.source.files.run.RunRequest;
import dev.sluice.runtime.source.files.run.RunStore;
import dev.sluice.runtime.testkit.SharedRuntime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class RunLeaseTest {
    @Test
    void aRunThatBeganJustAsItsPipelineWasDeletedSendsNothing() {
        var vault = new Vault(new byte[32]);
        String uri = SharedRuntime.get().credentials().mongoUri().replace("/?", "/own_" + UUID.randomUUID() + "?");
        try (Mongo mongo = Mongo.open(uri, vault)) {
            var cache = new CatalogCache(Duration.ofMinutes(1));
            var emptyCatalog = new Pipelines(
                    new PipelineStore(mongo.database()),
                    new Tenants(mongo.database(), cache, vault, null),
                    cache,
                    new SaltStore(mongo.database(), vault),
                    new TableStore(mongo.database(), cache));
            var deleted = new LivePipeline(
                    new PipelineIds("o", "p", "l"), PipelineRef.parse("acme/markets/prices"), 1, null, "default");
            var object = new ObjectVersion("a.csv", "v1", "etag", 1, Instant.EPOCH);
            var store = new RunStore(mongo);
            String id = new RunAdmission(store, _ -> {})
                    .offer(new RunRequest(
                            new Run.Origin(object, null, null),
                            object.key(),
                            deleted,
                            List.of(),
                            GivenOptions.NONE,
                            new RunRequest.SingleFile(object)));

            var lease = new RunLease(
                    store,
                    emptyCatalog,
                    new HoldRules(10, 10, Duration.ZERO),
                    store.begin(id, 1, 1, 0, 0).orElseThrow());

            assertThat(lease.reasonToStop()).contains(RunOutcome.AWAITS_DELETION);
        }
    }
}
