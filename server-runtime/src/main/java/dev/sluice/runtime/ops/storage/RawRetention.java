package dev.sluice.runtime.ops.storage;

import dev.sluice.runtime.source.files.raw.BucketListing;
import dev.sluice.runtime.source.files.raw.ObjectStoreException;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.raw.RawBucket;
import dev.sluice.runtime.source.files.run.RemovableFiles;
import io.minio.MinioAsyncClient;
import io.minio.RemoveObjectArgs;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Removes raw files that are no longer needed. It works from a listing, so the next round finishes an interrupted one.
 */
public record RawRetention(RawBucket bucket, MinioAsyncClient client, RemovableFiles removable) {
    private static final Logger LOG = LoggerFactory.getLogger(RawRetention.class);

    public void removeOlderThan(Instant cutoff) {
        long removed = 0;
        long unversioned = 0;
        for (BucketListing.Page page : bucket.under("")) {
            List<ObjectVersion> old = page.versions().stream()
                    .filter(version -> version.time().isBefore(cutoff))
                    .toList();
            // Removing by key alone could hit a file that has just taken the old one's place.
            List<ObjectVersion> exact =
                    old.stream().filter(version -> !version.canBeReplaced()).toList();
            unversioned += old.size() - exact.size();
            if (!exact.isEmpty()) {
                List<ObjectVersion> due = removable.among(exact, cutoff);
                List<ObjectVersion> current = page.current();
                removed += remove(due, Predicate.not(current::contains), cutoff);
                // The current version goes only if no older one stays, which would become current and could be loaded
                // again.
                removed += remove(due, version -> current.contains(version) && isOnlyVersion(version), cutoff);
            }
        }
        if (removed > 0) {
            LOG.info("Retention has removed {} files from the raw bucket.", removed);
        }
        if (unversioned > 0) {
            LOG.warn("Retention leaves {} old raw files that have no version id. Turn on versioning.", unversioned);
        }
    }

    private boolean isOnlyVersion(ObjectVersion version) {
        return bucket.versions(version.key()).stream()
                .allMatch(other -> other.id().equals(version.id()));
    }

    private int remove(List<ObjectVersion> due, Predicate<ObjectVersion> now, Instant cutoff) {
        List<ObjectVersion> chosen = due.stream().filter(now).toList();
        List<ObjectVersion> marked = chosen.isEmpty() ? chosen : removable.markRemoved(chosen, cutoff);
        int removed = 0;
        for (ObjectVersion version : marked) {
            removed += remove(version) ? 1 : 0;
        }
        if (removed < marked.size()) {
            LOG.warn(
                    "The object store refuses to remove {} old raw files. Check object locks and Sluice's rights.",
                    marked.size() - removed);
        }
        return removed;
    }

    /** False if the store refuses. Without a clear answer the file may be gone, so it stays marked as removed. */
    private boolean remove(ObjectVersion version) {
        try {
            return ObjectStoreException.await(() -> client.removeObject(RemoveObjectArgs.builder()
                            .bucket(bucket.name())
                            .object(version.key())
                            .versionId(version.versionId())
                            .build())
                    .thenApply(_ -> true));
        } catch (ObjectStoreException e) {
            if (e.status() / 100 != 4) {
                throw e;
            }
            removable.unmarkRemoved(version);
            return false;
        }
    }
}
