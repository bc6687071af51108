package dev.sluice.runtime.boot;

import com.mongodb.client.MongoDatabase;
import dev.sluice.runtime.access.ApiKeys;
import dev.sluice.runtime.pipeline.Bundles;
import dev.sluice.runtime.pipeline.CatalogRoutes;
import dev.sluice.runtime.pipeline.Clearance;
import dev.sluice.runtime.pipeline.ConnectorRoutes;
import dev.sluice.runtime.pipeline.Connectors;
import dev.sluice.runtime.pipeline.Deletions;
import dev.sluice.runtime.pipeline.PipelineStore;
import dev.sluice.runtime.pipeline.Pipelines;
import dev.sluice.runtime.pipeline.Publisher;
import dev.sluice.runtime.pipeline.QueueReport;
import dev.sluice.runtime.pipeline.TaskQueues;
import dev.sluice.runtime.pipeline.TenantRoutes;
import dev.sluice.runtime.pipeline.Versions;
import dev.sluice.runtime.platform.cache.CatalogCache;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.tenant.CatalogWatch;
import dev.sluice.runtime.tenant.CatalogWrites;
import dev.sluice.runtime.tenant.FormerTenants;
import dev.sluice.runtime.tenant.Tenants;
import java.time.Duration;

/** The parts that keep organisations, projects, pipelines, connectors and keys, wired together. */
record Catalog(
        CatalogCache cache,
        CatalogWrites writes,
        CatalogWatch watch,
        Tenants tenants,
        Pipelines pipelines,
        Connectors connectors,
        Publisher publisher,
        TaskQueues queues,
        ApiKeys keys,
        CatalogRoutes api,
        ConnectorRoutes connectorRoutes,
        Clearance clearance) {

    static Catalog wire(Platform platform, Routes routes) {
        MongoDatabase database = platform.mongo().database();
        Duration ttl = Duration.ofSeconds(platform.settings().cache().ttlSeconds());
        var cache = new CatalogCache(ttl);
        var writes = new CatalogWrites(platform.mongo(), cache);
        var store = new PipelineStore(database);
        var leftovers = new StoredLeftovers(platform.objects(), platform.mongo().client(), store.codes());
        var tenants = new Tenants(database, cache, platform.vault(), new FormerTenants(database, cache, leftovers));
        var connectors = new Connectors(database, cache, platform.vault());
        var queues = new TaskQueues(database);
        var pipelines = new Pipelines(store, tenants, cache);
        var publisher = new Publisher(writes, tenants, connectors, store, pipelines, queues);
        var keys = new ApiKeys(database, tenants, writes, cache);
        var clearance = new Clearance(store);
        var api = new CatalogRoutes(tenants, connectors, store, pipelines);

        var bundles = new Bundles(writes, tenants, connectors, pipelines, publisher, queues);
        api.addTo(routes, publisher, bundles);
        new Versions(store, pipelines, publisher).addTo(routes, api);
        new TenantRoutes(writes, tenants, pipelines, store.codes(), queues).addTo(routes, api, publisher);
        new QueueReport(tenants, pipelines, platform.temporal()).addTo(routes);
        new Deletions(writes, tenants, store, pipelines, connectors, keys, clearance).addTo(routes);
        keys.addTo(routes);
        return new Catalog(
                cache,
                writes,
                new CatalogWatch(writes, ttl, platform.settings().mongodb().uri() == null),
                tenants,
                pipelines,
                connectors,
                publisher,
                queues,
                keys,
                api,
                new ConnectorRoutes(writes, tenants, connectors, pipelines, bundles),
                clearance);
    }

    /** Comes after every feature has given its holdings to the clearance. */
    void start() {
        keys.start();
        clearance.start(writes);
        watch.start();
    }

    void stop() {
        watch.close();
        clearance.close();
        keys.close();
    }
}
