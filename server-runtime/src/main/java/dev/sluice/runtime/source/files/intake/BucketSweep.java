package dev.sluice.runtime.source.files.intake;

import dev.sluice.runtime.source.files.raw.BucketListing;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.raw.RawBucket;
import java.util.List;
import java.util.stream.Gatherers;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds what notifications missed. When nothing is new, a page of 1,000 versions costs one listing and one query. */
record BucketSweep(RawBucket bucket, FileIntake intake) {
    private static final Logger LOG = LoggerFactory.getLogger(BucketSweep.class);

    void sweep() {
        for (BucketListing.Page page : bucket.under("")) {
            intake.withoutRun(page.versions()).stream()
                    .gather(Gatherers.windowFixed(FileIntake.MAX_PER_TRANSACTION))
                    .forEach(this::admitAll);
        }
    }

    /** Tries again the metadata files whose data had not arrived. */
    void retryWaiting() {
        intake.waitingForData().forEach(this::admit);
    }

    private void admitAll(List<ObjectVersion> objects) {
        try {
            intake.admitAll(objects);
        } catch (RuntimeException e) {
            objects.forEach(this::admit);
        }
    }

    /** An object that fails must not hide those after it. */
    private void admit(ObjectVersion object) {
        try {
            intake.admit(object);
        } catch (RuntimeException e) {
            if (Thread.currentThread().isInterrupted()) {
                throw e;
            }
            LOG.warn("An object in the raw bucket will be tried again: {}", e.toString());
        }
    }
}
