package dev.sluice.runtime.platform.health;

import dev.sluice.runtime.platform.schedule.Scheduler;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Watches the services and the disk, so that a request can be refused without waiting for them. */
public record HealthMonitor(ServiceProbe mongo, DiskSpace disk) {
    /** Probes MongoDB and the {@code others}, and measures the disk, until the scheduler closes. */
    public void start(Scheduler scheduler, ServiceProbe... others) {
        Scheduler punctual = scheduler.onPlatformThreads();
        List<ServiceProbe> probes =
                Stream.concat(Stream.of(mongo), Stream.of(others)).toList();
        probes.forEach(probe -> probe.explainWith(disk::explain));
        probes.forEach(probe -> punctual.repeat("probe a service", Duration.ZERO, ServiceProbe.TICK, probe::runOnce));
        punctual.every("watch the services and the disk", ServiceProbe.TICK, () -> {
            probes.forEach(ServiceProbe::tick);
            disk.measure();
        });
    }

    /** Refuses with a 503, before anything is written, if MongoDB or the disk cannot take new input. Does no I/O. */
    public void requireCapacity(long bytes) {
        disk.require(bytes);
        if (mongo.isUnresponsive()) {
            throw mongo.unavailableError();
        }
    }
}
