package dev.sluice.runtime.boot;

import dev.sluice.runtime.execution.FailureRecorder;
import dev.sluice.runtime.execution.Processor;
import dev.sluice.runtime.filedrop.FileDrop;
import dev.sluice.runtime.platform.web.BearerToken;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.raw.RawBucket;
import dev.sluice.runtime.run.Runs;
import dev.sluice.runtime.upload.RawRoutes;
import dev.sluice.runtime.upload.UploadStore;
import dev.sluice.runtime.upload.Uploads;

/** The parts between an object in the raw bucket and its receipt, wired together. */
record FileLoading(Runs runs, FileDrop drop, Uploads uploads) {
    static FileLoading wire(
            Platform platform, Catalog catalog, Routes routes, Processor processor, FailureRecorder failures) {
        var client = platform.objects().asyncClient();
        var bucket = new RawBucket(client, platform.objects().rawBucket());
        var uploaded = new UploadStore(platform.mongo().database(), bucket);
        var runs = new Runs(platform.mongo(), platform.temporal(), catalog.tenants(), catalog.pipelines());
        var drop = new FileDrop(
                platform.settings(),
                platform.mongo().database(),
                new FileDrop.Sources(bucket, platform.fileQueue(), uploaded),
                catalog.tenants(),
                catalog.pipelines(),
                runs.admission());
        runs.register(platform.settings(), bucket, processor, failures);
        runs.addTo(routes, drop.intake());
        var uploads = new Uploads(uploaded, client, bucket, catalog.tenants(), drop.intake(), platform.health());
        new RawRoutes(bucket, catalog.tenants(), catalog.pipelines(), drop.intake(), runs.receipts()).addTo(routes);
        return new FileLoading(runs, drop, uploads);
    }

    /** For every role, as a managed MinIO notifies the process that started it. */
    void addWebhookTo(Routes routes, Platform platform) {
        drop.addWebhookTo(routes, new BearerToken("webhookToken", platform.webhookToken()));
    }
}
