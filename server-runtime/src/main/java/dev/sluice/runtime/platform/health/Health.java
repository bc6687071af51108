package dev.sluice.runtime.platform.health;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Watches the services and the disk until it is closed. */
public final class Health implements AutoCloseable {
    private final Pulse mongo;
    private final DiskRoom disk;

    // Platform threads, so that they keep their time when busy virtual threads hold every carrier.
    private final ExecutorService threads = Executors.newThreadPerTaskExecutor(
            Thread.ofPlatform().name("health-", 0).daemon().factory());

    public Health(Pulse mongo, Pulse objects, Pulse temporal, DiskRoom disk) {
        this.mongo = mongo;
        this.disk = disk;
        List<Pulse> pulses = List.of(mongo, objects, temporal);
        pulses.forEach(pulse -> repeat(pulse::ask));
        repeat(() -> {
            pulses.forEach(Pulse::tick);
            disk.measure();
            return Pulse.TICK;
        });
    }

    public DiskRoom disk() {
        return disk;
    }

    /** Refuses with a 503, before anything is written, if MongoDB or the disk cannot take new input. Does no I/O. */
    public void admit(long bytes) {
        if (mongo.isSilent()) {
            throw mongo.refusal();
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
