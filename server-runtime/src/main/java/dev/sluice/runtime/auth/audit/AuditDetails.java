package dev.sluice.runtime.auth.audit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.KeyApi;
import dev.sluice.domain.api.SessionApi;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Picks what an entry says of a request and its reply. Only the fields that are listed here are taken, so a new route
 * cannot bring a secret or a record into the log.
 */
final class AuditDetails {
    private static final int LONGEST = 300;

    /** Each is a pointer, and after an equals sign what it is called if not by its last part. */
    private static final List<String> OF_REQUEST = List.of(
            "/id",
            "/name",
            "/user",
            "/role",
            "/code",
            "/source",
            "/definition/connector",
            "/path=file",
            "/format",
            "/active",
            "/paused",
            "/processorId",
            "/version=toVersion",
            "/selection/runId",
            "/selection/cause",
            "/selection/file");

    private static final List<String> OF_REPLY = List.of(
            "/id",
            "/info/id",
            "/runId",
            "/file",
            "/size",
            "/count",
            "/keys",
            "/selected",
            "/description=answer",
            "/answer/description=answer",
            "/summary/pipeline",
            "/summary/version");

    private AuditDetails() {}

    static Map<String, String> of(Object request, @Nullable Object reply) {
        Map<String, String> details = new LinkedHashMap<>();
        switch (request) {
            case KeyApi.OfKey key -> credential(KeyApi.idOf(key.id()), details);
            case SessionApi.OfToken token -> credential(token.id(), details);
            default -> pick(Json.tree(request), OF_REQUEST, details);
        }
        if (reply != null && reply.getClass().getPackage().equals(KeyApi.class.getPackage())) {
            JsonNode answer = Json.tree(reply);
            pick(answer, OF_REPLY, details);
            if (answer.has("partSize")) {
                pick(answer, List.of("/key=file"), details);
            }
            list(answer, "changes", details);
            list(answer, "lost", details);
        }
        return details;
    }

    /** What is given for the id of a key or a token may be the secret itself. */
    private static void credential(String id, Map<String, String> details) {
        if (id.matches("[0-9a-f]{12}")) {
            details.put("id", id);
        }
    }

    private static void pick(JsonNode from, List<String> fields, Map<String, String> details) {
        for (String field : fields) {
            JsonNode value = from.at(field.replaceFirst("=.*", ""));
            if (value.isValueNode() && !value.isNull()) {
                details.put(field.replaceFirst(".*[/=]", ""), Values.truncate(value.asText(), LONGEST));
            }
        }
    }

    /** Such as "connector shop created, pipeline prices updated". */
    private static void list(JsonNode from, String field, Map<String, String> details) {
        String text = from.path(field)
                .valueStream()
                .map(item -> item.valueStream().map(JsonNode::asText).collect(Collectors.joining(" ")))
                .collect(Collectors.joining(", "));
        if (!text.isEmpty()) {
            details.put(field, Values.truncate(text, 10 * LONGEST));
        }
    }
}
