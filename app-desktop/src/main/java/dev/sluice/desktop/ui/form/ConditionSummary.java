package dev.sluice.desktop.ui.form;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.condition.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts a filter into a few words. It takes any JSON, since a draft may be wrong in any way. */
public final class ConditionSummary {

    private ConditionSummary() {}

    /** close > 1000 and (symbol has a value or …) */
    public static String of(JsonNode filter) {
        List<String> parts = new ArrayList<>();
        if (filter.has("check")) {
            parts.add(check(filter.path("check")));
        }
        for (String word : List.of("and", "or")) {
            if (!filter.path(word).isEmpty()) {
                parts.add(filter.path(word)
                        .valueStream()
                        .map(part -> part.has("check") ? of(part) : "(" + of(part) + ")")
                        .collect(Collectors.joining(" " + word + " ")));
            }
        }
        return parts.isEmpty() ? "every record" : String.join(" and ", parts);
    }

    private static String check(JsonNode check) {
        String key = plain(check.path("key"));
        return Stream.of(Operator.values())
                .filter(operator ->
                        operator.code().equals(check.path("operator").asText()))
                .map(operator ->
                        key + " " + sign(operator) + (operator.takesValue() ? " " + plain(check.path("value")) : ""))
                .findFirst()
                .orElse(key);
    }

    private static String sign(Operator operator) {
        return switch (operator) {
            case ET -> "=";
            case NE -> "≠";
            case GT -> ">";
            case GTE -> "≥";
            case LT -> "<";
            case LTE -> "≤";
            default -> operator.label();
        };
    }

    /** A value or a key on one line, without quotes. */
    public static String plain(JsonNode value) {
        if (value.isArray()) {
            return value.valueStream().map(ConditionSummary::plain).collect(Collectors.joining(", "));
        }
        return value.isTextual() ? value.textValue().replaceFirst("^\\$\\.", "").replace('\n', ' ') : value.toString();
    }
}
