package dev.sluice.desktop.feature.pipelines.graph;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.form.StepForm;
import dev.sluice.desktop.ui.json.JsonPositions;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.step.StepKind;
import dev.sluice.domain.model.step.Steps;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds, links and removes nodes. Each edit keeps records flowing as they did, as far as it can. */
public final class GraphEdits {

    public static final String BRANCHING = "condition-branching";
    public static final String STEP = "transformation";
    public static final String END = "end";

    private static final String START = "startNodeId";

    private GraphEdits() {}

    public static GraphElement.Vertex addStep(ObjectNode definition, InsertionPoint point, StepKind kind) {
        ObjectNode node = Json.object().put("type", STEP);
        setKind(node, kind);
        node.set("next", Json.tree(point.to()));
        return insert(definition, point, kind.name(), node);
    }

    /** Adds a node for each step, one after the other. Each must be of a known kind. */
    public static List<GraphElement> addSteps(ObjectNode definition, InsertionPoint point, JsonNode steps) {
        List<GraphElement> added = new ArrayList<>();
        for (JsonNode step : steps) {
            InsertionPoint next = added.isEmpty() ? point : new InsertionPoint(List.of(added.getLast()), point.to());
            added.add(addStep(definition, next, StepForm.kindOf(step).orElseThrow()));
            JsonPointers.set(
                    definition,
                    added.getLast().pointer() + "/" + Steps.PARAMETERS,
                    step.path(Steps.PARAMETERS).deepCopy());
        }
        return added;
    }

    /** Parameters that the new kind has too are kept. */
    public static void setKind(ObjectNode step, StepKind kind) {
        step.put(Steps.FUNCTION, kind.function());
        ObjectNode parameters = JsonPointers.object(step, "/" + Steps.PARAMETERS)
                .retain(Stream.concat(
                                kind.as(step.path(Steps.PARAMETERS)).parameters().stream()
                                        .map(StepKind.Parameter::name),
                                Stream.of(Steps.WHEN))
                        .toList());
        kind.parameters().stream()
                .filter(parameter -> parameter.input() == StepKind.Input.CHOICE
                        && parameter.required()
                        && !parameter
                                .choices()
                                .contains(parameters.path(parameter.name()).asText()))
                .forEach(parameter ->
                        parameters.put(parameter.name(), parameter.choices().getFirst()));
    }

    /**
     * Adds a branching node whose two branches both lead where the flow led before, so no record changes its path yet.
     */
    public static GraphElement.Vertex addBranching(ObjectNode definition, InsertionPoint point, String field) {
        ObjectNode node = branching("matching", field, point.to());
        node.withObjectProperty("filters")
                .putObject("otherwise")
                .put("otherwise", true)
                .set("next", Json.tree(point.to()));
        return insert(definition, point, "branch", node);
    }

    public static GraphElement.Vertex addFilter(ObjectNode definition, InsertionPoint point, String field) {
        return insert(definition, point, "filter", branching("keep", field, point.to()));
    }

    /** Adds a target beside the existing links, since nothing can follow a target. It gets a copy of each record. */
    public static GraphElement.Vertex addTarget(
            ObjectNode definition, InsertionPoint point, String name, Function<String, JsonNode> settings) {
        ObjectNode targets = JsonPointers.object(definition, "/targets");
        String target = JsonPointers.freeName(targets, name);
        targets.set(target, settings.apply(target));
        return insert(
                definition,
                new InsertionPoint(point.from(), List.of()),
                target,
                Json.object().put("type", END).put("target_id", target));
    }

    public static GraphElement.Branch addBranch(
            ObjectNode definition, GraphElement.Vertex node, @Nullable String field) {
        ObjectNode filters = JsonPointers.object(definition, node.pointer() + "/filters");
        String name = JsonPointers.freeName(filters, field == null ? "otherwise" : "matching");
        filters.set(name, field == null ? Json.object().put("otherwise", true) : branch(field));
        filters.withObjectProperty(name).putArray("next");
        return new GraphElement.Branch(node.id(), name);
    }

    /** There is one start node, so a link from the schema replaces the one before it. */
    public static void connect(ObjectNode definition, GraphElement outlet, String to) {
        if (outlet == GraphElement.Intake.SCHEMA) {
            definition.put(START, to);
        } else if (!next(definition, outlet).contains(to)) {
            JsonPointers.list(definition, outlet.pointer() + "/next").add(to);
        }
    }

    /** The link keeps its place among its siblings, on which delivery ids depend. */
    public static void reconnect(ObjectNode definition, GraphElement.Link link, String to) {
        replace(definition, link, List.of(to));
    }

    /**
     * Removes a source, a link, a branch or a node. A removed node's inputs are linked to its outputs, unless it chose among
     * several.
     */
    public static void remove(ObjectNode definition, GraphElement element) {
        switch (element) {
            case GraphElement.Link link -> replace(definition, link, List.of());
            case GraphElement.Vertex vertex -> removeNode(definition, vertex);
            case GraphElement.Source source -> SourceJson.remove(definition, source);
            default -> JsonPointers.set(definition, element.pointer(), null);
        }
    }

    static List<String> next(JsonNode definition, GraphElement outlet) {
        Stream<JsonNode> ids = outlet == GraphElement.Intake.SCHEMA
                ? Stream.of(definition.path(START))
                : definition.at(outlet.pointer() + "/next").valueStream();
        return ids.filter(JsonNode::isTextual).map(JsonNode::textValue).toList();
    }

    private static void removeNode(ObjectNode definition, GraphElement.Vertex vertex) {
        Graph graph = Graph.of(definition);
        JsonNode node = definition.at(vertex.pointer());
        List<String> following = graph.leaving(vertex).stream()
                .map(GraphElement.Link::to)
                .filter(to -> !to.equals(vertex.id()))
                .distinct()
                .toList();
        boolean chose = node.has("filters") && following.size() > 1;
        graph.entering(vertex.id()).forEach(link -> replace(definition, link, chose ? List.of() : following));
        JsonPointers.set(definition, vertex.pointer(), null);
        JsonNode target = node.path("target_id");
        if (target.isTextual()
                && definition
                        .path("nodes")
                        .valueStream()
                        .noneMatch(other -> other.path("target_id").equals(target))) {
            JsonPointers.set(definition, JsonPositions.child("/targets", target.textValue()), null);
        }
    }

    private static GraphElement.Vertex insert(
            ObjectNode definition, InsertionPoint point, String name, ObjectNode node) {
        ObjectNode nodes = JsonPointers.object(definition, "/nodes");
        String id = JsonPointers.freeName(nodes, name);
        nodes.set(id, node);
        for (GraphElement outlet : point.from()) {
            List<String> before =
                    next(definition, outlet).stream().filter(nodes::has).toList();
            setNext(
                    definition,
                    outlet,
                    Stream.concat(before.stream().map(to -> point.to().contains(to) ? id : to), Stream.of(id)));
        }
        return new GraphElement.Vertex(id);
    }

    private static void replace(ObjectNode definition, GraphElement.Link link, List<String> others) {
        setNext(
                definition,
                link.from(),
                next(definition, link.from()).stream()
                        .flatMap(to -> to.equals(link.to()) ? others.stream() : Stream.of(to)));
    }

    private static void setNext(ObjectNode definition, GraphElement outlet, Stream<String> wanted) {
        List<String> ids = wanted.distinct().toList();
        if (outlet != GraphElement.Intake.SCHEMA) {
            JsonPointers.set(definition, outlet.pointer() + "/next", Json.tree(ids));
        } else if (ids.size() > 1) {
            ObjectNode copy = Json.object().put("type", BRANCHING);
            copy.putObject("filters").putObject("all").set("next", Json.tree(ids));
            definition.put(
                    START,
                    insert(definition, InsertionPoint.UNCONNECTED, "copy", copy).id());
        } else if (ids.isEmpty()) {
            // Null keeps the property's place for the next start node.
            definition.putNull(START);
        } else {
            definition.put(START, ids.getFirst());
        }
    }

    private static ObjectNode branching(String name, String field, List<String> next) {
        ObjectNode node = Json.object().put("type", BRANCHING);
        node.putObject("filters").set(name, branch(field).set("next", Json.tree(next)));
        return node;
    }

    private static ObjectNode branch(String field) {
        ObjectNode branch = Json.object();
        branch.putObject("filter").putObject("check").put("key", field).put("operator", "exists");
        return branch;
    }
}
