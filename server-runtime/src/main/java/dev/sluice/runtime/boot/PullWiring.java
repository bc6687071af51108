package dev.sluice.runtime.boot;

import com.mongodb.client.MongoDatabase;
import dev.sluice.runtime.platform.home.RestoreNotice;
import dev.sluice.runtime.source.files.run.RunAdmission;
import dev.sluice.runtime.source.files.run.RunQueries;
import dev.sluice.runtime.source.pull.PullDrivers;
import dev.sluice.runtime.source.pull.PullServices;
import dev.sluice.runtime.source.pull.PullSource;
import dev.sluice.runtime.source.pull.PullStore;
import dev.sluice.runtime.source.pull.PulledObjects;

/** The parts that fetch from pipelines' sources, wired together. */
record PullWiring(PullStore store, PullSource source) {
    static PullWiring wire(Platform platform, CatalogWiring catalog, PullDrivers drivers, RunAdmission admission) {
        MongoDatabase database = platform.mongo().database();
        var store = new PullStore(platform.mongo(), drivers);
        RestoreNotice.take(platform.home(), store::markRestored);
        catalog.deletionCleanup().waitWhile(pipeline -> store.isPulling(pipeline.pipelineId()));
        catalog.deletionCleanup().onDeleted(pipeline -> store.removeAll(pipeline.id()));
        var services = new PullServices(
                platform.mongo(),
                store,
                drivers,
                new PulledObjects(database, platform.objects(), new RunQueries(admission.store())),
                admission,
                catalog.pipelines(),
                catalog.connectors(),
                platform.health().disk(),
                // A folder that does not answer blocks its thread, which must not be a carrier of virtual ones.
                platform.scheduler().onPlatformThreads());
        return new PullWiring(store, new PullSource(services, catalog.tenants(), catalog.writes()));
    }
}
