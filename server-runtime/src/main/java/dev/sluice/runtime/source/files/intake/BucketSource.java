package dev.sluice.runtime.source.files.intake;

import com.mongodb.client.MongoDatabase;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.queue.FileQueue;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.platform.web.BearerToken;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.files.raw.RawBucket;
import dev.sluice.runtime.source.files.run.RunAdmission;
import dev.sluice.runtime.source.spi.Source;
import java.time.Duration;

/** Finds objects that others put in the raw bucket, through its notifications and a periodic sweep. */
public final class BucketSource implements Source {
    private final FileIntake intake;
    private final NotificationConsumer notifications;
    private final BucketSweep sweep;

    /** Where objects and word of them come from. */
    public record Sources(RawBucket bucket, FileQueue queue, UploadAttributes.Lookup extras) {}

    public BucketSource(
            Settings settings,
            MongoDatabase database,
            Sources sources,
            Tenants tenants,
            Pipelines pipelines,
            RunAdmission admission) {
        RawBucket bucket = sources.bucket();
        var territory = new ProjectFolders(tenants, pipelines);
        var processed = new ProcessedNotifications(database, Duration.ofDays(settings.ttlFileNotifierQueueMessages()));
        intake = new FileIntake(
                new FileRouter(bucket, territory),
                territory,
                pipelines,
                admission,
                sources.extras(),
                Duration.ofSeconds(settings.files().graceSeconds()));
        notifications = new NotificationConsumer(sources.queue(), bucket, processed, intake);
        sweep = new BucketSweep(
                bucket, intake, Duration.ofSeconds(settings.files().sweepSeconds()));
    }

    public FileIntake intake() {
        return intake;
    }

    public void addWebhookTo(Routes routes, BearerToken webhookToken) {
        notifications.addTo(routes, webhookToken);
    }

    @Override
    public void start() {
        notifications.start();
        sweep.start();
    }

    @Override
    public void close() {
        sweep.close();
    }
}
