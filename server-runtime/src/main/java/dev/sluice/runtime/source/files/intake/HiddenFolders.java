package dev.sluice.runtime.source.files.intake;

import dev.sluice.domain.raw.RawKeys;
import dev.sluice.runtime.source.files.raw.BucketListing;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.raw.RawBucket;
import java.util.List;
import java.util.Set;

/**
 * Finds objects that are named like a folder. While an object {@code drop} has any version or deletion marker, MinIO
 * lists nothing of {@code drop/}, and no request shows whether files lie there. So this goes by the keys that
 * notifications have named, and by the folders of organisations and projects. Thread-safe.
 */
public final class HiddenFolders {
    private final RawBucket bucket;
    private final ProcessedNotifications notified;
    private final ProjectFolders folders;

    HiddenFolders(RawBucket bucket, ProcessedNotifications notified, ProjectFolders folders) {
        this.bucket = bucket;
        this.notified = notified;
        this.folders = folders;
    }

    /** Whether the name could be a folder's, as {@code east} and {@code 2026.03} could. Tools mark their work with names such as {@code _SUCCESS}. */
    public static boolean looksLikeFolder(ObjectVersion object) {
        return RawKeys.fileName(object.key()).matches("(?i)(?!(readme|licen[cs]e)$)[^._][^.]*(\\.\\d+)*");
    }

    /** The keys on this page that are known to hide a folder. */
    public List<String> among(BucketListing.Page page) {
        List<String> keys = page.entries().stream()
                .map(entry -> entry.version().key())
                .distinct()
                .toList();
        Set<String> withFiles = notified.foldersAmong(keys);
        return keys.stream()
                .filter(key -> withFiles.contains(key) || folders.isTenantFolder(key))
                .filter(key -> bucket.listsNothingUnder(key + "/"))
                .filter(key -> folders.isTenantFolder(key) || anyFileUnder(key))
                .toList();
    }

    /** The keys on this page of which nothing can tell whether they hide a folder, as notifications have not even named them. */
    List<String> unknownAmong(BucketListing.Page page) {
        return bucket.mayHideFolders()
                ? notified.notNamed(page.entries().stream()
                        .map(BucketListing.Listed::version)
                        .filter(version -> !version.key().endsWith("/") && looksLikeFolder(version))
                        .map(ObjectVersion::key)
                        .distinct()
                        .toList())
                : List.of();
    }

    private boolean anyFileUnder(String folder) {
        return notified.keysUnder(folder).stream().anyMatch(bucket::exists);
    }
}
