package dev.sluice.desktop.feature.pipelines.graph;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.form.ConditionSummary;
import dev.sluice.desktop.ui.form.StepForm;
import dev.sluice.domain.model.step.StepKind;
import dev.sluice.domain.model.step.Steps;
import java.util.List;
import java.util.stream.Collectors;

/** Puts the parts of a definition into a few words. It takes any JSON, since a draft may be wrong in any way. */
final class CardCaptions {

    private CardCaptions() {}

    static List<GraphCard> intake(JsonNode definition) {
        int options = definition.path("file").size();
        int steps = definition.path("prepare").size();
        int fields = definition.at("/schema/fields").size();
        String reading = options == 0 ? "Format is detected" : Formats.count(options, "file option");
        String preparing = steps == 0 ? "No steps" : Formats.count(steps, "step");
        String checking = fields == 0 ? "Takes any record" : Formats.count(fields, "field");
        return List.of(
                new GraphCard(GraphElement.Intake.READ, GraphCard.Kind.READ, "Files and events", reading),
                new GraphCard(GraphElement.Intake.PREPARE, GraphCard.Kind.PREPARE, "Prepare", preparing),
                new GraphCard(GraphElement.Intake.SCHEMA, GraphCard.Kind.SCHEMA, "Schema", checking));
    }

    static GraphCard source(String id, JsonNode source) {
        return new GraphCard(new GraphElement.Source(id), GraphCard.Kind.SOURCE, id, SourceJson.describe(source));
    }

    static GraphCard node(String id, JsonNode node, JsonNode targets) {
        var element = new GraphElement.Vertex(id);
        String name = node.path("name").asText("");
        String title = name.isBlank() ? id : name;
        String targetId = node.path("target_id").asText();
        return switch (node.path("type").asText()) {
            case GraphEdits.BRANCHING -> branching(element, title, node.path("filters"));
            case GraphEdits.END -> new GraphCard(element, GraphCard.Kind.TARGET, title, target(targets.path(targetId)));
            case GraphEdits.STEP -> step(element, title, node);
            default -> new GraphCard(element, GraphCard.Kind.UNKNOWN, title, "Of no known type");
        };
    }

    private static GraphCard branching(GraphElement.Vertex element, String title, JsonNode filters) {
        List<GraphCard.BranchRow> branchRows = filters.propertyStream()
                .map(branch -> new GraphCard.BranchRow(
                        new GraphElement.Branch(element.id(), branch.getKey()),
                        branch.getValue().path("otherwise").asBoolean()
                                ? "all the rest"
                                : ConditionSummary.of(branch.getValue().path("filter"))))
                .toList();
        String count = branchRows.size() == 1 ? "1 branch" : branchRows.size() + " branches";
        return new GraphCard(element, GraphCard.Kind.BRANCHING, title, count, branchRows);
    }

    private static GraphCard step(GraphElement.Vertex element, String title, JsonNode node) {
        StepKind kind = StepForm.kindOf(node).orElse(null);
        if (kind == null) {
            return new GraphCard(element, GraphCard.Kind.STEP, title, "Of no known function");
        }
        String values = kind.as(node.path(Steps.PARAMETERS)).parameters().stream()
                .map(parameter -> node.path(Steps.PARAMETERS).path(parameter.name()))
                .filter(value -> !value.isMissingNode())
                .map(ConditionSummary::plain)
                .collect(Collectors.joining(" · "));
        GraphCard.Kind cardKind = kind.name().equals("fail") ? GraphCard.Kind.FAIL : GraphCard.Kind.STEP;
        // A generated id, such as trim_2, says less than the step's label.
        if (title.matches(kind.name() + "(_\\d+)?")) {
            String number = title.substring(kind.name().length()).replace('_', ' ');
            return new GraphCard(element, cardKind, kind.label() + number, values);
        }
        return new GraphCard(element, cardKind, title, values.isEmpty() ? kind.label() : kind.label() + ": " + values);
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
}
