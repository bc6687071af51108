package dev.sluice.desktop.feature.pipelines.draft;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/** A three-way merge of two edits of one definition. */
public final class JsonMerge {

    private JsonMerge() {}

    /** Empty if both changed one value in different ways. A list counts as one value. */
    public static Optional<JsonNode> of(JsonNode base, JsonNode mine, JsonNode theirs) {
        if (same(base, theirs) || same(mine, theirs)) {
            return Optional.of(mine);
        }
        if (same(base, mine)) {
            return Optional.of(theirs);
        }
        if (!base.isObject() || !mine.isObject() || !theirs.isObject()) {
            return Optional.empty();
        }
        Set<String> names = new LinkedHashSet<>();
        mine.fieldNames().forEachRemaining(names::add);
        theirs.fieldNames().forEachRemaining(names::add);
        ObjectNode merged = Json.object();
        for (String name : names) {
            Optional<JsonNode> value = of(base.path(name), mine.path(name), theirs.path(name));
            if (value.isEmpty()) {
                return value;
            }
            if (!value.get().isMissingNode()) {
                merged.set(name, value.get());
            }
        }
        return Optional.of(merged);
    }

    /** Compares as text, because the order of branches and the digits of a number both matter. */
    public static boolean same(JsonNode one, JsonNode other) {
        return one.toString().equals(other.toString());
    }
}
