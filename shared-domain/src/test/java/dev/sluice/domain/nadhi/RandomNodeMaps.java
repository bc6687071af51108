package dev.sluice.domain.nadhi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import java.util.List;
import java.util.Random;

/** Makes untidy node maps that Data Nadhi can run, and events for them. Each map starts at {@code n0}. */
final class RandomNodeMaps {
    private static final int NODES = 7;
    private static final List<String> FIELDS = List.of("a", "b", "a[0]", "a.b", "$meta.messageId", "$['a']", "");
    private static final List<String> KEYS =
            List.of("a", "$.a", "b", "$.b", "$.a.b", "$.a[0]", "a.b", "$meta.messageId", "$['a']", "$.", "$.a..it's\\");
    private static final List<String> OPERATORS =
            List.of("et", "et", "et", "ne", "ne", "gt", "gte", "lt", "lte", "exists", "not_exists", "in", "contains");
    private static final List<String> FUNCTIONS =
            List.of("Transformation.JSON.add_key", "JSON.add_key", "Transformation.JSON.remove_key", "JSON.remove_key");
    private static final List<JsonNode> VALUES =
            Json.read("""
            [null, true, false, 0, 1, 1.0, 7, -2.5, "", "1", "x", [1], [true], ["x"], {"b": 1}, {"b": "x"}, "$.b", "$.a[0]",
             "2026-03-15", "2026-03-15T10:00:00Z", "2026-03-15T11:00:00+01:00", "$meta.messageId", "$meta.\\"\\n", "$['a']"]
            """, JsonNode.class).valueStream().toList();

    private final Random random;

    RandomNodeMaps(long seed) {
        random = new Random(seed);
    }

    ObjectNode event() {
        ObjectNode event = Json.object();
        FIELDS.stream().filter(_ -> !oneIn(4)).forEach(name -> event.set(name, any(VALUES)));
        return event;
    }

    ObjectNode map() {
        ObjectNode map = Json.object();
        for (int i = 0; i < NODES; i++) {
            ObjectNode node = map.putObject("n" + i);
            if (i >= NODES - 2) {
                node.put("type", "end").put("target_id", i % 2 == 0 ? "a" : "b").put("message", "Done");
                node.putArray("next").add("n0");
            } else if (oneIn(15)) {
                node.put("type", "delay").set("next", next(i));
            } else if (oneIn(3)) {
                node.put("type", "transformation").put("transformation_fn", any(FUNCTIONS));
                node.set("next", next(i));
                withValue(node.putObject("transformation_params").put("key", any(KEYS)))
                        .set("when", filter(0));
            } else {
                node.put("type", "condition-branching");
                for (int branches = oneIn(15) ? 0 : 1 + random.nextInt(3); branches > 0; branches--) {
                    node.withObjectProperty("filters").set("b" + branches, branch(i));
                }
            }
        }
        return map;
    }

    private ObjectNode branch(int from) {
        ObjectNode branch = Json.object().set("next", next(from));
        if (oneIn(10)) {
            branch.putNull("filter");
        } else if (!oneIn(4)) {
            branch.set("filter", filter(2));
        }
        return oneIn(5) ? branch.put("otherwise", true) : branch;
    }

    private ObjectNode filter(int depth) {
        ObjectNode filter = Json.object();
        for (String group : List.of("or", "and")) {
            if (depth > 0 && oneIn(4)) {
                ArrayNode parts = filter.putArray(group);
                random.ints(random.nextInt(3)).forEach(_ -> parts.add(filter(depth - 1)));
            }
        }
        if (!oneIn(8)) {
            String operator = any(OPERATORS);
            ObjectNode check =
                    withValue(filter.putObject("check").put("key", any(KEYS)).put("operator", operator));
            if (operator.matches("[gl]te?") && check.path("value").asText().matches("(?s)\\$[^.].*")) {
                check.put("value", "x"); // The import leaves such a check empty.
            }
        }
        return filter;
    }

    private ObjectNode withValue(ObjectNode object) {
        return oneIn(12) ? object : object.set("value", any(VALUES));
    }

    private ArrayNode next(int from) {
        ArrayNode next = Json.array();
        random.ints(oneIn(12) ? 0 : 1 + random.nextInt(2), from + 1, NODES).forEach(to -> next.add("n" + to));
        return next;
    }

    private boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
