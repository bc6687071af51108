package dev.sluice.desktop.feature.pipelines.graph;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.form.StepForm;
import dev.sluice.domain.condition.Operator;
import dev.sluice.domain.step.StepKind;
import dev.sluice.domain.step.Steps;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts the parts of a definition into a few words. It takes any JSON, since a draft may be wrong in any way. */
final class Captions {

    private Captions() {}

    static List<Card> intake(JsonNode definition) {
        int options = definition.path("file").size();
        int steps = definition.path("prepare").size();
        int fields = definition.at("/schema/fields").size();
        return List.of(
                stage(
                        Spot.Intake.READ,
                        Card.Kind.READ,
                        "Files and events",
                        options == 0 ? "Format is detected" : Formats.count(options, "file option")),
                stage(
                        Spot.Intake.PREPARE,
                        Card.Kind.PREPARE,
                        "Prepare",
                        steps == 0 ? "No steps" : Formats.count(steps, "step")),
                stage(
                        Spot.Intake.SCHEMA,
                        Card.Kind.SCHEMA,
                        "Schema",
                        fields == 0 ? "Takes any record" : Formats.count(fields, "field")));
    }

    static Card node(String id, JsonNode node, JsonNode targets) {
        var spot = new Spot.Vertex(id);
        String name = node.path("name").asText("");
        String title = name.isBlank() ? id : name;
        return switch (node.path("type").asText()) {
            case GraphEdits.BRANCHING -> branching(spot, title, node.path("filters"));
            case GraphEdits.END ->
                new Card(
                        spot,
                        Card.Kind.TARGET,
                        title,
                        target(targets.path(node.path("target_id").asText())),
                        List.of());
            case GraphEdits.STEP -> step(spot, title, node);
            default -> new Card(spot, Card.Kind.UNKNOWN, title, "Of no known type", List.of());
        };
    }

    /** close > 1000 and (symbol has a value or …) */
    static String condition(JsonNode filter) {
        List<String> parts = new ArrayList<>();
        if (filter.has("check")) {
            parts.add(check(filter.path("check")));
        }
        for (String word : List.of("and", "or")) {
            if (!filter.path(word).isEmpty()) {
                parts.add(filter.path(word)
                        .valueStream()
                        .map(part -> part.has("check") ? condition(part) : "(" + condition(part) + ")")
                        .collect(Collectors.joining(" " + word + " ")));
            }
        }
        return parts.isEmpty() ? "every record" : String.join(" and ", parts);
    }

    private static Card stage(Spot spot, Card.Kind kind, String title, String detail) {
        return new Card(spot, kind, title, detail, List.of());
    }

    private static Card branching(Spot.Vertex spot, String title, JsonNode filters) {
        List<Card.Fork> forks = filters.propertyStream()
                .map(branch -> new Card.Fork(
                        new Spot.Branch(spot.id(), branch.getKey()),
                        branch.getValue().path("otherwise").asBoolean()
                                ? "all the rest"
                                : condition(branch.getValue().path("filter"))))
                .toList();
        return new Card(
                spot, Card.Kind.BRANCHING, title, forks.size() == 1 ? "1 branch" : forks.size() + " branches", forks);
    }

    private static Card step(Spot.Vertex spot, String title, JsonNode node) {
        StepKind kind = StepForm.kindOf(node).orElse(null);
        if (kind == null) {
            return new Card(spot, Card.Kind.STEP, title, "Of no known function", List.of());
        }
        String values = kind.parameters().stream()
                .map(parameter -> node.path(Steps.PARAMETERS).path(parameter.name()))
                .filter(value -> !value.isMissingNode())
                .map(Captions::plain)
                .collect(Collectors.joining(" · "));
        Card.Kind look = kind.name().equals("fail") ? Card.Kind.FAIL : Card.Kind.STEP;
        // An id that the editor made up says less than the step's own label.
        if (title.matches(kind.name() + "(_\\d+)?")) {
            return new Card(
                    spot,
                    look,
                    kind.label() + title.substring(kind.name().length()).replace('_', ' '),
                    values,
                    List.of());
        }
        return new Card(spot, look, title, values.isEmpty() ? kind.label() : kind.label() + ": " + values, List.of());
    }

    private static String target(JsonNode target) {
        String connector = target.path("connector").asText("No connector");
        return target.propertyStream()
                .filter(setting -> !setting.getKey().equals("connector")
                        && setting.getValue().isTextual())
                .map(setting -> setting.getValue().textValue() + " · " + connector)
                .findFirst()
                .orElse(connector);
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

    private static String plain(JsonNode value) {
        if (value.isArray()) {
            return value.valueStream().map(Captions::plain).collect(Collectors.joining(", "));
        }
        return value.isTextual() ? value.textValue().replaceFirst("^\\$\\.", "").replace('\n', ' ') : value.toString();
    }
}
