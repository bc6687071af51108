package dev.sluice.runtime.source.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.Digests;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One event of Data Nadhi's present SDK, checked: the body of {@code /log}, or a line of {@code /upload}. */
record SdkEvent(List<String> pipelineCodes, ObjectNode record) {
    /** The SDK's own form of a time, which has both an offset and a Z. */
    private static final Pattern SDK_TIME = Pattern.compile("T\\d\\d:\\d\\d:\\d\\d\\.\\d{6}\\+00:00Z");

    static SdkEvent of(JsonNode body) {
        JsonNode codes = body.path("pipelines");
        if (!codes.isArray() || codes.isEmpty() || !codes.valueStream().allMatch(JsonNode::isTextual)) {
            throw ApiException.invalid("pipelines must be a list of one or more pipeline codes, as text.");
        }
        if (!body.hasNonNull("log_data")) {
            throw ApiException.invalid("log_data is missing.");
        }
        return new SdkEvent(
                codes.valueStream().map(JsonNode::textValue).toList(),
                TriggerRequest.record(body.get("log_data"), "log_data"));
    }

    /**
     * The SDK repeats an event with no key, on either route and among other events than before. Its time, trace and
     * content tell it from every other. Null for a record that may have an equal: one that the SDK did not make, or made on
     * Windows, where Python's clock can stand still for 15 ms.
     */
    @Nullable
    String identity() {
        boolean unique = hasSdkTime(record.path("timestamp").asText())
                && record.path("trace_id").isTextual()
                && record.path("log_record").path("filename").asText().startsWith("/");
        return unique ? Digests.sha256(Json.sortedText(record)) : null;
    }

    static boolean hasSdkTime(String text) {
        return SDK_TIME.matcher(text).find();
    }
}
