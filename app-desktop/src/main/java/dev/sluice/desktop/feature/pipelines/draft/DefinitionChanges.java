package dev.sluice.desktop.feature.pipelines.draft;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.pipelines.graph.Graph;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.feature.pipelines.graph.SourceJson;
import dev.sluice.desktop.ui.form.StepSummary;
import dev.sluice.desktop.ui.json.JsonDiff;
import dev.sluice.desktop.ui.schedule.ScheduleWords;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.schedule.Schedule;
import dev.sluice.domain.source.PipelineSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Says in words how one definition differs from another. */
public final class DefinitionChanges {

    public enum Kind {
        ADDED,
        REMOVED,
        CHANGED
    }

    public record Change(Kind kind, String text) {}

    private static final List<String> DESCRIBED =
            List.of(PipelineSource.KEY, "file", "prepare", "schema", "startNodeId", "nodes", "targets");
    private static final int LONGEST_VALUE = 48;

    private final List<Change> found = new ArrayList<>();

    private DefinitionChanges() {}

    public static List<Change> between(JsonNode before, JsonNode after) {
        var changes = new DefinitionChanges();
        changes.settings(before, after);
        changes.sources(before.path(PipelineSource.KEY), after.path(PipelineSource.KEY));
        changes.part("File options", before.path("file"), after.path("file"));
        changes.parts(
                number -> "Prepare step " + number, numbered(before.path("prepare")), numbered(after.path("prepare")));
        changes.parts(name -> "Schema field " + name, byName(before), byName(after));
        changes.graph(before, after);
        changes.parts(id -> "Target " + id, before.path("targets"), after.path("targets"));
        if (changes.found.isEmpty() && !JsonMerge.same(before, after)) {
            changes.found.add(new Change(Kind.CHANGED, "The same parts, written in another order or form"));
        }
        return List.copyOf(changes.found);
    }

    private void settings(JsonNode before, JsonNode after) {
        if (before instanceof ObjectNode one && after instanceof ObjectNode other) {
            part("Pipeline", one.deepCopy().remove(DESCRIBED), other.deepCopy().remove(DESCRIBED));
        }
    }

    /** A schedule is compared in words. */
    private void sources(JsonNode before, JsonNode after) {
        keys(before, after).forEach(id -> {
            String title = "Source " + id;
            if (before.has(id) != after.has(id)) {
                boolean added = after.has(id);
                found.add(new Change(
                        added ? Kind.ADDED : Kind.REMOVED,
                        title + ": " + SourceJson.describe((added ? after : before).path(id))));
                return;
            }
            part(title, unscheduled(before.path(id)), unscheduled(after.path(id)));
            String was = ScheduleWords.describe(before.path(id)).orElse("the usual interval");
            String now = ScheduleWords.describe(after.path(id)).orElse("the usual interval");
            if (!was.equals(now)) {
                found.add(new Change(Kind.CHANGED, title + ": " + was + " → " + now));
            }
        });
    }

    private void graph(JsonNode before, JsonNode after) {
        Graph old = Graph.of(before);
        Graph now = Graph.of(after);
        parts(
                id -> "Node " + (after.path("nodes").has(id) ? now : old).name(new GraphElement.Vertex(id)),
                unlinked(before),
                unlinked(after));
        now.links().stream()
                .filter(link -> !old.has(link))
                .forEach(link -> found.add(new Change(Kind.ADDED, "Link " + now.name(link))));
        old.links().stream()
                .filter(link -> !now.has(link))
                .forEach(link -> found.add(new Change(Kind.REMOVED, "Link " + old.name(link))));
    }

    private void parts(UnaryOperator<String> title, JsonNode before, JsonNode after) {
        keys(before, after).forEach(key -> part(title.apply(key), before.path(key), after.path(key)));
    }

    private void part(String title, JsonNode before, JsonNode after) {
        if (JsonMerge.same(before, after)) {
            return;
        }
        if (before.isMissingNode() != after.isMissingNode()) {
            boolean added = before.isMissingNode();
            String what = title.startsWith("Prepare") ? ": " + StepSummary.ofStep(added ? after : before) : "";
            found.add(new Change(added ? Kind.ADDED : Kind.REMOVED, title + what));
            return;
        }
        JsonDiff differences = JsonDiff.between(before, after);
        Stream.of(differences.changed(), differences.added(), differences.removed())
                .flatMap(List::stream)
                .forEach(pointer -> found.add(new Change(
                        Kind.CHANGED,
                        title + ": " + setting(pointer) + " " + shown(before.at(pointer)) + " → "
                                + shown(after.at(pointer)))));
    }

    private static Stream<String> keys(JsonNode before, JsonNode after) {
        return Stream.concat(after.propertyStream(), before.propertyStream())
                .map(Map.Entry::getKey)
                .distinct();
    }

    private static JsonNode unscheduled(JsonNode source) {
        return source instanceof ObjectNode settings ? settings.deepCopy().remove(Schedule.KEYS) : source;
    }

    private static String setting(String pointer) {
        return pointer.replaceAll("/(transformation_params|filters|filter|check)(?=/)", "")
                .replace('/', ' ')
                .replace("~1", "/")
                .replace("~0", "~")
                .strip();
    }

    private static String shown(JsonNode value) {
        return value.isMissingNode() ? "not set" : Values.truncate(value.toString(), LONGEST_VALUE);
    }

    private static JsonNode numbered(JsonNode list) {
        ObjectNode items = Json.object();
        list.forEach(item -> items.set(String.valueOf(items.size() + 1), item));
        return items;
    }

    private static JsonNode byName(JsonNode definition) {
        ObjectNode fields = Json.object();
        definition
                .at("/schema/fields")
                .forEach(field -> fields.set(field.path("name").asText(), field));
        return fields;
    }

    private static JsonNode unlinked(JsonNode definition) {
        JsonNode nodes = definition.path("nodes").deepCopy();
        nodes.valueStream()
                .flatMap(node ->
                        Stream.concat(Stream.of(node), node.path("filters").valueStream()))
                .filter(ObjectNode.class::isInstance)
                .forEach(part -> ((ObjectNode) part).remove("next"));
        return nodes;
    }
}
