package dev.sluice.runtime.source.files.intake;

import dev.sluice.runtime.source.files.raw.BucketListing;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.raw.RawBucket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Gatherers;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds what notifications missed. When nothing is new, a page of 1,000 versions costs one listing and one query. */
final class BucketSweep implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(BucketSweep.class);
    private static final Duration LOOK_FOR_DATA_EVERY = Duration.ofSeconds(1);

    private final RawBucket bucket;
    private final FileIntake intake;
    private final Duration interval;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();

    BucketSweep(RawBucket bucket, FileIntake intake, Duration interval) {
        this.bucket = bucket;
        this.intake = intake;
        this.interval = interval;
    }

    void start() {
        threads.execute(() -> repeat(interval, this::sweep));
        threads.execute(
                () -> repeat(LOOK_FOR_DATA_EVERY, () -> intake.waitingForData().forEach(this::take)));
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private void sweep() {
        for (BucketListing.Page page : bucket.under("")) {
            intake.withoutRun(page.versions()).stream()
                    .gather(Gatherers.windowFixed(FileIntake.MAX_PER_TRANSACTION))
                    .forEach(this::takeAll);
        }
    }

    private void takeAll(List<ObjectVersion> objects) {
        try {
            intake.admitAll(objects);
        } catch (RuntimeException e) {
            objects.forEach(this::take);
        }
    }

    /** One object's trouble must not hide those after it. */
    private void take(ObjectVersion object) {
        trying("An object in the raw bucket", () -> intake.admit(object));
    }

    private void repeat(Duration pause, Runnable round) {
        try {
            while (!threads.isShutdown()) {
                trying("The sweep of the raw bucket", round);
                Thread.sleep(pause);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void trying(String what, Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            if (!threads.isShutdown()) {
                LOG.warn("{} will be tried again: {}", what, e.toString());
            }
        }
    }
}
