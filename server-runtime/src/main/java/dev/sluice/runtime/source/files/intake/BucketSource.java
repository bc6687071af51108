package dev.sluice.runtime.source.files.intake;

import com.mongodb.client.MongoDatabase;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.queue.FileQueue;
import dev.sluice.runtime.platform.schedule.Scheduler;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.platform.web.BearerToken;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.files.raw.RawBucket;
import dev.sluice.runtime.source.files.run.RunAdmission;
import dev.sluice.runtime.source.spi.Source;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Finds objects that others put in the raw bucket, through its notifications and a periodic sweep. */
public final class BucketSource implements Source {
    private final FileIntake intake;
    private final HiddenFolders hiddenFolders;
    private final NotificationConsumer notifications;
    private final Scheduler scheduler;
    private final Duration sweepInterval;
    private final List<Scheduler.Task> tasks = new ArrayList<>();

    public BucketSource(
            Settings settings,
            MongoDatabase database,
            RawBucket bucket,
            FileQueue queue,
            UploadAttributes.Lookup attributes,
            Tenants tenants,
            Pipelines pipelines,
            RunAdmission admission,
            Scheduler scheduler) {
        this.scheduler = scheduler;

        var folders = new ProjectFolders(tenants, pipelines);
        var processed = new ProcessedNotifications(database, Duration.ofDays(settings.ttlFileNotifierQueueMessages()));
        hiddenFolders = new HiddenFolders(bucket, processed, folders);
        intake = new FileIntake(
                new FileRouter(bucket, folders, hiddenFolders),
                folders,
                pipelines,
                admission,
                attributes,
                Duration.ofSeconds(settings.files().graceSeconds()));
        notifications = new NotificationConsumer(queue, bucket, processed, intake, folders);
        sweepInterval = Duration.ofSeconds(settings.files().sweepSeconds());
    }

    public FileIntake intake() {
        return intake;
    }

    public HiddenFolders hiddenFolders() {
        return hiddenFolders;
    }

    public void addWebhookTo(Routes routes, BearerToken webhookToken) {
        notifications.addTo(routes, webhookToken);
    }

    @Override
    public void start() {
        notifications.queue().consume(notifications, scheduler);
        var sweep = new BucketSweep(notifications.bucket(), intake, hiddenFolders);
        tasks.add(scheduler.every("sweep the raw bucket", sweepInterval, sweep::sweep));
        tasks.add(scheduler.every("look for the data of metadata files", Duration.ofSeconds(1), sweep::retryWaiting));
    }

    @Override
    public void close() {
        tasks.forEach(Scheduler.Task::close);
    }
}
