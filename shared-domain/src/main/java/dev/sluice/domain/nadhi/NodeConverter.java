package dev.sluice.domain.nadhi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Operand;
import dev.sluice.domain.model.step.Steps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Rewrites one node in place. */
final class NodeConverter {
    private static final String BRANCHING = "condition-branching";
    private static final String PREFIX = "Transformation.";
    private static final String ADD_KEY = "JSON.add_key";
    private static final String REMOVE_KEY = "JSON.remove_key";
    private static final List<String> COMMON = List.of("type", "name", "input_type", "output_type");

    private final RepeatedLinks links;
    private final Consumer<RoutingNote> notes;
    private final Map<String, Integer> timesNamed = new HashMap<>();

    NodeConverter(RepeatedLinks links, Consumer<RoutingNote> notes) {
        this.links = links;
        this.notes = notes;
    }

    /** Makes the node one that sends every event to {@code next}, unchanged. */
    static void passOn(ObjectNode node, JsonNode next) {
        node.retain(COMMON).put("type", BRANCHING);
        node.putObject("filters").putObject("all").set("next", next);
    }

    ObjectNode convert(ObjectNode node) {
        switch (node.path("type").asText()) {
            case BRANCHING -> branching(node);
            case "transformation" -> transformation(node);
            case "end" -> keepSettings(node, "target_id");
            default -> {
                notes.accept(RoutingNote.UNKNOWN_TYPE);
                passOn(node, Json.array());
            }
        }
        return node;
    }

    private void branching(ObjectNode node) {
        keepSettings(node, "filters");
        node.putIfAbsent("filters", Json.object());
        JsonNode branches = node.path("filters");
        var filters = new FilterConverter(notes);
        for (JsonNode value : branches) {
            if (value instanceof ObjectNode branch) {
                keep(branch, List.of("filter", "next"));
                if (branch.has("filter")) {
                    branch.set("filter", filters.convert(branch.path("filter")));
                }
                separateLinks(branch.path("next"));
            }
        }
        if (filters.canFail() && branches.size() > 1) {
            notes.accept(RoutingNote.OTHER_BRANCHES_GO_ON);
        }
    }

    private void transformation(ObjectNode node) {
        separateLinks(node.path("next"));
        String written = node.path(Steps.FUNCTION).textValue();
        if (written == null) {
            return;
        }
        String function = written.startsWith(PREFIX) ? written.substring(PREFIX.length()) : written;
        if (!function.equals(ADD_KEY) && !function.equals(REMOVE_KEY)) {
            // Its author may have added it there, perhaps to hide a value, so it is never dropped.
            notes.accept(RoutingNote.UNKNOWN_FUNCTION);
            return;
        }
        keepSettings(node, Steps.FUNCTION, Steps.PARAMETERS, "next");
        node.put(Steps.FUNCTION, PREFIX + function);
        if (node.path(Steps.PARAMETERS) instanceof ObjectNode parameters) {
            keep(parameters, function.equals(ADD_KEY) ? List.of("key", "value") : List.of("key"));
            if (parameters.path("key").isTextual()) {
                parameters.put(
                        "key", KeyConverter.convert(parameters.path("key").asText(), notes));
            }
            if (function.equals(ADD_KEY)) {
                addedValue(node, parameters);
            }
        }
    }

    private void addedValue(ObjectNode node, ObjectNode parameters) {
        if (!parameters.has("value")) {
            parameters.putNull("value");
        } else if (parameters.path("value").asText().startsWith(Operand.META)) {
            // Sluice's add_key would read metadata. A JSON string is also a string in an expression.
            notes.accept(RoutingNote.PLAIN_TEXT);
            node.put(Steps.FUNCTION, PREFIX + "JSON.compute");
            parameters.put("expression", parameters.remove("value").toString());
        }
    }

    private void separateLinks(JsonNode next) {
        if (next instanceof ArrayNode ids) {
            for (int i = 0; i < ids.size(); i++) {
                String id = ids.get(i).textValue();
                int number = id == null ? 1 : timesNamed.merge(id, 1, Integer::sum);
                if (id != null && number > 1) {
                    notes.accept(RoutingNote.ENTERED_AGAIN);
                    ids.set(i, links.through(id, number));
                }
            }
        }
    }

    private void keepSettings(ObjectNode node, String... own) {
        keep(node, Stream.concat(COMMON.stream(), Stream.of(own)).toList());
    }

    private void keep(ObjectNode object, List<String> names) {
        int before = object.size();
        if (object.retain(names).size() < before) {
            notes.accept(RoutingNote.IGNORED_SETTING);
        }
    }
}
