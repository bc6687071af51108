package dev.sluice.runtime.source.files.raw;

import dev.sluice.runtime.source.files.raw.BucketListing.Listed;
import dev.sluice.runtime.source.files.raw.BucketListing.Page;
import io.minio.GetObjectArgs;
import io.minio.MinioAsyncClient;
import io.minio.StatObjectArgs;
import io.minio.StatObjectResponse;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The raw bucket, read only. Thread-safe. A call throws an {@link ObjectStoreException} while the store is down. */
public final class RawBucket {
    private static final int NOT_FOUND = 404;
    private static final int NOT_THE_SAME = 412;

    /** For a key or a version id that cannot exist, one that does not, and a deletion marker. */
    private static final Set<Integer> NO_SUCH_VERSION = Set.of(400, NOT_FOUND, 405);

    private final MinioAsyncClient client;
    private final String name;
    private final BucketListing listing;

    public RawBucket(MinioAsyncClient client, String name) {
        this.client = client;
        this.name = name;
        this.listing = new BucketListing(client, name);
    }

    public String name() {
        return name;
    }

    /** What lies directly in a folder. */
    public Page folder(String folder, @Nullable String after) {
        return listing.page(folder, false, after);
    }

    /** Everything whose key starts so. Each page is fetched when it is asked for. */
    public Iterable<Page> under(String prefix) {
        return () -> Stream.iterate(listing.page(prefix, true, null), Objects::nonNull, page -> pageAfter(prefix, page))
                .iterator();
    }

    /** The versions and deletions of one key, oldest first. Of a key that no listing shows, only the current version. */
    public List<Listed> history(String key) {
        List<Listed> listed = listedHistory(key);
        return listed.isEmpty()
                ? stat(key, null, Instant.EPOCH).map(version -> new Listed(version, true, false)).stream()
                        .toList()
                : listed;
    }

    /** Empty for a key in a folder that an object of the same name hides. */
    public List<Listed> listedHistory(String key) {
        List<Listed> history = new ArrayList<>();
        for (Page page : under(key)) {
            List<Listed> own = page.entries().stream()
                    .filter(entry -> entry.version().key().equals(key))
                    .toList();
            history.addAll(own);
            // A key comes before all those that start with it.
            if (own.size() < page.entries().size()) {
                break;
            }
        }
        return history.reversed().stream()
                .sorted(Comparator.comparing(entry -> entry.version().time()))
                .toList();
    }

    /** Oldest first. */
    public List<ObjectVersion> versions(String key) {
        return history(key).stream()
                .filter(entry -> !entry.deleted())
                .map(Listed::version)
                .toList();
    }

    public Optional<ObjectVersion> current(String key) {
        return history(key).stream()
                .filter(entry -> entry.latest() && !entry.deleted())
                .map(Listed::version)
                .findFirst();
    }

    /**
     * Asks for one version by its key, which works where listings do not. A null {@code versionId} means the current one.
     * The store gives its time in whole seconds, so {@code about} supplies the rest, by which versions keep their order.
     */
    public Optional<ObjectVersion> stat(String key, @Nullable String versionId, Instant about) {
        StatObjectResponse found;
        try {
            found = ObjectStoreException.await(() -> client.statObject(StatObjectArgs.builder()
                    .bucket(name)
                    .object(key)
                    .versionId(versionId)
                    .build()));
        } catch (ObjectStoreException e) {
            if (NO_SUCH_VERSION.contains(e.status()) && !e.is("NoSuchBucket")) {
                return Optional.empty();
            }
            throw e;
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
        long second = found.lastModified().toInstant().toEpochMilli();
        // Without a version id the time is part of the object's id, which must be the same at every look.
        long time = ObjectVersion.idOf(key, found.versionId()).isEmpty()
                ? second
                : Math.clamp(about.toEpochMilli(), second, second + 999);
        return Optional.of(
                new ObjectVersion(key, found.versionId(), found.etag(), found.size(), Instant.ofEpochMilli(time)));
    }

    public boolean exists(String key) {
        return stat(key, null, Instant.EPOCH).isPresent();
    }

    /** Whether this may be a store in which an object hides the folder of its name. Ask after a listing. */
    public boolean mayHideFolders() {
        return listing.mayBeMinio();
    }

    public boolean listsNothingUnder(String folder) {
        Page page = folder(folder, null);
        return page.entries().isEmpty() && page.folders().isEmpty();
    }

    /** What is wrong with an object that is named like a folder, and the remedy. A plain delete leaves a marker that hides as much. */
    public String describeHiding(String key) {
        return "The object " + key + " in " + name + " is named like the folder " + key
                + "/, so MinIO lists no file in that folder. Copy the object elsewhere if you need it, and remove it"
                + " with all its versions: mc rm --versions --force 'ALIAS/" + (name + "/" + key).replace("'", "'\\''")
                + "'";
    }

    /** One value of the version's user metadata; empty too if the version is gone. */
    public Optional<String> attribute(ObjectVersion version, String attribute) {
        try {
            return Optional.ofNullable(read(() -> client.statObject(StatObjectArgs.builder()
                            .bucket(name)
                            .object(version.key())
                            .versionId(version.versionId())
                            .matchETag(version.canBeReplaced() ? version.etag() : null)
                            .build()))
                    .headers()
                    .get("x-amz-meta-" + attribute));
        } catch (ObjectGoneException e) {
            return Optional.empty();
        }
    }

    public ObjectSource source(ObjectVersion version) {
        return new ObjectSource(this, version);
    }

    InputStream open(ObjectVersion version, long offset) throws IOException {
        try {
            return read(() -> client.getObject(GetObjectArgs.builder()
                    .bucket(name)
                    .object(version.key())
                    .versionId(version.versionId())
                    .matchETag(version.canBeReplaced() ? version.etag() : null)
                    .offset(offset == 0 ? null : offset)
                    .build()));
        } catch (ObjectStoreException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private @Nullable Page pageAfter(String prefix, Page page) {
        return page.next() == null ? null : listing.page(prefix, true, page.next());
    }

    private static <T> T read(ObjectStoreException.Request<T> request) throws ObjectGoneException {
        try {
            return ObjectStoreException.await(request);
        } catch (ObjectStoreException e) {
            if ((e.status() == NOT_FOUND && !e.is("NoSuchBucket")) || e.status() == NOT_THE_SAME) {
                throw new ObjectGoneException();
            }
            throw e;
        }
    }
}
