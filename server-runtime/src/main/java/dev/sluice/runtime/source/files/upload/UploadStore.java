package dev.sluice.runtime.source.files.upload;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.lt;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Values;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.web.Caller;
import dev.sluice.runtime.source.files.answer.AnswerAuthor;
import dev.sluice.runtime.source.files.intake.UploadAttributes;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.raw.RawBucket;
import dev.sluice.runtime.source.files.run.GivenOptions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bson.codecs.pojo.annotations.BsonId;
import org.jspecify.annotations.Nullable;

/**
 * Remembers uploads, finished ones too, so that a client that returns weeks later does not send one twice. Each
 * object names its upload in its user metadata, so the two can always be matched.
 */
public final class UploadStore implements UploadAttributes.Lookup {
    static final String ATTRIBUTE = "sluice-upload";
    private static final int MOST_AT_ONCE = 10_000;

    private final MongoCollection<Stored> uploads;
    private final RawBucket bucket;

    /**
     * An upload as MongoDB holds it. These names are a stored format.
     *
     * @param name the file's own name, if the client gave it
     * @param options file options, as JSON
     * @param answers those to be remembered, as JSON; null, like their {@code author}, in an upload of an earlier release
     * @param replaces the run whose place its run takes
     * @param multipartId the object store's own id for it
     * @param object null until it is complete
     */
    public record Stored(
            @BsonId String id,
            String key,
            @Nullable String name,
            long size,
            int partSize,
            @Nullable String publisherToken,
            String options,
            @Nullable String answers,
            @Nullable AnswerAuthor author,
            @Nullable String replaces,
            String multipartId,
            Instant createdAt,
            @Nullable ObjectVersion object,
            UploadAttributes.@Nullable Sender sender) {
        /** The owner reaches every upload, and a user only their own. */
        boolean isCallers() {
            Caller caller = Caller.current();
            return caller.isOwner() || (sender != null && sender.userId().equals(caller.userId()));
        }

        GivenOptions given() {
            return new GivenOptions(
                    Json.read(options, FileOptions.class),
                    answers == null ? FileOptions.DETECT : Json.read(answers, FileOptions.class),
                    author,
                    replaces);
        }

        int parts() {
            return (int) Math.max(1, Math.ceilDiv(size, partSize));
        }

        int length(int part) {
            return (int) Math.min(partSize, size - (long) (part - 1) * partSize);
        }
    }

    public UploadStore(MongoDatabase database, RawBucket bucket) {
        this.uploads = database.getCollection("uploads", Stored.class);
        this.bucket = bucket;
        uploads.createIndex(Indexes.ascending("key"));
    }

    @Override
    public UploadAttributes of(ObjectVersion object) {
        if (uploads.find(eq("key", object.key())).first() == null) {
            return UploadAttributes.NONE;
        }
        return bucket.attribute(object, ATTRIBUTE)
                .flatMap(this::find)
                .filter(upload -> upload.key().equals(object.key()))
                .map(upload ->
                        new UploadAttributes(upload.name(), upload.publisherToken(), upload.given(), upload.sender()))
                .orElse(UploadAttributes.NONE);
    }

    Optional<Stored> find(String id) {
        return Optional.ofNullable(uploads.find(eq(id)).first());
    }

    Optional<Stored> findOwn(String id) {
        return find(id).filter(Stored::isCallers);
    }

    Stored require(String id) {
        return findOwn(id)
                .orElseThrow(() ->
                        ApiException.notFound("There is no upload " + Values.truncate(id, 80) + ". Begin it again."));
    }

    /** False if another request has just added it. */
    boolean add(Stored upload) {
        return Mongo.insertIfAbsent(uploads, upload);
    }

    Stored complete(Stored upload, ObjectVersion object) {
        uploads.updateOne(eq(upload.id()), Updates.set("object", object));
        return require(upload.id());
    }

    /** Some of the uploads that were begun before then, and are not known to be complete. */
    List<Stored> unfinishedSince(Instant time) {
        return uploads.find(and(lt("createdAt", time), eq("object", null)))
                .limit(MOST_AT_ONCE)
                .into(new ArrayList<>());
    }

    void forgetFinishedBefore(Instant time) {
        uploads.deleteMany(lt("object.time", time));
    }

    void forget(Stored upload) {
        uploads.deleteOne(and(eq(upload.id()), eq("multipartId", upload.multipartId()), eq("object", null)));
    }
}
