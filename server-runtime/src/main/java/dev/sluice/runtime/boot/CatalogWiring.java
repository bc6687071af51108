package dev.sluice.runtime.boot;

import com.mongodb.client.MongoDatabase;
import dev.sluice.runtime.auth.apikey.ApiKeys;
import dev.sluice.runtime.catalog.admin.BundleService;
import dev.sluice.runtime.catalog.admin.CatalogRoutes;
import dev.sluice.runtime.catalog.admin.ConnectorRoutes;
import dev.sluice.runtime.catalog.admin.TableService;
import dev.sluice.runtime.catalog.admin.TaskQueueRoutes;
import dev.sluice.runtime.catalog.admin.TenantRoutes;
import dev.sluice.runtime.catalog.admin.VersionRoutes;
import dev.sluice.runtime.catalog.connector.ConnectorRestrictions;
import dev.sluice.runtime.catalog.connector.ConnectorStore;
import dev.sluice.runtime.catalog.deletion.DeletionCleanup;
import dev.sluice.runtime.catalog.deletion.DeletionService;
import dev.sluice.runtime.catalog.deletion.StoredLeftovers;
import dev.sluice.runtime.catalog.draft.DraftStore;
import dev.sluice.runtime.catalog.pipeline.PipelineClosures;
import dev.sluice.runtime.catalog.pipeline.PipelinePublisher;
import dev.sluice.runtime.catalog.pipeline.PipelineStore;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.pipeline.SaltStore;
import dev.sluice.runtime.catalog.pipeline.TaskQueues;
import dev.sluice.runtime.catalog.table.TableStore;
import dev.sluice.runtime.catalog.tenant.CatalogWatcher;
import dev.sluice.runtime.catalog.tenant.CatalogWrites;
import dev.sluice.runtime.catalog.tenant.DeletedTenants;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.cache.CatalogCache;
import dev.sluice.runtime.platform.schedule.Scheduler;
import dev.sluice.runtime.platform.web.Routes;
import java.time.Duration;

/** The parts that keep organisations, projects, pipelines, connectors and keys, wired together. */
record CatalogWiring(
        CatalogCache cache,
        CatalogWrites writes,
        CatalogWatcher watcher,
        Tenants tenants,
        Pipelines pipelines,
        ConnectorStore connectors,
        PipelinePublisher publisher,
        TaskQueues queues,
        ApiKeys keys,
        CatalogRoutes api,
        ConnectorRoutes connectorRoutes,
        DraftStore drafts,
        DeletionCleanup deletionCleanup) {

    static CatalogWiring wire(Platform platform, Routes routes, ConnectorRestrictions.Hosts hosts) {
        MongoDatabase database = platform.mongo().database();
        Duration ttl = Duration.ofSeconds(platform.settings().cache().ttlSeconds());
        var cache = new CatalogCache(ttl);
        var writes = new CatalogWrites(platform.mongo(), cache);
        var store = new PipelineStore(database);
        var leftovers = new StoredLeftovers(platform.objects(), platform.mongo().client(), store.codes());
        var tenants = new Tenants(database, cache, platform.vault(), new DeletedTenants(database, cache, leftovers));
        var connectors = new ConnectorStore(database, cache, platform.vault());
        var queues = new TaskQueues(database);
        var tableStore = new TableStore(database, cache);
        var pipelines = new Pipelines(store, tenants, cache, new SaltStore(database, platform.vault()), tableStore);
        var publisher = new PipelinePublisher(writes, tenants, connectors, store, pipelines, queues);
        var keys = new ApiKeys(database, tenants, writes, cache);
        var closures = new PipelineClosures(database, writes);
        var cleanup = new DeletionCleanup(store.deleted(), closures);
        var drafts = new DraftStore(database);
        cleanup.onDeleted(pipeline -> drafts.deleteAll(pipeline.id()));
        var api = new CatalogRoutes(tenants, connectors, store, pipelines);

        var tables = new TableService(writes, tenants, pipelines, tableStore);
        tables.addTo(routes);
        var bundles = new BundleService(writes, tenants, connectors, pipelines, publisher, queues, tables, hosts);
        api.addTo(routes, publisher, bundles);
        new VersionRoutes(store, pipelines, publisher).addTo(routes, api);
        new TenantRoutes(writes, tenants, pipelines, store.codes(), queues).addTo(routes, api, publisher);
        new TaskQueueRoutes(tenants, pipelines, platform.temporal()).addTo(routes);
        new DeletionService(writes, tenants, store, pipelines, closures, connectors, keys, cleanup).addTo(routes);
        keys.addTo(routes);
        return new CatalogWiring(
                cache,
                writes,
                new CatalogWatcher(writes, ttl, platform.settings().mongodb().uri() == null),
                tenants,
                pipelines,
                connectors,
                publisher,
                queues,
                keys,
                api,
                new ConnectorRoutes(writes, tenants, connectors, pipelines, bundles),
                drafts,
                cleanup);
    }

    /** Call this after every feature has added its pending work to the {@code deletionCleanup}. */
    void start(Scheduler scheduler) {
        keys.start(scheduler);
        deletionCleanup.start(scheduler, writes);
        watcher.start(scheduler);
    }
}
