package dev.sluice.runtime.source.files.raw;

import io.minio.ListObjectVersionsArgs;
import io.minio.ListObjectsV2Args;
import io.minio.MinioAsyncClient;
import io.minio.messages.Item;
import io.minio.messages.ListBucketResultV2;
import io.minio.messages.ListObjectsResult;
import io.minio.messages.ListVersionsResult;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the bucket a page at a time: every version, or the current objects of a store that knows no versions. */
public final class BucketListing {
    private static final int PAGE = 1000;

    private final MinioAsyncClient client;
    private final String bucket;
    private volatile boolean storeListsVersions = true;
    private volatile String server = "";

    /** A version, or the marker that a deletion left. */
    public record Listed(ObjectVersion version, boolean latest, boolean deleted) {}

    /** A key's versions come newest first, and the markers after all versions. {@code next} is null on the last page. */
    public record Page(
            List<Listed> entries,
            List<String> folders,
            @Nullable String next) {
        public List<ObjectVersion> versions() {
            return entries.stream()
                    .filter(entry -> !entry.deleted())
                    .map(Listed::version)
                    .toList();
        }

        public List<ObjectVersion> current() {
            return entries.stream()
                    .filter(entry -> entry.latest() && !entry.deleted())
                    .map(Listed::version)
                    .toList();
        }
    }

    /** The versions among the entries whose key has not been deleted since they were written. */
    public static List<ObjectVersion> notDeletedSince(List<Listed> entries) {
        Map<String, Instant> deleted = entries.stream()
                .filter(Listed::deleted)
                .collect(Collectors.toMap(
                        marker -> marker.version().key(),
                        // Some stores give whole seconds, in which a version and its deletion can share a time.
                        marker ->
                                marker.latest() ? Instant.MAX : marker.version().time(),
                        BinaryOperator.maxBy(Comparator.<Instant>naturalOrder())));
        return entries.stream()
                .filter(entry -> !entry.deleted())
                .map(Listed::version)
                .filter(version -> !version.time().isBefore(deleted.getOrDefault(version.key(), Instant.MIN)))
                .toList();
    }

    BucketListing(MinioAsyncClient client, String bucket) {
        this.client = client;
        this.bucket = bucket;
    }

    /** As of the last listing. A proxy may answer under its own name, so only stores that are known not to be MinIO are clear. */
    boolean mayBeMinio() {
        return storeListsVersions && !server.matches("AmazonS3|SeaweedFS.*|Ceph.*");
    }

    /** Unless {@code deep}, what lies in further folders is left out, and those folders are named. */
    Page page(String prefix, boolean deep, @Nullable String after) {
        String delimiter = deep ? "" : "/";
        try {
            return storeListsVersions ? versions(prefix, delimiter, after) : objects(prefix, delimiter, after);
        } catch (ObjectStoreException e) {
            if (storeListsVersions && e.is("NotImplemented")) {
                storeListsVersions = false;
                return objects(prefix, delimiter, null);
            }
            if (e.is("XMinioInvalidObjectName", "XMinioInvalidResourceName", "KeyTooLongError")) {
                return new Page(List.of(), List.of(), null);
            }
            throw e;
        }
    }

    private Page versions(String prefix, String delimiter, @Nullable String after) {
        var request = ListObjectVersionsArgs.builder()
                .bucket(bucket)
                .prefix(prefix)
                .delimiter(delimiter)
                .encodingType("url")
                .maxKeys(PAGE);
        if (after != null) {
            int cut = after.indexOf(' ');
            request.keyMarker(after.substring(cut + 1)).versionIdMarker(cut > 0 ? after.substring(0, cut) : null);
        }
        var response = ObjectStoreException.await(() -> client.listObjectVersions(request.build()));
        server = Objects.toString(response.headers().get("Server"), "");
        ListVersionsResult result = response.result();
        return read(result, true, Objects.toString(result.nextVersionIdMarker(), "") + " " + result.nextKeyMarker());
    }

    private Page objects(String prefix, String delimiter, @Nullable String after) {
        ListBucketResultV2 result = ObjectStoreException.await(() -> client.listObjectsV2(ListObjectsV2Args.builder()
                        .bucket(bucket)
                        .prefix(prefix)
                        .delimiter(delimiter)
                        .encodingType("url")
                        .maxKeys(PAGE)
                        .continuationToken(after)
                        .build()))
                .result();
        return read(result, false, result.nextContinuationToken());
    }

    private static Page read(ListObjectsResult result, boolean versions, @Nullable String next) {
        List<Listed> entries = Stream.<Item>concat(result.contents().stream(), result.deleteMarkers().stream())
                .map(item -> new Listed(
                        new ObjectVersion(
                                key(item, result),
                                item.versionId(),
                                Objects.toString(item.etag(), "").replace("\"", ""),
                                item.size(),
                                item.lastModified().toInstant().truncatedTo(ChronoUnit.MILLIS)),
                        !versions || item.isLatest(),
                        item.isDeleteMarker()))
                .toList();
        List<String> folders = result.commonPrefixes().stream()
                .map(prefix -> key(prefix.toItem(), result))
                .toList();
        return new Page(entries, folders, result.isTruncated() ? next : null);
    }

    private static String key(Item item, ListObjectsResult result) {
        item.setEncodingType(result.encodingType());
        return item.objectName();
    }
}
