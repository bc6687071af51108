package dev.sluice.runtime.filedrop;

import com.mongodb.client.MongoDatabase;
import dev.sluice.runtime.pipeline.Pipelines;
import dev.sluice.runtime.platform.queue.FileQueue;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.platform.web.BearerToken;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.raw.RawBucket;
import dev.sluice.runtime.run.Admission;
import dev.sluice.runtime.source.spi.Source;
import dev.sluice.runtime.tenant.Tenants;
import java.time.Duration;

/** Finds objects that others put in the raw bucket, through its notifications and a periodic sweep. */
public final class FileDrop implements Source {
    private final Intake intake;
    private final Notifications notifications;
    private final Sweep sweep;

    /** Where objects and word of them come from. */
    public record Sources(RawBucket bucket, FileQueue queue, Extras.Source extras) {}

    public FileDrop(
            Settings settings,
            MongoDatabase database,
            Sources sources,
            Tenants tenants,
            Pipelines pipelines,
            Admission admission) {
        RawBucket bucket = sources.bucket();
        var territory = new Territory(tenants, pipelines);
        var processed = new ProcessedIds(database, Duration.ofDays(settings.ttlFileNotifierQueueMessages()));
        intake = new Intake(
                new Router(bucket, territory),
                territory,
                pipelines,
                admission,
                sources.extras(),
                Duration.ofSeconds(settings.files().graceSeconds()));
        notifications = new Notifications(sources.queue(), bucket, processed, intake);
        sweep = new Sweep(bucket, intake, Duration.ofSeconds(settings.files().sweepSeconds()));
    }

    public Intake intake() {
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
