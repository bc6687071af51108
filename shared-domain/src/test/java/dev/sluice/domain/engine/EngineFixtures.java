package dev.sluice.domain.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.Metadata;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Builds small pipelines from JSON with single quotes, and runs records through them. */
final class EngineFixtures {
    static final Metadata METADATA =
            Metadata.ofEvent(new PipelineIds("o", "p", "l"), "m1", Instant.parse("2026-03-15T09:00:00Z"));

    private EngineFixtures() {}

    static JsonNode json(String singleQuoted) {
        return Json.read(singleQuoted.replace('\'', '"').replace('`', '\''), JsonNode.class);
    }

    /** It starts at the node {@code start}, and has the end nodes {@code a} and {@code b} with targets of those names. */
    static Pipeline pipeline(String nodes) {
        return pipeline("", nodes);
    }

    static Pipeline pipeline(String more, String nodes) {
        return Pipeline.parse(json("""
                {'pipelineCode': 'p', 'startNodeId': 'start', %s
                 'nodes': {%s, 'a': {'type': 'end', 'target_id': 'a'}, 'b': {'type': 'end', 'target_id': 'b'}},
                 'targets': {'a': {'connector': 'local-mongodb', 'collection': 'a'},
                             'b': {'connector': 'local-mongodb', 'collection': 'b'}}}
                """.formatted(more, nodes)), Map.of());
    }

    static String step(String function, String parameters, String next) {
        return "{'type': 'transformation', 'transformation_fn': 'Transformation.JSON.%s', 'transformation_params': %s, 'next': %s}"
                .formatted(function, parameters, next);
    }

    static List<Outcome> run(Pipeline pipeline, String record) {
        return Engine.run(pipeline, EngineInput.of((ObjectNode) json(record), METADATA, Map.of()));
    }

    static List<Outcome.Emitted> emitted(List<Outcome> outcomes) {
        return outcomes.stream()
                .filter(Outcome.Emitted.class::isInstance)
                .map(Outcome.Emitted.class::cast)
                .toList();
    }

    static List<Outcome.Failed> failed(List<Outcome> outcomes) {
        return outcomes.stream()
                .filter(Outcome.Failed.class::isInstance)
                .map(Outcome.Failed.class::cast)
                .toList();
    }
}
