package dev.sluice.runtime.ops.storage;

import dev.sluice.domain.api.StorageApi;
import dev.sluice.runtime.platform.health.DiskSpace;
import dev.sluice.runtime.platform.schedule.Scheduler;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.platform.web.Routes;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reports storage use from the last measurement, and measures again only on request. Thread-safe. */
public final class StorageUsage {
    private static final Duration WAIT = Duration.ofSeconds(2);
    private static final Duration MIN_PAUSE = Duration.ofSeconds(5);

    /** The pause after a measurement, as a multiple of its duration. A million failure logs take a minute to add up. */
    private static final int PAUSE_FACTOR = 20;

    private final StorageLocations locations;
    private final DiskSpace disk;
    private final Scheduler scheduler;
    private final StorageApi.Retention retention;
    private volatile Measured last;
    private CountDownLatch measuring = new CountDownLatch(0);

    private record Measured(
            List<StorageApi.Part> parts, @Nullable Instant at, Instant validUntil) {}

    public StorageUsage(StorageLocations locations, DiskSpace disk, Settings settings, Scheduler scheduler) {
        this.scheduler = scheduler;
        this.locations = locations;
        this.disk = disk;
        this.retention = new StorageApi.Retention(
                settings.files().retentionDays(), settings.failures().retentionDays());
        this.last = new Measured(locations.unmeasured(), null, Instant.MIN);
    }

    public void addTo(Routes routes) {
        routes.serve(StorageApi.USE, _ -> use());
    }

    private StorageApi.Use use() {
        try {
            var _ = refresh().await(WAIT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        Measured known = last;
        return new StorageApi.Use(known.parts(), disk.free(), disk.total(), disk.reserve(), retention, known.at());
    }

    private synchronized CountDownLatch refresh() {
        Instant began = Instant.now();
        if (measuring.getCount() == 0 && began.isAfter(last.validUntil())) {
            var done = new CountDownLatch(1);
            measuring = done;
            scheduler.onPlatformThreads().after("measure storage use", Duration.ZERO, () -> {
                try {
                    List<StorageApi.Part> parts = locations.measure();
                    Instant now = Instant.now();
                    Duration pause = Duration.between(began, now).multipliedBy(PAUSE_FACTOR);
                    last = new Measured(parts, now, now.plus(MIN_PAUSE).plus(pause));
                } finally {
                    done.countDown();
                }
            });
        }
        return measuring;
    }
}
