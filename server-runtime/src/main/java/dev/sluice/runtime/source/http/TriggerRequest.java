package dev.sluice.runtime.source.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Values;
import dev.sluice.runtime.platform.web.RequestBodies;
import java.util.ArrayList;
import java.util.List;

/** The body of a trigger request, checked. */
record TriggerRequest(String pipelineCode, List<ObjectNode> records) {
    static final int EVENT_MIB = 1;
    static final int BATCH_MIB = 16;

    static TriggerRequest single(byte[] bytes) {
        ObjectNode body = RequestBodies.object(bytes);
        return new TriggerRequest(pipelineCode(body), List.of(record(field(body, "log_data", "payload"), "log_data")));
    }

    static TriggerRequest batch(byte[] bytes) {
        ObjectNode body = RequestBodies.object(bytes);
        String code = pipelineCode(body);
        if (!(body.path("logs") instanceof ArrayNode logs)) {
            throw ApiException.invalid(
                    body.hasNonNull("logs") ? "logs must be a list of objects." : "logs is missing.");
        }
        List<ObjectNode> records = new ArrayList<>(logs.size());
        for (JsonNode log : logs) {
            String name = "logs[" + records.size() + "]";
            if (bytes.length > EVENT_MIB << 20 && Json.bytes(log).length > EVENT_MIB << 20) {
                throw new ApiException(
                        ErrorCode.TOO_LARGE, name + " is larger than the " + EVENT_MIB + " MiB that one event may be.");
            }
            records.add(record(log, name));
        }
        return new TriggerRequest(code, records);
    }

    private static String pipelineCode(ObjectNode body) {
        JsonNode code = field(body, "pipeline_id", "pipelineCode");
        if (!code.isTextual() || code.textValue().isBlank()) {
            throw ApiException.invalid("pipeline_id must be a pipeline's code, as text.");
        }
        return code.textValue();
    }

    private static JsonNode field(ObjectNode body, String name, String otherName) {
        if (!body.hasNonNull(name) && !body.hasNonNull(otherName)) {
            throw ApiException.invalid(name + " is missing.");
        }
        return body.get(body.hasNonNull(name) ? name : otherName);
    }

    static ObjectNode record(JsonNode value, String name) {
        if (!(value instanceof ObjectNode record)) {
            throw ApiException.invalid(name + " must be an object, and is " + Values.kind(value) + ".");
        }
        if (Json.depth(record) > Json.MAX_RECORD_DEPTH) {
            throw ApiException.invalid(name + " is nested more than " + Json.MAX_RECORD_DEPTH + " levels deep.");
        }
        return record;
    }
}
