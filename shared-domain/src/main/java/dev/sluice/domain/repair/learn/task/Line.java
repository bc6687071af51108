package dev.sluice.domain.repair.learn.task;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.spec.Spec;
import org.jspecify.annotations.Nullable;

/** A record, and for an example also the record as it should be. Neither is ever changed. */
public record Line(ObjectNode before, @Nullable ObjectNode after) {
    /** Reads {@code {"before": {...}, "after": {...}}}. Throws an {@code InvalidSpecException}. */
    public static Line parse(JsonNode json) {
        return Spec.read(json, "The line", spec -> {
            spec.object("before", "after");
            return new Line(
                    record(spec.get("before")),
                    spec.get("after").optional().map(Line::record).orElse(null));
        });
    }

    public boolean isExample() {
        return after != null;
    }

    private static ObjectNode record(Spec spec) {
        if (spec.value() instanceof ObjectNode record && Json.depth(record) <= Json.MAX_RECORD_DEPTH) {
            return record;
        }
        spec.refuse("before and after must be records, such as {\"name\": \"Ann\"}, at most " + Json.MAX_RECORD_DEPTH
                + " levels deep.");
        return Json.object();
    }
}
