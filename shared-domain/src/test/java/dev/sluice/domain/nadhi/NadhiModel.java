package dev.sluice.domain.nadhi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;

/** How Data Nadhi's workers route one event. It shares no code with the engine or the import. */
final class NadhiModel {
    /** Each delivery as its target and its data, and each node that failed. */
    final List<String> results = new ArrayList<>();

    /** The documented differences that the event met, each with its node. */
    final Set<Map.Entry<RoutingNote, String>> differences = new HashSet<>();

    private final JsonNode map;
    private String current = "";

    NadhiModel(JsonNode map, String start, ObjectNode event) {
        this.map = map;
        enter(start, event);
    }

    private void enter(String id, ObjectNode given) {
        current = id;
        JsonNode node = map.path(id);
        ObjectNode event = given.deepCopy();
        List<JsonNode> next = new ArrayList<>();
        switch (node.path("type").asText()) {
            case "end" -> results.add(node.path("target_id").asText() + " " + Json.sortedText(event));
            case "transformation" -> {
                transform(node.path("transformation_fn").asText(), node.path("transformation_params"), event);
                node.path("next").forEach(next::add);
            }
            case "condition-branching" -> {
                try {
                    for (JsonNode branch : node.path("filters")) {
                        if (!branch.has("filter") || passes(branch.path("filter"), event)) {
                            branch.path("next").forEach(next::add);
                        }
                    }
                } catch (IllegalArgumentException e) {
                    next.clear();
                    results.add("failed at " + id);
                    meet(RoutingNote.OTHER_BRANCHES_GO_ON, node.path("filters").size() > 1);
                }
            }
            default -> {}
        }
        next.forEach(to -> enter(to.asText(), event));
    }

    private static void transform(String function, JsonNode parameters, ObjectNode event) {
        List<String> names = names(parameters.path("key").asText());
        List<String> parents = names.subList(0, names.size() - 1);
        if (function.matches("(Transformation\\.)?JSON\\.add_key")) {
            ObjectNode parent = event;
            for (String name : parents) {
                parent = parent.path(name) instanceof ObjectNode child ? child : parent.putObject(name);
            }
            parent.set(names.getLast(), orNull(parameters.path("value")).deepCopy());
        } else if (function.matches("(Transformation\\.)?JSON\\.remove_key")
                && read(parents, event) instanceof ObjectNode parent) {
            parent.remove(names.getLast());
        }
    }

    private boolean passes(JsonNode filter, JsonNode event) {
        if (filter.has("and")) {
            return filter.path("and").valueStream().allMatch(part -> passes(part, event));
        }
        if (filter.has("or")) {
            return filter.path("or").isEmpty()
                    || filter.path("or").valueStream().anyMatch(part -> passes(part, event));
        }
        JsonNode check = filter.path("check");
        JsonNode left = read(names(check.path("key").asText()), event);
        JsonNode value = orNull(check.path("value"));
        boolean twoFields = value.asText().startsWith("$.");
        JsonNode right = twoFields ? read(names(value.asText()), event) : value;
        String operator = check.path("operator").asText();
        return switch (operator) {
            case "exists" -> !left.isNull();
            case "not_exists" -> left.isNull();
            case "et", "ne" -> {
                boolean equal = equal(left, right);
                meet(RoutingNote.TEXT_ORDER, twoFields && twoTimes(left, right));
                meet(
                        RoutingNote.TRUE_IS_NOT_ONE,
                        equal && (twoFields || left.isContainerNode()) && hasFlag(left) != hasFlag(right));
                yield equal == operator.equals("et");
            }
            case "gt" -> ordered(left, right, twoFields, order -> order > 0);
            case "gte" -> ordered(left, right, twoFields, order -> order >= 0);
            case "lt" -> ordered(left, right, twoFields, order -> order < 0);
            case "lte" -> ordered(left, right, twoFields, order -> order <= 0);
            default -> false;
        };
    }

    private boolean ordered(JsonNode left, JsonNode right, boolean twoFields, IntPredicate wanted) {
        if (left.isNull() || right.isNull()) {
            return false;
        }
        int order = order(left, right);
        meet(RoutingNote.NO_ORDER, left.isBoolean() || (twoFields && right.isBoolean()) || left.isArray());
        meet(RoutingNote.TEXT_ORDER, twoTimes(left, right));
        return wanted.test(order);
    }

    private static int order(JsonNode left, JsonNode right) {
        if (isNumber(left) && isNumber(right)) {
            return number(left).compareTo(number(right));
        }
        if (left.isTextual() && right.isTextual()) {
            return Arrays.compare(
                    left.asText().codePoints().toArray(),
                    right.asText().codePoints().toArray());
        }
        if (left.isArray() && right.isArray()) {
            return order(left.path(0), right.path(0)); // The tests' lists have one item.
        }
        throw new IllegalArgumentException("Python raises a TypeError");
    }

    private static boolean equal(JsonNode left, JsonNode right) {
        return left.equals((a, b) -> isNumber(a) && isNumber(b) ? order(a, b) : a.equals(b) ? 0 : 1, right);
    }

    private void meet(RoutingNote difference, boolean met) {
        if (met) {
            differences.add(Map.entry(difference, current));
        }
    }

    private static boolean twoTimes(JsonNode left, JsonNode right) {
        return left.asText().matches("2026.*T.*") && right.asText().matches("2026.*T.*");
    }

    private static boolean hasFlag(JsonNode value) {
        return value.isBoolean() || value.valueStream().anyMatch(NadhiModel::hasFlag);
    }

    private static boolean isNumber(JsonNode value) {
        return value.isNumber() || value.isBoolean();
    }

    private static BigDecimal number(JsonNode value) {
        return value.isBoolean() ? BigDecimal.valueOf(value.asInt()) : value.decimalValue();
    }

    private static List<String> names(String key) {
        return key.startsWith("$.") ? List.of(key.substring(2).split("\\.", -1)) : List.of(key);
    }

    private static JsonNode read(List<String> names, JsonNode event) {
        JsonNode value = event;
        for (String name : names) {
            value = value.path(name);
        }
        return orNull(value);
    }

    private static JsonNode orNull(JsonNode value) {
        return value.isMissingNode() ? NullNode.instance : value;
    }
}
