package dev.sluice.desktop.feature.pipelines.preview;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.domain.dryrun.DryRun;
import dev.sluice.domain.dryrun.SampleRecord;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.engine.Trace;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What the draft did with one record, and how that differs from what the live version does.
 *
 * @param sensitive what is hidden wherever the record is shown, other than as a target gets it
 */
public record PreviewedRecord(SampleRecord input, DryRun draft, Effect effect, DryRun live, SensitiveFields sensitive) {

    public enum Effect {
        SAME,
        FIXED,
        NEWLY_FAILING,
        DIFFERENT
    }

    /** The cards, branches and links that the record went through. */
    public Set<GraphElement> path() {
        Set<GraphElement> path = new HashSet<>(Set.of(GraphElement.Intake.READ));
        Set<GraphElement> failed = failedAt();
        if (!failed.contains(GraphElement.Intake.READ)) {
            path.add(GraphElement.Intake.PREPARE);
            if (!failed.contains(GraphElement.Intake.PREPARE)) {
                path.add(GraphElement.Intake.SCHEMA);
            }
        }
        Map<List<String>, List<GraphElement>> outlets =
                new HashMap<>(Map.of(List.of(), List.of(GraphElement.Intake.SCHEMA)));
        for (Trace.Visit visit : draft.visits()) {
            String id = visit.nodeId();
            if (id != null) {
                List<GraphElement> taken = visit.stage() == Stage.BRANCH
                        ? visit.branches().stream()
                                .<GraphElement>map(name -> new GraphElement.Branch(id, name))
                                .toList()
                        : List.of(new GraphElement.Vertex(id));
                outlets.put(visit.route(), taken);
                path.add(new GraphElement.Vertex(id));
                path.addAll(taken);
                outlets.getOrDefault(visit.route().subList(0, visit.route().size() - 1), List.of())
                        .forEach(outlet -> path.add(new GraphElement.Link(outlet, id)));
            }
        }
        return path;
    }

    public Set<GraphElement> failedAt() {
        return draft.failures().stream()
                .map(failed -> GraphElement.of(failed.stage(), failed.nodeId()))
                .collect(Collectors.toSet());
    }

    /** The record as the schema is given it. */
    JsonNode prepared() {
        return draft.visits().stream()
                .filter(visit -> visit.stage() == Stage.PREPARE && visit.after() != null)
                .<JsonNode>map(Trace.Visit::after)
                .findFirst()
                .orElse(input.original());
    }

    public Verdict verdict() {
        return draft.verdict();
    }
}
