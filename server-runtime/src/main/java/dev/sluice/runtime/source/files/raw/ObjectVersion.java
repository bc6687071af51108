package dev.sluice.runtime.source.files.raw;

import dev.sluice.domain.model.name.Digests;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One version of one object. Each is loaded into a pipeline once. Runs store it under these names.
 *
 * @param versionId null, or S3's word "null", for an object that was written without versioning
 */
public record ObjectVersion(String key, @Nullable String versionId, String etag, long size, Instant time) {
    private static final int ID_LENGTH = 32;

    /** Empty if the version id alone does not tell this object from one that replaces it. */
    public static Optional<String> idOf(String key, @Nullable String versionId) {
        return versionId == null || versionId.isEmpty() || versionId.equals("null")
                ? Optional.empty()
                : Optional.of(Digests.sha256(key, versionId).substring(0, ID_LENGTH));
    }

    public String id() {
        return idOf(key, versionId)
                .orElseGet(() -> Digests.sha256(key, etag, Long.toString(time.toEpochMilli()))
                        .substring(0, ID_LENGTH));
    }

    public boolean canBeReplaced() {
        return idOf(key, versionId).isEmpty();
    }
}
