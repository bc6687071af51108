package dev.sluice.domain.dryrun;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.engine.Arrival;
import dev.sluice.domain.engine.Engine;
import dev.sluice.domain.engine.EngineInput;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.engine.Trace;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a pipeline would do with one record. No target is asked, so a real target may still refuse the record.
 *
 * @param visits each stage and node that the record went through, with the record before and after
 */
public record DryRun(List<Delivery> deliveries, List<Outcome.Failed> failures, List<Trace.Visit> visits) {
    /** The dry run of a record that never entered the pipeline. */
    public static final DryRun NONE = new DryRun(List.of(), List.of(), List.of());

    /** {@code data} is exactly what the target would get, and {@code nodeId} is the end node that leads to it. */
    public record Delivery(String target, String nodeId, ObjectNode data) {}

    public static DryRun of(Pipeline pipeline, EngineInput input) {
        Trace trace = Engine.trace(pipeline, input);
        List<Delivery> deliveries = new ArrayList<>();
        List<Outcome.Failed> failures = new ArrayList<>();
        for (Outcome outcome : trace.outcomes()) {
            if (outcome instanceof Outcome.Emitted(Arrival arrival, ObjectNode data)) {
                ObjectNode payload = pipeline.payload(arrival.target(), data, input.metadata());
                deliveries.add(new Delivery(arrival.target(), arrival.route().getLast(), payload));
            } else if (outcome instanceof Outcome.Failed failed) {
                failures.add(failed);
            }
        }
        return new DryRun(deliveries, failures, trace.visits());
    }

    /** A row that cannot be read fails before it reaches the engine. */
    public static DryRun ofUnreadable(JsonNode text, Problem problem) {
        return new DryRun(
                List.of(), List.of(new Outcome.Failed(Stage.READ, List.of(), null, text, problem)), List.of());
    }

    public Verdict verdict() {
        return !failures.isEmpty() ? Verdict.FAILED : deliveries.isEmpty() ? Verdict.FILTERED : Verdict.DELIVERED;
    }

    public Optional<Outcome.Failed> firstFailure() {
        return failures.stream().findFirst();
    }

    /** The record after {@code prepare} and the schema. Empty if it failed or was dropped before it reached the graph. */
    public Optional<ObjectNode> typedRecord() {
        return visits.stream()
                .filter(visit -> visit.nodeId() != null)
                .findFirst()
                .map(Trace.Visit::before);
    }
}
