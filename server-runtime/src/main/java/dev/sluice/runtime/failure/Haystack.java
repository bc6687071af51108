package dev.sluice.runtime.failure;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.json.Json;
import org.jspecify.annotations.Nullable;

/** The parts of a log that a search looks in. {@code current} is null where it equals {@code original}. */
record Haystack(String error, JsonNode original, @Nullable JsonNode current) {
    /** The index keeps a copy for logs up to this size. Larger ones are searched in the bucket. */
    private static final int LARGEST_INDEXED_LOG = 16 * 1024;

    static Haystack of(FailureLog log) {
        FailureLog.ErrorInfo error = log.error();
        String text = error.description().contains(error.message())
                ? error.description()
                : error.message() + "\n" + error.description();
        return new Haystack(
                error.type() + "\n" + text,
                log.originalInput(),
                log.currentInput().equals(log.originalInput()) ? null : log.currentInput());
    }

    static @Nullable Haystack ifSmall(Sighting sighting) {
        FailureLog log = sighting.log();
        boolean small = sighting.ref().bytes() <= LARGEST_INDEXED_LOG
                && Math.max(Json.depth(log.originalInput()), Json.depth(log.currentInput())) <= Json.MAX_RECORD_DEPTH;
        return small ? of(log) : null;
    }
}
