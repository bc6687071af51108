package dev.sluice.desktop.feature.access;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.re2j.Pattern;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.schema.Field;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes a command for a POSIX shell that sends one event, shaped by the pipeline's schema. */
final class CurlCommand {
    private static final String PATH = "/api/entities/pipeline/trigger";

    private CurlCommand() {}

    static String of(String url, String key, Pipeline pipeline) {
        ObjectNode body = Json.object().put("pipeline_id", pipeline.code());
        body.set("log_data", event(pipeline));
        return String.join(
                " \\\n  ",
                "curl " + quoted(url + PATH),
                "-H " + quoted("x-datanadhi-api-key: " + key),
                "-H 'Content-Type: application/json'",
                "-d " + quoted(Json.text(body)));
    }

    static ObjectNode event(Pipeline pipeline) {
        ObjectNode event = Json.object();
        for (Field field : pipeline.schema().fields()) {
            Optional<JsonNode> fitting = byRule(field);
            if (fitting.isPresent() || field.required() || field.pattern() == null) {
                field.key().write(event, fitting.orElseGet(() -> byType(field)));
            }
        }
        return event.isEmpty() ? event.put("message", "Hello") : event;
    }

    /** Why the schema would refuse the made-up event, if it would. */
    static Optional<String> refusal(Pipeline pipeline) {
        try {
            pipeline.schema().apply(event(pipeline), Map.of());
            return Optional.empty();
        } catch (ProblemException e) {
            return Optional.of(e.problem().message());
        }
    }

    private static Optional<JsonNode> byRule(Field field) {
        Pattern rule = field.pattern();
        Stream<JsonNode> limits = Stream.of(field.min(), field.max()).filter(Objects::nonNull);
        Stream<JsonNode> madeUp =
                rule == null ? Stream.empty() : PatternExample.of(rule).stream().map(TextNode::valueOf);
        return Stream.of(field.oneOf().stream(), limits, madeUp)
                .flatMap(values -> values)
                .filter(value -> rule == null || rule.matches(value.asText()))
                .findFirst();
    }

    private static JsonNode byType(Field field) {
        return switch (field.type()) {
            case STRING -> TextNode.valueOf("example");
            case INT, DECIMAL, DOUBLE -> IntNode.valueOf(1);
            case BOOLEAN -> BooleanNode.TRUE;
            case DATE -> TextNode.valueOf("2026-03-15");
            case TIME -> TextNode.valueOf("09:30:00");
            case TIMESTAMP -> TextNode.valueOf("2026-03-15T09:30:00Z");
        };
    }

    /** Field names and allowed values are users' text, which a shell must not read as anything else. */
    private static String quoted(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }
}
