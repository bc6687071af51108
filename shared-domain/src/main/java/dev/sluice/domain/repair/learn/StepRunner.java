package dev.sluice.domain.repair.learn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.schema.Schema;
import dev.sluice.domain.model.step.Step;
import dev.sluice.domain.model.step.Steps;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Runs learned steps as the engine runs a repair. */
final class StepRunner {
    private static final Metadata METADATA = Metadata.ofEvent(new PipelineIds("", "", ""), "", Instant.EPOCH);

    private final List<Step> steps;

    /** Throws an {@code InvalidSpecException} for steps that a pipeline would refuse. */
    StepRunner(ArrayNode steps) {
        this.steps = Steps.parseRepair(steps);
    }

    static RecordContext context() {
        return new RecordContext(METADATA, Schema.NONE, Map.of());
    }

    /** JSON null if a step fails. */
    JsonNode run(ObjectNode before) {
        ObjectNode record = before.deepCopy();
        RecordContext context = context();
        try {
            steps.forEach(step -> step.apply(record, context));
            return record;
        } catch (ProblemException failed) {
            return NullNode.getInstance();
        }
    }
}
