package dev.sluice.domain.model.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.format.FileFormats;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.model.condition.Condition;
import dev.sluice.domain.model.name.Codes;
import dev.sluice.domain.model.schema.Schema;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.model.step.KeySteps;
import dev.sluice.domain.model.step.Step;
import dev.sluice.domain.model.step.Steps;
import dev.sluice.domain.source.PipelineSource;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.domain.target.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one pipeline's definition. */
final class PipelineParser {
    private static final String BRANCHING = "condition-branching";
    private static final String TRANSFORMATION = "transformation";
    private static final String END = "end";

    private final Set<String> nodeIds;
    private final Set<String> targetIds;

    private PipelineParser(Spec pipeline) {
        nodeIds = pipeline.get("nodes").entries().keySet();
        targetIds = pipeline.get("targets").entries().keySet();
    }

    /** {@code definition} is what the pipeline shows of itself. */
    static Pipeline read(Spec spec, Map<String, ConnectorType> connectors, JsonNode definition) {
        spec.object(
                "pipelineCode",
                "pipelineName",
                Bundle.BASED_ON,
                "active",
                "paused",
                "processorId",
                "file",
                "prepare",
                "schema",
                "startNodeId",
                "nodes",
                PipelineSource.KEY,
                "targets",
                AlertSettings.KEY);
        String code = spec.get("pipelineCode").text();
        if (!Codes.isPipelineCode(code)) {
            spec.get("pipelineCode").refuse("pipelineCode must be " + Codes.PIPELINE_RULE + ".");
        }
        var reader = new PipelineParser(spec);
        Map<String, Node> nodes = new LinkedHashMap<>();
        spec.get("nodes").entries().forEach((id, node) -> nodes.put(id, reader.node(node)));
        String start = spec.get("startNodeId").choice("node", reader.nodeIds).orElse("");
        Stream<Step> graphSteps = GraphValidator.check(spec.get("nodes"), nodes).stream()
                .flatMap(id ->
                        nodes.get(id) instanceof Node.Transformation node ? Stream.of(node.step()) : Stream.empty());
        FileOptions file = FileFormats.parseOptions(spec.get("file"));
        List<Step> prepare = RepairDecisions.addTo(Steps.parseList(spec.get("prepare")));
        Schema schema = Schema.parse(spec.get("schema"));
        return new Pipeline(
                code,
                spec.get("pipelineName").optionalText().orElse(code),
                spec.get("active").flag(true),
                spec.get("paused").flag(false),
                processorId(spec.get("processorId")),
                file,
                prepare,
                schema,
                SensitiveFields.of(file, schema, Stream.concat(prepare.stream(), graphSteps)),
                start,
                Collections.unmodifiableMap(nodes),
                sources(spec.get(PipelineSource.KEY), ConnectorType.withBuiltIn(connectors)),
                targets(spec.get("targets"), ConnectorType.withBuiltIn(connectors)),
                AlertSettings.parse(spec.get(AlertSettings.KEY), connectors),
                definition.has(Bundle.BASED_ON)
                        ? definition.<ObjectNode>deepCopy().without(Bundle.BASED_ON)
                        : definition,
                Map.of());
    }

    static @Nullable String processorId(Spec spec) {
        String id = spec.optionalText().orElse(null);
        if (id != null && !Codes.isProcessorId(id)) {
            spec.refuse("processorId names a task queue: use " + Codes.PROCESSOR_RULE + ".");
        }
        return id;
    }

    private static Map<String, PipelineSource> sources(Spec spec, Map<String, ConnectorType> connectors) {
        Map<String, PipelineSource> sources = new LinkedHashMap<>();
        spec.entries().forEach((id, source) -> {
            if (!Codes.isPipelineCode(id)) {
                source.refuse("A source's id must be " + Codes.PIPELINE_RULE + ".");
            }
            PipelineSource.parse(source, connectors).ifPresent(parsed -> sources.put(id, parsed));
        });
        return Collections.unmodifiableMap(sources);
    }

    private static Map<String, Target> targets(Spec spec, Map<String, ConnectorType> connectors) {
        Map<String, Target> targets = new LinkedHashMap<>();
        spec.entries().forEach((id, target) -> {
            // A target's id is part of every delivery id, which travels in headers and database keys.
            if (!Codes.isPipelineCode(id)) {
                target.refuse("A target's id must be " + Codes.PIPELINE_RULE + ".");
            }
            Target.parse(target, connectors).ifPresent(parsed -> targets.put(id, parsed));
        });
        return Collections.unmodifiableMap(targets);
    }

    private Node node(Spec spec) {
        return switch (spec.get("type")
                .choice("node type", List.of(BRANCHING, TRANSFORMATION, END))
                .orElse("")) {
            case BRANCHING -> branching(allow(spec, "filters").get("filters"));
            case TRANSFORMATION -> transformation(allow(spec, Steps.FUNCTION, Steps.PARAMETERS, "next"));
            case END -> end(allow(spec, "target_id", "next"));
            default -> new Node.End("");
        };
    }

    private Node transformation(Spec spec) {
        Step step = Steps.parse(spec);
        KeySteps.keepFirst(step).ifPresent(_ -> spec.get(Steps.FUNCTION).refuse(KeySteps.ONLY_IN_PREPARE));
        return new Node.Transformation(step, next(spec.get("next")));
    }

    private Node branching(Spec filters) {
        List<Node.Branch> branches = new ArrayList<>();
        filters.entries().forEach((name, branch) -> {
            branch.object("filter", "otherwise", "next");
            boolean otherwise = branch.get("otherwise").flag(false);
            if (otherwise && branch.get("filter").isPresent()) {
                branch.get("filter").refuse("An otherwise branch takes what no other branch does. Remove its filter.");
            }
            branches.add(
                    new Node.Branch(name, Condition.parse(branch.get("filter")), otherwise, next(branch.get("next"))));
        });
        if (!filters.isPresent()) {
            filters.refuse("filters is missing. Give the node at least one branch.");
        }
        return new Node.Branching(List.copyOf(branches));
    }

    private Node end(Spec spec) {
        if (!spec.get("next").items().isEmpty()) {
            spec.get("next").refuse("Nothing follows an end node. Name both nodes in the next of the node before it.");
        }
        return new Node.End(spec.get("target_id").choice("target", targetIds).orElse(""));
    }

    private List<String> next(Spec spec) {
        return spec.items().stream()
                .flatMap(item -> item.choice("node", nodeIds).stream())
                .distinct()
                .toList();
    }

    private static Spec allow(Spec node, String... own) {
        return node.object(Stream.concat(Stream.of(own), Stream.of("type", "name", "input_type", "output_type"))
                .toList());
    }
}
