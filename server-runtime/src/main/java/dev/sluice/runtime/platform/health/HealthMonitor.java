package dev.sluice.runtime.platform.health;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Watches the services and the disk until it is closed. */
public final class HealthMonitor implements AutoCloseable {
    private final ServiceProbe mongo;
    private final DiskSpace disk;

    // Platform threads, so that they keep their time when busy virtual threads hold every carrier.
    private final ExecutorService threads = Executors.newThreadPerTaskExecutor(
            Thread.ofPlatform().name("health-", 0).daemon().factory());

    public HealthMonitor(ServiceProbe mongo, ServiceProbe objects, ServiceProbe temporal, DiskSpace disk) {
        this.mongo = mongo;
        this.disk = disk;
        List<ServiceProbe> pulses = List.of(mongo, objects, temporal);
        pulses.forEach(pulse -> repeat(pulse::runOnce));
        repeat(() -> {
            pulses.forEach(ServiceProbe::tick);
            disk.measure();
            return ServiceProbe.TICK;
        });
    }

    public DiskSpace disk() {
        return disk;
    }

    /** Refuses with a 503, before anything is written, if MongoDB or the disk cannot take new input. Does no I/O. */
    public void requireCapacity(long bytes) {
        if (mongo.isUnresponsive()) {
            throw mongo.unavailableError();
        }
        disk.require(bytes);
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private void repeat(Supplier<Duration> step) {
        threads.execute(() -> {
            try {
                while (!threads.isShutdown()) {
                    Thread.sleep(step.get());
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
    }
}
