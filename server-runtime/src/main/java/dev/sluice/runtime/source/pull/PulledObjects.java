package dev.sluice.runtime.source.pull;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import dev.sluice.domain.raw.PulledKeys;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.source.files.raw.BucketListing;
import dev.sluice.runtime.source.files.raw.ObjectStoreException;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.raw.RawBucket;
import dev.sluice.runtime.source.files.run.RunQueries;
import io.minio.MinioAsyncClient;
import io.minio.RemoveObjectArgs;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.function.LongConsumer;
import org.bson.codecs.pojo.annotations.BsonId;

/**
 * The objects that pulls put in the raw bucket. A pull writes to a directory of its own, which is noted first, so that what
 * it never commits can be found and deleted. Thread-safe.
 */
public final class PulledObjects {
    /** Longer than a pull that was taken over can go on writing. */
    private static final Duration LATE_WRITE_WINDOW = Duration.ofMinutes(10);

    private final MongoCollection<Directory> notes;
    private final MinioAsyncClient client;
    private final RawBucket bucket;
    private final RunQueries runs;

    /** A directory that may hold objects without a run. Public, because MongoDB's record codec requires that. */
    public record Directory(@BsonId String path, PullState pull, Instant createdAt) {}

    public PulledObjects(MongoDatabase database, ObjectStore objects, RunQueries runs) {
        this.notes = database.getCollection("pullDirectories", Directory.class);
        this.client = objects.asyncClient();
        this.bucket = new RawBucket(client, objects.rawBucket());
        this.runs = runs;
    }

    Directory newDirectory(LiveSource source, PullState pull) {
        Instant now = Instant.now();
        var directory = new Directory(PulledKeys.newDirectory(source.pipeline().ref(), source.id(), now), pull, now);
        notes.insertOne(directory);
        return directory;
    }

    ObjectUpload upload(String key, Runnable beforeWrite, LongConsumer beforeSending) {
        return new ObjectUpload(client, bucket.name(), key, beforeWrite, beforeSending);
    }

    /** For a directory whose every object has a run. */
    void keep(Directory directory) {
        notes.deleteOne(Filters.eq(directory.path()));
    }

    /** Deletes the objects that have no run. The directory's pull must be unable to commit. */
    void clear(Directory directory) {
        Set<String> committed = runs.filesUnder(directory.pull().pipelineId(), directory.path(), directory.createdAt());
        for (BucketListing.Page page : bucket.under(directory.path())) {
            page.versions().stream()
                    .filter(version -> !committed.contains(version.key()))
                    .forEach(this::delete);
        }
        keep(directory);
    }

    /** Clears up after pulls that were killed, or could not do it themselves. */
    void clearAbandoned(PullStore store, Instant now) {
        for (Directory directory : notes.find(Filters.lt("createdAt", now.minus(LATE_WRITE_WINDOW)))) {
            if (store.reread(directory.pull()).isEmpty()) {
                clear(directory);
            }
        }
    }

    private void delete(ObjectVersion version) {
        ObjectStoreException.await(() -> client.removeObject(RemoveObjectArgs.builder()
                        .bucket(bucket.name())
                        .object(version.key())
                        .versionId(version.canBeReplaced() ? null : version.versionId())
                        .build())
                .thenApply(_ -> true));
    }
}
