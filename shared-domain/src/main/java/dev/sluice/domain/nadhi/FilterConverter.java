package dev.sluice.domain.nadhi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.re2j.Pattern;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Operand;
import dev.sluice.domain.model.record.Values;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Converts the filters of one node. Data Nadhi compares values as Python does. */
final class FilterConverter {
    private static final Set<String> OPERATORS = Set.of("exists", "not_exists", "et", "ne", "gt", "gte", "lt", "lte");
    private static final Pattern ZONED_TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT.+([Zz]|[+-]\\d\\d(:\\d\\d){0,2})");

    private final Consumer<RoutingNote> notes;
    private boolean canFail;

    FilterConverter(Consumer<RoutingNote> notes) {
        this.notes = notes;
    }

    /** Converts the {@code filter} that a branch has. */
    ObjectNode convert(JsonNode filter) {
        boolean empty = filter.isContainerNode()
                ? filter.isEmpty()
                : Stream.of(NullNode.instance, BooleanNode.FALSE, IntNode.valueOf(0), TextNode.valueOf(""))
                        .anyMatch(nothing -> Values.equal(nothing, filter));
        return empty ? never() : condition(filter);
    }

    /** Whether a filter so far orders values, which fails for some. */
    boolean canFail() {
        return canFail;
    }

    private ObjectNode condition(JsonNode filter) {
        if (!filter.isObject()) {
            return leftEmpty();
        }
        // Only the first of these that the filter has counts.
        String kind =
                Stream.of("and", "or", "check").filter(filter::has).findFirst().orElse(null);
        if (kind == null) {
            return never();
        }
        if (filter.size() > 1) {
            notes.accept(RoutingNote.IGNORED_SETTING);
        }
        JsonNode content = filter.path(kind);
        if (kind.equals("check")) {
            return content.isObject() ? check(content) : leftEmpty();
        }
        if (!content.isArray()) {
            return leftEmpty();
        }
        ArrayNode parts = Json.array();
        content.forEach(part -> parts.add(condition(part)));
        return Json.object().set(kind, parts);
    }

    private ObjectNode check(JsonNode check) {
        String operator = check.path("operator").asText();
        if (!OPERATORS.contains(operator)) {
            return never();
        }
        if (!check.path("key").isTextual()) {
            return leftEmpty();
        }
        if (Stream.of("key", "operator", "value").filter(check::has).count() < check.size()) {
            notes.accept(RoutingNote.IGNORED_SETTING);
        }
        String key = KeyConverter.convert(check.path("key").asText(), notes);
        JsonNode value = check.has("value") ? check.path("value") : NullNode.instance;
        return switch (operator) {
            case "exists", "not_exists" -> presence(key, operator);
            case "et", "ne" -> equality(key, operator, value);
            default -> ordering(key, operator, value);
        };
    }

    private ObjectNode equality(String key, String operator, JsonNode value) {
        String text = value.asText();
        boolean equal = operator.equals("et");
        if (KeyConverter.isPath(text)) {
            notes.accept(RoutingNote.TRUE_IS_NOT_ONE);
            return twoFields(key, operator, text);
        }
        if (KeyConverter.onlySluiceReads(text) || ZONED_TIME.matches(text)) {
            notes.accept(RoutingNote.PLAIN_TEXT);
            return comparison(
                    key, equal ? "matches" : "not_matches", TextNode.valueOf("^" + Pattern.quote(text) + "$"));
        }
        JsonNode twin = twin(value).orElse(null);
        if (twin != null) {
            notes.accept(RoutingNote.TRUE_IS_ONE);
            return equal
                    ? comparison(key, "in", Json.array().add(value).add(twin))
                    : Json.object()
                            .set(
                                    "and",
                                    Json.array()
                                            .add(comparison(key, "ne", value))
                                            .add(comparison(key, "ne", twin)));
        }
        if (holdsTwin(value)) {
            notes.accept(RoutingNote.TRUE_IS_NOT_ONE);
        }
        return comparison(key, operator, value);
    }

    private ObjectNode ordering(String key, String operator, JsonNode value) {
        String text = value.asText();
        if (KeyConverter.onlySluiceReads(text)) {
            return leftEmpty();
        }
        canFail |= !value.isNull();
        if (KeyConverter.isPath(text)) {
            notes.accept(RoutingNote.NO_ORDER);
            return twoFields(key, operator, text);
        }
        if (value.isNumber() || value.isBoolean() || value.isArray()) {
            notes.accept(RoutingNote.NO_ORDER);
        } else if (ZONED_TIME.matches(text) || text.chars().anyMatch(unit -> unit >= Character.MIN_SURROGATE)) {
            notes.accept(RoutingNote.TEXT_ORDER);
        }
        return comparison(key, operator, value.isBoolean() ? IntNode.valueOf(value.asInt()) : value);
    }

    private ObjectNode twoFields(String key, String operator, String other) {
        notes.accept(RoutingNote.TEXT_ORDER);
        return comparison(key, operator, TextNode.valueOf(KeyConverter.convert(other, notes)));
    }

    private ObjectNode never() {
        notes.accept(RoutingNote.NEVER_PASSES);
        return presence(Operand.META + "messageId", "not_exists");
    }

    /** Validation refuses this check. Left as they are, some malformed filters would pass every event. */
    private ObjectNode leftEmpty() {
        notes.accept(RoutingNote.FILTER_LEFT_EMPTY);
        return presence("", "exists");
    }

    /** The value of another type that Python takes for equal: 1 and true, or 0 and false. */
    private static Optional<JsonNode> twin(JsonNode value) {
        if (value.isBoolean()) {
            return Optional.of(IntNode.valueOf(value.asInt()));
        }
        return Stream.<JsonNode>of(BooleanNode.FALSE, BooleanNode.TRUE)
                .filter(flag -> Values.equal(value, IntNode.valueOf(flag.asInt())))
                .findFirst();
    }

    private static boolean holdsTwin(JsonNode value) {
        return value.valueStream().anyMatch(item -> twin(item).isPresent() || holdsTwin(item));
    }

    private static ObjectNode presence(String key, String operator) {
        return Json.object().set("check", Json.object().put("key", key).put("operator", operator));
    }

    private static ObjectNode comparison(String key, String operator, JsonNode value) {
        ObjectNode filter = presence(key, operator);
        filter.withObjectProperty("check").set("value", value);
        return filter;
    }
}
