package dev.sluice.runtime.failure.log;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import dev.sluice.runtime.catalog.pipeline.SensitiveHistory;

/** The result of reading a key of the failure bucket. */
public sealed interface StoredLog {
    /** The log as people are shown it. What else another system wrote is left out if it may be sensitive. */
    default StoredLog hiding(SensitiveHistory history) {
        if (this instanceof Found found) {
            LogRef ref = found.located().ref();
            SensitiveFields sensitive = history.since(ref.pipelineVersion());
            if (!sensitive.isEmpty() || found.log().encrypted() != null) {
                FailureLog log = found.log().hiding(sensitive);
                return new Found(
                        new LocatedLog(LogRef.of(ref.key(), log, ref.bytes()), log), (ObjectNode) Json.tree(log));
            }
        }
        return this;
    }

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
