package dev.sluice.runtime.boot;

import dev.sluice.runtime.failure.query.FailureSummaries;
import dev.sluice.runtime.ops.storage.RawRetention;
import dev.sluice.runtime.ops.storage.StorageLocations;
import dev.sluice.runtime.ops.storage.StorageUsage;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.files.load.RepeatRunner;
import dev.sluice.runtime.source.files.raw.RawBucket;
import dev.sluice.runtime.source.files.run.RemovableFiles;
import dev.sluice.runtime.source.files.run.RunStore;
import dev.sluice.runtime.source.files.upload.UploadSource;
import java.time.Duration;
import java.time.Instant;

/** The parts that watch and bound what is stored, wired together. */
final class StorageWiring {
    private static final Duration CLEANUP_INTERVAL = Duration.ofHours(1);

    private StorageWiring() {}

    static void start(
            Platform platform,
            Routes routes,
            UploadSource uploads,
            RunStore runs,
            FailureSummaries failures,
            RepeatRunner.Services repeats) {
        var locations = new StorageLocations(platform.home(), platform.settings(), platform.mongo());
        new StorageUsage(locations, platform.health().disk(), platform.settings(), platform.scheduler()).addTo(routes);

        platform.scheduler().every("remove old uploads", CLEANUP_INTERVAL, () -> uploads.expire(Instant.now()));
        Duration kept = Duration.ofDays(platform.settings().files().retentionDays());
        if (kept.isPositive()) {
            var client = platform.objects().asyncClient();
            var removable = new RemovableFiles(runs, failures::anyOpen);
            var retention =
                    new RawRetention(new RawBucket(client, platform.objects().rawBucket()), client, removable);
            platform.scheduler().every("remove old raw files", CLEANUP_INTERVAL, () -> {
                retention.removeOlderThan(Instant.now().minus(kept));
                repeats.failures().corrections().deleteOfRuns(removable::isFinal);
                repeats.sent().deleteOfRuns(removable::isFinal);
            });
        }
    }
}
