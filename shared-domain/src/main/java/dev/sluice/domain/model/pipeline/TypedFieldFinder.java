package dev.sluice.domain.model.pipeline;

import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.schema.Field;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.model.step.FieldUse;
import dev.sluice.domain.model.step.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Finds the fields that reach a target with a declared type. It follows each field that the schema or a step types
 * through the later steps. A field counts if it has a type on any path.
 */
final class TypedFieldFinder {
    private static final FieldKey RECEIVED_AT = FieldKey.parse("$._meta.receivedAt");

    private final Pipeline pipeline;
    private final Map<String, List<String>> previousNodes = new HashMap<>();
    private final Map<String, Map<FieldKey, Field>> afterNode = new HashMap<>();

    private TypedFieldFinder(Pipeline pipeline) {
        this.pipeline = pipeline;
        pipeline.nodes()
                .forEach((id, node) -> node.next()
                        .forEach(next -> previousNodes
                                .computeIfAbsent(next, _ -> new ArrayList<>())
                                .add(id)));
    }

    static Map<FieldKey, Field> find(Pipeline pipeline, String targetId) {
        var finder = new TypedFieldFinder(pipeline);
        Map<FieldKey, Field> fields = new LinkedHashMap<>();
        pipeline.nodes().forEach((id, node) -> {
            if (node.equals(new Node.End(targetId))) {
                join(finder.after(id), fields);
            }
        });
        if (pipeline.target(targetId).includeMetadata()) {
            fields.put(RECEIVED_AT, Field.of(RECEIVED_AT, FieldType.TIMESTAMP));
        }
        return fields;
    }

    private Map<FieldKey, Field> after(String id) {
        Map<FieldKey, Field> known = afterNode.get(id);
        if (known != null) {
            return known;
        }
        Map<FieldKey, Field> fields = new LinkedHashMap<>();
        if (id.equals(pipeline.startNodeId())) {
            pipeline.prepare().forEach(step -> apply(step, fields));
            pipeline.schema().fields().forEach(field -> fields.put(field.key(), field));
        }
        previousNodes.getOrDefault(id, List.of()).forEach(previous -> join(after(previous), fields));
        if (pipeline.node(id) instanceof Node.Transformation transformation) {
            apply(transformation.step(), fields);
        }
        afterNode.put(id, fields);
        return fields;
    }

    /** Where two paths give a field different types, a date wins over text, and text over the others. */
    private static void join(Map<FieldKey, Field> path, Map<FieldKey, Field> fields) {
        path.forEach((key, field) -> fields.merge(
                key,
                field,
                (one, other) -> one.type() == other.type() || one.type().isTemporal()
                        ? one
                        : other.type().isTemporal() ? other : Field.of(key, FieldType.STRING)));
    }

    private static void apply(Step step, Map<FieldKey, Field> fields) {
        step.uses().forEach(use -> apply(use, fields));
    }

    private static void apply(FieldUse use, Map<FieldKey, Field> fields) {
        switch (use) {
            case FieldUse.Types(FieldKey key, FieldType type) -> fields.put(key, Field.of(key, type));
            case FieldUse.Sets(FieldKey key) -> fields.keySet().removeIf(typed -> typed.startsWith(key));
            case FieldUse.Removes(FieldKey key) -> fields.keySet().removeIf(typed -> typed.startsWith(key));
            case FieldUse.Keeps(List<FieldKey> keys) ->
                fields.keySet().removeIf(typed -> keys.stream().noneMatch(typed::startsWith));
            case FieldUse.Moves(FieldKey from, FieldKey to, boolean always) -> {
                Map<FieldKey, Field> moved = new LinkedHashMap<>();
                fields.forEach((typed, field) -> {
                    if (typed.startsWith(from)) {
                        Stream<FieldKey.Part> rest =
                                typed.parts().stream().skip(from.parts().size());
                        moved.put(
                                new FieldKey(
                                        Stream.concat(to.parts().stream(), rest).toList()),
                                field);
                    }
                });
                fields.keySet().removeIf(typed -> always && typed.startsWith(from));
                fields.putAll(moved);
            }
            default -> {}
        }
    }
}
