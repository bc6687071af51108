package dev.sluice.runtime.source.files.intake;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.raw.RawKeys;
import dev.sluice.domain.raw.RawName;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A hint that an object was written. What is really there is asked of the bucket. An unknown {@code time} is 1970. */
record BucketNotification(
        String bucket, String key, @Nullable String versionId, Instant time) {
    /** Tagging, retention and legal holds are announced as ObjectCreated too, but write nothing. */
    private static final Set<String> WRITES = Set.of("Put", "Post", "Copy", "CompleteMultipartUpload", "*");

    private static final int FOLDER_GROUPS = 16;

    /** Reads an event of MinIO or S3. Other JSON holds none. */
    static List<BucketNotification> allIn(JsonNode event) {
        if (event.path("Records").isEmpty()) {
            String[] path = event.path("Key").asText().split("/", 2);
            return path.length == 2 && isWrite(event.path("EventName"))
                    ? List.of(new BucketNotification(path[0], path[1], null, Instant.EPOCH))
                    : List.of();
        }
        return event.path("Records")
                .valueStream()
                .filter(record -> isWrite(record.has("eventName") ? record.path("eventName") : event.path("EventName")))
                .filter(record -> record.at("/s3/object/key").isTextual())
                .map(record -> new BucketNotification(
                        record.at("/s3/bucket/name").asText(),
                        decoded(record.at("/s3/object/key").asText()),
                        record.at("/s3/object/versionId").textValue(),
                        timeOf(record)))
                .toList();
    }

    /** Empty if the event does not say which version it is about. */
    Optional<String> id() {
        return ObjectVersion.idOf(key, versionId);
    }

    /**
     * The group with which it takes turns: its pipeline, as far as the name tells. A metadata file names its pipeline only in
     * its content, so its folder stands in. Folders share a few groups, or a burst with a folder for each file would get every turn.
     *
     * @param project the project in whose folder it lies, if any
     */
    String group(Optional<ProjectRef> project) {
        String within = RawName.of(key) instanceof RawName.Conventional name
                ? name.pipelineCode().toLowerCase(Locale.ROOT)
                : "#" + Math.floorMod(RawKeys.folder(key).hashCode(), FOLDER_GROUPS);
        return project.map(RawKeys::folderOf).orElse("") + within;
    }

    private static Instant timeOf(JsonNode record) {
        try {
            return OffsetDateTime.parse(record.path("eventTime").asText()).toInstant();
        } catch (DateTimeException e) {
            return Instant.EPOCH;
        }
    }

    private static boolean isWrite(JsonNode eventName) {
        String name = eventName.asText();
        return name.isEmpty()
                || (name.contains("ObjectCreated:") && WRITES.contains(name.substring(name.lastIndexOf(':') + 1)));
    }

    /** A record's key is form-encoded, unless its sender did not know that. */
    private static String decoded(String key) {
        try {
            return URLDecoder.decode(key, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            return key;
        }
    }
}
