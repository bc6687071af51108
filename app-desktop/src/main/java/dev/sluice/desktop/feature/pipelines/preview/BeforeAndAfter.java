package dev.sluice.desktop.feature.pipelines.preview;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.pipelines.graph.Graph;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.feature.pipelines.graph.JsonPointers;
import dev.sluice.domain.dryrun.DryRun;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Trace;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Two states of one record, to be shown side by side.
 *
 * @param failure if not null, it is shown in place of {@code after}
 */
record BeforeAndAfter(
        String beforeTitle,
        JsonNode before,
        String afterTitle,
        JsonNode after,
        @Nullable String failure) {

    /**
     * Compares the record before and after an element; empty if it never gets there. Of several visits, a failed one is
     * used.
     */
    static Optional<BeforeAndAfter> at(PreviewedRecord result, GraphElement element, Graph graph) {
        if (!result.path().contains(element)) {
            return Optional.empty();
        }
        GraphElement card = element.card();
        JsonNode original = result.input().original();
        Optional<Outcome.Failed> failure = result.draft().failures().stream()
                .filter(failed ->
                        GraphElement.of(failed.stage(), failed.nodeId()).equals(card))
                .findFirst();
        Optional<Trace.Visit> visited = result.draft().visits().stream()
                .filter(visit -> GraphElement.of(visit.stage(), visit.nodeId()).equals(card))
                .min(Comparator.comparing(visit -> visit.after() != null));
        // A stage with nothing to do records no visit, and passes its input on unchanged.
        JsonNode given = card == GraphElement.Intake.SCHEMA ? result.prepared() : original;
        JsonNode before = visited.<JsonNode>map(Trace.Visit::before).orElse(given);
        SensitiveFields sensitive = result.sensitive();
        String name = graph.name(card);
        String afterTitle = visited.map(visit -> after(visit, name)).orElse("After " + name);
        return Optional.of(new BeforeAndAfter(
                "Before " + name,
                sensitive.hide(before),
                failure.isPresent() ? "Fails at " + name : afterTitle,
                sensitive.hide(visited.<JsonNode>map(Trace.Visit::after).orElse(before)),
                failure.map(failed -> sensitive.hide(failed.problem()).description())
                        .orElse(null)));
    }

    /** Compares the record as it arrives with its final outcome. */
    static BeforeAndAfter whole(PreviewedRecord result, Graph graph) {
        JsonNode original = result.sensitive().hide(result.input().original());
        return end("As it arrives", original, "", result.draft(), result.sensitive(), graph);
    }

    /** Compares the live version's outcome for the record with the draft's. */
    static BeforeAndAfter againstLive(PreviewedRecord result, Graph graph) {
        BeforeAndAfter live = end("", Json.object(), "Live: ", result.live(), result.sensitive(), graph);
        return end(
                live.afterTitle(),
                live.failure() == null ? live.after() : Json.tree(live.failure()),
                "Draft: ",
                result.draft(),
                result.sensitive(),
                graph);
    }

    private static BeforeAndAfter end(
            String title, JsonNode before, String prefix, DryRun run, SensitiveFields sensitive, Graph graph) {
        Outcome.Failed failed = run.firstFailure().orElse(null);
        if (failed != null) {
            String where = graph.name(GraphElement.of(failed.stage(), failed.nodeId()));
            return new BeforeAndAfter(
                    title,
                    before,
                    prefix + "Fails at " + where,
                    before,
                    sensitive.hide(failed.problem()).description());
        }
        List<DryRun.Delivery> sent = run.deliveries();
        if (sent.isEmpty()) {
            return new BeforeAndAfter(title, before, prefix + "Filtered", Json.tree("It reaches no target."), null);
        }
        ObjectNode byTarget = Json.object();
        sent.forEach(each -> byTarget.set(JsonPointers.freeName(byTarget, lastNode(each, graph)), each.data()));
        return new BeforeAndAfter(
                title,
                before,
                prefix + "Delivered at "
                        + sent.stream()
                                .map(each -> lastNode(each, graph))
                                .distinct()
                                .collect(Collectors.joining(", ")),
                sent.size() == 1 ? sent.getFirst().data() : byTarget,
                null);
    }

    /** The name of the end node that delivered. The canvas shows that name, and not the target's id. */
    private static String lastNode(DryRun.Delivery sent, Graph graph) {
        return graph.name(new GraphElement.Vertex(sent.nodeId()));
    }

    private static String after(Trace.Visit visited, String name) {
        return switch (visited.stage()) {
            case DELIVER -> "As delivered";
            case BRANCH ->
                visited.branches().isEmpty() ? "Takes no branch" : "Takes " + String.join(", ", visited.branches());
            default -> "After " + name;
        };
    }
}
