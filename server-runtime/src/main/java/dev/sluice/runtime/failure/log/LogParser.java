package dev.sluice.runtime.failure.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses the logs of Sluice and those of Data Nadhi, which lack some fields. */
public final class LogParser {
    private static final List<String> IDS = List.of("organisationId", "projectId", "pipelineId");
    private static final List<String> CONTEXT_FIELDS =
            List.of("formatVersion", "stage", "route", "cause", "attemptId", "metadata", "deliveries", "undelivered");
    private static final int LONGEST_ID = 200;

    private LogParser() {}

    /** {@code stored} is used as the log's time if neither the log nor its key has one. */
    public static StoredLog read(String key, byte[] bytes, Instant stored) {
        JsonNode parsed;
        try {
            parsed = Json.parse(bytes);
        } catch (MalformedJsonException e) {
            return new StoredLog.Unusable(key, "is not JSON (" + e.getMessage() + ")");
        }
        if (!(parsed instanceof ObjectNode json) || !(json.hasNonNull("error") || json.has("originalInput"))) {
            return new StoredLog.Unusable(key, "is not a failure log: it has neither error nor originalInput");
        }
        if (json.path("context").path("formatVersion").asInt() > FailureLog.FORMAT_VERSION) {
            return new StoredLog.Unusable(key, "was written by a newer Sluice");
        }
        List<String> folders = List.of(LogKeys.folder(key).split("/"));
        for (int i = 0; i < IDS.size(); i++) {
            String id = text(json.path(IDS.get(i)), i < folders.size() ? folders.get(i) : "");
            if (id.isEmpty() || id.length() > LONGEST_ID || id.contains("/")) {
                return new StoredLog.Unusable(key, "has no usable " + IDS.get(i));
            }
            json.put(IDS.get(i), id);
        }
        json.put(
                "messageId",
                text(json.path("messageId"), folders.size() > IDS.size() ? folders.get(IDS.size()) : ShortIds.of(key)));
        JsonNode original = Objects.requireNonNullElse(json.get("originalInput"), NullNode.getInstance());
        if (!json.hasNonNull("currentInput")) {
            json.set("currentInput", original);
        }
        var log = new FailureLog(
                time(json.path("timestamp"))
                        .or(() -> LogKeys.time(key))
                        .orElse(stored)
                        .truncatedTo(ChronoUnit.MICROS),
                json.path("organisationId").asText(),
                json.path("projectId").asText(),
                json.path("pipelineId").asText(),
                json.path("messageId").asText(),
                original,
                json.path("currentInput"),
                error(json.path("error")),
                context(json),
                json.path("encrypted").textValue());
        return new StoredLog.Found(new LocatedLog(LogRef.of(key, log, bytes.length), log), json);
    }

    private static FailureLog.ErrorInfo error(JsonNode error) {
        String message = text(
                error.isObject() ? error.path("message") : error,
                text(error.path("description"), "The log gives no reason"));
        return new FailureLog.ErrorInfo(
                message,
                text(error.path("type"), "Error"),
                text(error.path("stack"), ""),
                text(error.path("description"), message));
    }

    /**
     * Null for another system's context, and for one copied from another record. Neither serves for grouping or replay.
     */
    private static FailureLog.@Nullable Context context(JsonNode log) {
        JsonNode context = log.path("context");
        boolean ours = CONTEXT_FIELDS.stream().allMatch(context::hasNonNull)
                && Stream.of("pipelineId", "messageId")
                        .allMatch(id ->
                                log.path(id).equals(context.path("metadata").path(id)));
        try {
            return ours ? Json.MAPPER.convertValue(context, FailureLog.Context.class) : null;
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    /** Python writes a UTC time with no zone. */
    private static Optional<Instant> time(JsonNode timestamp) {
        try {
            TemporalAccessor time =
                    DateTimeFormatter.ISO_DATE_TIME.parse(timestamp.asText().replace(' ', 'T'));
            Instant instant = time.isSupported(ChronoField.INSTANT_SECONDS)
                    ? Instant.from(time)
                    : LocalDateTime.from(time).toInstant(ZoneOffset.UTC);
            return Optional.of(instant).filter(Instant.EPOCH::isBefore).filter(LogRef.LAST_TIME::isAfter);
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    private static String text(JsonNode value, String fallback) {
        String text = value.isContainerNode() ? value.toString() : value.asText("");
        return text.isEmpty() ? fallback : text;
    }
}
