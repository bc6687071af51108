package dev.sluice.runtime.failure;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.failure.FailureLog;

/** What lies at a key of the failure bucket. */
sealed interface StoredLog {
    /** {@code json} is the object as it was written, with only what another system left out filled in. */
    record Found(Sighting sighting, ObjectNode json) implements StoredLog {
        FailureLog log() {
            return sighting.log();
        }
    }

    /** {@code reason} ends a sentence about the object: "is not in the bucket". */
    record Unusable(String key, String reason) implements StoredLog {
        String explanation() {
            return "The log " + key + " " + reason + ". Put it back, or run: sluice failures reindex";
        }
    }
}
