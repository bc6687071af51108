package dev.sluice.runtime.ops.storage;

import dev.sluice.domain.api.StorageApi;
import dev.sluice.runtime.platform.health.DiskSpace;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.platform.web.Routes;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Answers at once from the last measurement, and measures only while someone asks. Thread-safe. */
public final class StorageUsage {
    private static final Duration WAIT = Duration.ofSeconds(2);
    private static final Duration SHORTEST_REST = Duration.ofSeconds(5);

    /** A million failure logs take a minute to add up, so measuring gets a small share of the time. */
    private static final int REST_FACTOR = 20;

    private final StorageLocations places;
    private final DiskSpace room;
    private final StorageApi.Retention retention;
    private volatile Measured last;
    private CountDownLatch measuring = new CountDownLatch(0);

    private record Measured(
            List<StorageApi.Part> parts, @Nullable Instant at, Instant goodUntil) {}

    public StorageUsage(StorageLocations places, DiskSpace room, Settings settings) {
        this.places = places;
        this.room = room;
        this.retention = new StorageApi.Retention(
                settings.files().retentionDays(), settings.failures().retentionDays());
        this.last = new Measured(places.unmeasured(), null, Instant.MIN);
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
        return new StorageApi.Use(known.parts(), room.free(), room.total(), room.reserve(), retention, known.at());
    }

    private synchronized CountDownLatch refresh() {
        Instant began = Instant.now();
        if (measuring.getCount() == 0 && began.isAfter(last.goodUntil())) {
            var done = new CountDownLatch(1);
            measuring = done;
            Thread.ofPlatform().name("disk-use").daemon().start(() -> {
                try {
                    List<StorageApi.Part> parts = places.measure();
                    Instant now = Instant.now();
                    Duration rest = Duration.between(began, now).multipliedBy(REST_FACTOR);
                    last = new Measured(parts, now, now.plus(SHORTEST_REST).plus(rest));
                } finally {
                    done.countDown();
                }
            });
        }
        return measuring;
    }
}
