package dev.sluice.desktop.feature.pipelines.trial;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.feature.pipelines.graph.Spot;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.engine.Trace;
import dev.sluice.domain.engine.Verdict;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the draft did with one record, and how that differs from what the live version does. */
public record Result(Sample.Specimen specimen, Trace trace, Verdict verdict, Effect effect, Trace live) {

    public enum Effect {
        SAME,
        FIXED,
        NEWLY_FAILING,
        DIFFERENT
    }

    /** The cards, branches and links that the record went through. */
    public Set<Spot> path() {
        Set<Spot> path = new HashSet<>(Set.of(Spot.Intake.READ));
        Set<Spot> failed = failedAt();
        if (!failed.contains(Spot.Intake.READ)) {
            path.add(Spot.Intake.PREPARE);
            if (!failed.contains(Spot.Intake.PREPARE)) {
                path.add(Spot.Intake.SCHEMA);
            }
        }
        Map<List<String>, List<Spot>> outlets = new HashMap<>(Map.of(List.of(), List.of(Spot.Intake.SCHEMA)));
        for (Trace.Stop stop : trace.stops()) {
            String id = stop.nodeId();
            if (id != null) {
                List<Spot> taken = stop.stage() == Stage.BRANCH
                        ? stop.branches().stream()
                                .<Spot>map(name -> new Spot.Branch(id, name))
                                .toList()
                        : List.of(new Spot.Vertex(id));
                outlets.put(stop.route(), taken);
                path.add(new Spot.Vertex(id));
                path.addAll(taken);
                outlets.getOrDefault(stop.route().subList(0, stop.route().size() - 1), List.of())
                        .forEach(outlet -> path.add(new Spot.Link(outlet, id)));
            }
        }
        return path;
    }

    public Set<Spot> failedAt() {
        return failures()
                .map(failed -> Spot.of(failed.stage(), failed.nodeId()))
                .collect(Collectors.toSet());
    }

    /** The record as the schema is given it. */
    JsonNode prepared() {
        return trace.stops().stream()
                .filter(stop -> stop.stage() == Stage.PREPARE && stop.after() != null)
                .<JsonNode>map(Trace.Stop::after)
                .findFirst()
                .orElse(specimen.original());
    }

    Stream<Outcome.Failed> failures() {
        return failures(trace);
    }

    static Stream<Outcome.Failed> failures(Trace trace) {
        return trace.outcomes().stream()
                .filter(Outcome.Failed.class::isInstance)
                .map(Outcome.Failed.class::cast);
    }

    static Stream<Outcome.Emitted> deliveries(Trace trace) {
        return trace.outcomes().stream()
                .filter(Outcome.Emitted.class::isInstance)
                .map(Outcome.Emitted.class::cast);
    }
}
