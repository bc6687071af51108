package dev.sluice.desktop.feature.pipelines.trial;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.pipelines.graph.Graph;
import dev.sluice.desktop.feature.pipelines.graph.Pointers;
import dev.sluice.desktop.feature.pipelines.graph.Spot;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Trace;
import dev.sluice.domain.json.Json;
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
record Passage(
        String beforeTitle,
        JsonNode before,
        String afterTitle,
        JsonNode after,
        @Nullable String failure) {

    /** Empty if the record does not get there. If it gets there twice, a visit that failed is preferred. */
    static Optional<Passage> at(Result result, Spot spot, Graph graph) {
        if (!result.path().contains(spot)) {
            return Optional.empty();
        }
        Spot card = spot.card();
        JsonNode original = result.specimen().original();
        Optional<Outcome.Failed> failure = result.failures()
                .filter(failed -> Spot.of(failed.stage(), failed.nodeId()).equals(card))
                .findFirst();
        Optional<Trace.Stop> stop = result.trace().stops().stream()
                .filter(visit -> Spot.of(visit.stage(), visit.nodeId()).equals(card))
                .min(Comparator.comparing(visit -> visit.after() != null));
        // A stage with nothing to do leaves no stop, and passes on what it was given.
        JsonNode given = card == Spot.Intake.SCHEMA ? result.prepared() : original;
        JsonNode before = stop.<JsonNode>map(Trace.Stop::before).orElse(given);
        String name = graph.name(card);
        String afterTitle = stop.map(visit -> after(visit, name)).orElse("After " + name);
        return Optional.of(new Passage(
                "Before " + name,
                before,
                failure.isPresent() ? "Fails at " + name : afterTitle,
                stop.<JsonNode>map(Trace.Stop::after).orElse(before),
                failure.map(failed -> failed.problem().description()).orElse(null)));
    }

    /** From its arrival to its end. */
    static Passage whole(Result result, Graph graph) {
        JsonNode original = result.specimen().original();
        return end("As it arrives", original, "", result.trace(), graph);
    }

    /** What the live version makes of it, and what the draft does. */
    static Passage againstLive(Result result, Graph graph) {
        Passage live = end("", Json.object(), "Live: ", result.live(), graph);
        return end(
                live.afterTitle(),
                live.failure() == null ? live.after() : Json.tree(live.failure()),
                "Draft: ",
                result.trace(),
                graph);
    }

    private static Passage end(String title, JsonNode before, String prefix, Trace trace, Graph graph) {
        Outcome.Failed failed = Result.failures(trace).findFirst().orElse(null);
        if (failed != null) {
            String where = graph.name(Spot.of(failed.stage(), failed.nodeId()));
            return new Passage(
                    title,
                    before,
                    prefix + "Fails at " + where,
                    before,
                    failed.problem().description());
        }
        List<Outcome.Emitted> sent = Result.deliveries(trace).toList();
        if (sent.isEmpty()) {
            return new Passage(title, before, prefix + "Filtered", Json.tree("It reaches no target."), null);
        }
        ObjectNode byTarget = Json.object();
        sent.forEach(each -> byTarget.set(Pointers.freeName(byTarget, lastNode(each, graph)), each.data()));
        return new Passage(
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

    /** The canvas shows this name, and never a target's id. */
    private static String lastNode(Outcome.Emitted sent, Graph graph) {
        return graph.name(new Spot.Vertex(sent.arrival().route().getLast()));
    }

    private static String after(Trace.Stop stop, String name) {
        return switch (stop.stage()) {
            case DELIVER -> "As delivered";
            case BRANCH ->
                stop.branches().isEmpty() ? "Takes no branch" : "Takes " + String.join(", ", stop.branches());
            default -> "After " + name;
        };
    }
}
