package dev.sluice.runtime.boot;

import com.mongodb.client.MongoDatabase;
import dev.sluice.runtime.access.ApiKeys;
import dev.sluice.runtime.pipeline.Bundles;
import dev.sluice.runtime.pipeline.CatalogRoutes;
import dev.sluice.runtime.pipeline.Connectors;
import dev.sluice.runtime.pipeline.PipelineStore;
import dev.sluice.runtime.pipeline.Pipelines;
import dev.sluice.runtime.pipeline.Publisher;
import dev.sluice.runtime.pipeline.TaskQueues;
import dev.sluice.runtime.pipeline.Versions;
import dev.sluice.runtime.platform.cache.CatalogCache;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.tenant.CatalogWrites;
import dev.sluice.runtime.tenant.Tenants;
import io.minio.ListObjectsArgs;
import io.minio.Result;
import io.minio.errors.MinioException;
import io.minio.messages.Item;
import java.time.Duration;

/** The parts that keep organisations, projects, pipelines, connectors and keys, wired together. */
record Catalog(
        CatalogWrites writes,
        Tenants tenants,
        Pipelines pipelines,
        Connectors connectors,
        Publisher publisher,
        TaskQueues queues,
        ApiKeys keys,
        CatalogRoutes api) {

    static Catalog wire(Platform platform, Routes routes) {
        MongoDatabase database = platform.mongo().database();
        var cache =
                new CatalogCache(Duration.ofSeconds(platform.settings().cache().ttlSeconds()));
        var writes = new CatalogWrites(platform.mongo(), cache);
        var tenants =
                new Tenants(database, cache, platform.vault(), folder -> holdsObjects(platform.objects(), folder));
        var connectors = new Connectors(database, cache, platform.vault());
        var store = new PipelineStore(database);
        var queues = new TaskQueues(database);
        var pipelines = new Pipelines(store, tenants, cache);
        var publisher =
                new Publisher(writes, tenants, connectors, store, pipelines, queues, System.getProperty("user.name"));
        var keys = new ApiKeys(database, tenants, writes, cache);
        var api = new CatalogRoutes(tenants, connectors, store, pipelines);
        api.addTo(routes, publisher, new Bundles(writes, tenants, connectors, pipelines, publisher, queues));
        new Versions(store, pipelines, publisher).addTo(routes, api);
        keys.addTo(routes);
        return new Catalog(writes, tenants, pipelines, connectors, publisher, queues, keys, api);
    }

    /** Folders are matched to organisations in any letter case, so this looks at them all. */
    private static boolean holdsObjects(ObjectStore objects, String folder) {
        try {
            for (Result<Item> entry : objects.client()
                    .listObjects(ListObjectsArgs.builder()
                            .bucket(objects.rawBucket())
                            .build())) {
                if (entry.get().objectName().equalsIgnoreCase(folder + "/")) {
                    return true;
                }
            }
            return false;
        } catch (MinioException e) {
            throw new IllegalStateException("The raw bucket could not be listed.", e);
        }
    }
}
