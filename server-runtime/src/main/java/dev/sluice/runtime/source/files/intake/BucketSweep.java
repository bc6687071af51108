package dev.sluice.runtime.source.files.intake;

import dev.sluice.runtime.source.files.raw.BucketListing;
import dev.sluice.runtime.source.files.raw.BucketListing.Listed;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.raw.RawBucket;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds what notifications missed, and warns of objects that hide files from it. When nothing is new, a page of 1,000
 * versions costs one listing and two queries.
 */
final class BucketSweep {
    private static final Logger LOG = LoggerFactory.getLogger(BucketSweep.class);

    private final RawBucket bucket;
    private final FileIntake intake;
    private final HiddenFolders hidden;
    private volatile Set<String> reported = Set.of();

    BucketSweep(RawBucket bucket, FileIntake intake, HiddenFolders hidden) {
        this.bucket = bucket;
        this.intake = intake;
        this.hidden = hidden;
    }

    void sweep() {
        Set<String> hiding = new HashSet<>();
        List<Listed> entries = List.of();
        for (BucketListing.Page page : bucket.under("")) {
            entries = withDeletionsFrom(entries, page);
            intake.withoutRun(BucketListing.notDeletedSince(entries)).stream()
                    .gather(Gatherers.windowFixed(FileIntake.MAX_PER_TRANSACTION))
                    .forEach(this::admitAll);
            hiding.addAll(hidden.among(page));
        }
        hiding.stream().filter(key -> !reported.contains(key)).forEach(key -> LOG.warn(bucket.describeHiding(key)));
        reported = hiding;
    }

    /** A page can end between a key's deletion and its older versions. */
    private static List<Listed> withDeletionsFrom(List<Listed> earlier, BucketListing.Page page) {
        Set<String> keys =
                page.entries().stream().map(entry -> entry.version().key()).collect(Collectors.toSet());
        return Stream.concat(
                        earlier.stream()
                                .filter(entry -> entry.deleted()
                                        && keys.contains(entry.version().key())),
                        page.entries().stream())
                .toList();
    }

    /** Tries again the metadata files that wait. */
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
