package dev.sluice.runtime.boot;

import dev.sluice.runtime.platform.web.BearerToken;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.files.intake.BucketSource;
import dev.sluice.runtime.source.files.raw.RawBucket;
import dev.sluice.runtime.source.files.run.RunsModule;
import dev.sluice.runtime.source.files.upload.RawBucketRoutes;
import dev.sluice.runtime.source.files.upload.UploadSource;
import dev.sluice.runtime.source.files.upload.UploadStore;
import dev.sluice.runtime.work.BatchRunner;
import dev.sluice.runtime.work.Workflows;

/** The parts between an object in the raw bucket and its receipt, wired together. */
record FilesWiring(RunsModule runs, BucketSource drop, UploadSource uploads) {
    static FilesWiring wire(
            Platform platform, CatalogWiring catalog, Routes routes, Workflows workflows, BatchRunner runner) {
        var client = platform.objects().asyncClient();
        var bucket = new RawBucket(client, platform.objects().rawBucket());
        var uploaded = new UploadStore(platform.mongo().database(), bucket);
        var runs = new RunsModule(platform.mongo(), workflows, catalog.tenants());
        var drop = new BucketSource(
                platform.settings(),
                platform.mongo().database(),
                new BucketSource.Sources(bucket, platform.fileQueue(), uploaded),
                catalog.tenants(),
                catalog.pipelines(),
                runs.admission(),
                platform.scheduler());
        runs.register(platform.settings(), bucket, runner);
        runs.addTo(routes, drop.intake());
        var uploads = new UploadSource(uploaded, client, bucket, catalog.tenants(), drop.intake(), platform.health());
        new RawBucketRoutes(bucket, catalog.tenants(), catalog.pipelines(), drop.intake(), runs.receipts())
                .addTo(routes);
        return new FilesWiring(runs, drop, uploads);
    }

    /** For every role, as a managed MinIO notifies the process that started it. */
    void addWebhookTo(Routes routes, Platform platform) {
        drop.addWebhookTo(routes, new BearerToken("webhookToken", platform.webhookToken()));
    }
}
