package dev.sluice.domain.repair.suggest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.re2j.Pattern;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.step.Steps;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes steps and conditions as a pipeline holds them. */
final class StepJson {
    /** The most values that one suggestion replaces one by one. */
    static final int MOST_LITERALS = 200;

    private StepJson() {}

    /** {@code parameters} are names and values in turn. */
    static ObjectNode step(String kind, FieldKey key, @Nullable ObjectNode when, Object... parameters) {
        ObjectNode all = Json.object().put("key", key.toString());
        for (int i = 0; i < parameters.length; i += 2) {
            all.set(parameters[i].toString(), Json.tree(parameters[i + 1]));
        }
        if (when != null) {
            all.set(Steps.WHEN, when);
        }
        return Json.object().put(Steps.FUNCTION, kind).set(Steps.PARAMETERS, all);
    }

    /** A step for the values that match the pattern. */
    static ObjectNode stepFor(String pattern, String kind, FieldKey key, Object... parameters) {
        return step(kind, key, matches(key, pattern), parameters);
    }

    static ObjectNode replace(FieldKey key, JsonNode from, JsonNode to) {
        return step("replace_value", key, null, "from", from, "to", to);
    }

    static List<ObjectNode> replaceEach(FieldKey key, Map<String, JsonNode> replacements) {
        return replacements.entrySet().stream()
                .limit(MOST_LITERALS)
                .map(each -> replace(key, TextNode.valueOf(each.getKey()), each.getValue()))
                .toList();
    }

    /**
     * A field that holds a value between steps. A condition no longer passes once a step has changed what it looks at, so
     * later steps ask whether this field is there.
     */
    static FieldKey temporary(FieldKey key) {
        return FieldKey.named(
                "new " + key.toString().replaceAll("[^\\p{L}\\p{N}_]+", " ").strip() + " (repair)");
    }

    static ObjectNode moveTemporary(FieldKey temporary, FieldKey to) {
        return step("rename_key", temporary, check(temporary, "exists"), "to", to.toString());
    }

    static ObjectNode matches(FieldKey key, String pattern) {
        return check(key, "matches", pattern);
    }

    static ObjectNode isEmpty(FieldKey key) {
        return check(key, "not_matches", "\\S");
    }

    static ObjectNode check(FieldKey key, String operator, String... value) {
        ObjectNode check = Json.object().put("key", key.toString()).put("operator", operator);
        Stream.of(value).forEach(text -> check.put("value", text));
        return Json.object().set("check", check);
    }

    static ObjectNode and(ObjectNode... conditions) {
        return Json.object().set("and", Json.array().addAll(List.of(conditions)));
    }

    /** A pattern for a whole value, with any spaces around it. */
    static String whole(String pattern) {
        return "^\\s*" + pattern + "\\s*$";
    }

    static String anyOf(Collection<String> patterns) {
        return "(?:" + String.join("|", patterns) + ")";
    }

    static String anyText(Collection<String> texts) {
        return anyOf(texts.stream().map(Pattern::quote).toList());
    }

    /** A few of the texts, for a title. */
    static String quoted(Collection<String> texts) {
        return texts.stream()
                        .limit(3)
                        .map(text -> "\"" + Values.truncate(text.strip(), 30) + "\"")
                        .collect(Collectors.joining(", "))
                + (texts.size() > 3 ? " and " + (texts.size() - 3) + " more" : "");
    }
}
