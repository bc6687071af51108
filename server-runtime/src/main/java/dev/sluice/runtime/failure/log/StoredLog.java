package dev.sluice.runtime.failure.log;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.failure.FailureLog;

/** The result of reading a key of the failure bucket. */
public sealed interface StoredLog {
    /** {@code json} is the object as it was written, with only what another system left out filled in. */
    record Found(LocatedLog located, ObjectNode json) implements StoredLog {
        public FailureLog log() {
            return located.log();
        }
    }

    /** {@code reason} ends a sentence about the object: "is not in the bucket". */
    record Unusable(String key, String reason) implements StoredLog {
        public String explanation() {
            return "The log " + key + " " + reason + ". Put it back, or run: sluice failures reindex";
        }
    }
}
