package dev.sluice.desktop.feature.pipelines.draft;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.pipelines.graph.Graph;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One state of a draft.
 *
 * @param definition null if the text is not a JSON object; never change it
 */
public record Revision(String text, @Nullable ObjectNode definition, Graph graph) {

    static Revision of(String text) {
        ObjectNode definition = read(text);
        return new Revision(
                text, definition, definition == null ? new Graph(List.of(), List.of()) : Graph.of(definition));
    }

    /** The value at a JSON Pointer; a missing node if there is none. */
    public JsonNode at(String pointer) {
        return definition == null ? Json.MAPPER.missingNode() : definition.at(pointer);
    }

    static JsonNode parse(String text) throws MalformedJsonException {
        // The first call takes JSON only, and the second finds a key that is written twice.
        Json.parse(text);
        return Json.parseDocument(text);
    }

    static @Nullable ObjectNode read(String text) {
        try {
            return parse(text) instanceof ObjectNode object ? object : null;
        } catch (MalformedJsonException e) {
            return null;
        }
    }
}
