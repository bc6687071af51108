package dev.sluice.runtime.failure.index;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.failure.log.LocatedLog;
import org.jspecify.annotations.Nullable;

/** The parts of a log that a search looks in. {@code current} is null if it equals {@code original}. */
public record SearchableText(
        String error, JsonNode original, @Nullable JsonNode current) {
    /** The index keeps a copy for logs up to this size. Larger ones are searched in the bucket. */
    private static final int LARGEST_INDEXED_LOG = 16 * 1024;

    public static SearchableText of(FailureLog log) {
        FailureLog.ErrorInfo error = log.error();
        String text = error.description().contains(error.message())
                ? error.description()
                : error.message() + "\n" + error.description();
        return new SearchableText(
                error.type() + "\n" + text,
                log.originalInput(),
                log.currentInput().equals(log.originalInput()) ? null : log.currentInput());
    }

    static @Nullable SearchableText ifSmall(LocatedLog located) {
        FailureLog log = located.log();
        boolean small = located.ref().bytes() <= LARGEST_INDEXED_LOG
                && Math.max(Json.depth(log.originalInput()), Json.depth(log.currentInput())) <= Json.MAX_RECORD_DEPTH;
        return small ? of(log) : null;
    }
}
