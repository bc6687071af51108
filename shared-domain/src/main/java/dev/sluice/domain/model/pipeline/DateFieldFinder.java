package dev.sluice.domain.model.pipeline;

import dev.sluice.domain.model.record.FieldKey;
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
 * Finds the fields that reach a target as dates or timestamps. It follows each field that the schema or a step types
 * through the later steps. A field counts if it has that type on any path.
 */
final class DateFieldFinder {
    private static final FieldKey RECEIVED_AT = FieldKey.parse("$._meta.receivedAt");

    private final Pipeline pipeline;
    private final Map<String, List<String>> previousNodes = new HashMap<>();
    private final Map<String, Map<FieldKey, FieldType>> afterNode = new HashMap<>();

    private DateFieldFinder(Pipeline pipeline) {
        this.pipeline = pipeline;
        pipeline.nodes()
                .forEach((id, node) -> node.next()
                        .forEach(next -> previousNodes
                                .computeIfAbsent(next, _ -> new ArrayList<>())
                                .add(id)));
    }

    static Map<FieldKey, FieldType> find(Pipeline pipeline, String targetId) {
        var finder = new DateFieldFinder(pipeline);
        Map<FieldKey, FieldType> dates = new LinkedHashMap<>();
        pipeline.nodes().forEach((id, node) -> {
            if (node.equals(new Node.End(targetId))) {
                dates.putAll(finder.after(id));
            }
        });
        if (pipeline.target(targetId).includeMetadata()) {
            dates.put(RECEIVED_AT, FieldType.TIMESTAMP);
        }
        return dates;
    }

    private Map<FieldKey, FieldType> after(String id) {
        Map<FieldKey, FieldType> known = afterNode.get(id);
        if (known != null) {
            return known;
        }
        Map<FieldKey, FieldType> dates = new LinkedHashMap<>();
        if (id.equals(pipeline.startNodeId())) {
            pipeline.prepare().forEach(step -> apply(step, dates));
            pipeline.schema().fields().forEach(field -> apply(new FieldUse.Types(field.key(), field.type()), dates));
        }
        previousNodes.getOrDefault(id, List.of()).forEach(previous -> dates.putAll(after(previous)));
        if (pipeline.node(id) instanceof Node.Transformation transformation) {
            apply(transformation.step(), dates);
        }
        afterNode.put(id, dates);
        return dates;
    }

    private static void apply(Step step, Map<FieldKey, FieldType> dates) {
        step.uses().forEach(use -> apply(use, dates));
    }

    private static void apply(FieldUse use, Map<FieldKey, FieldType> dates) {
        switch (use) {
            case FieldUse.Types(FieldKey key, FieldType type) when type.isTemporal() -> dates.put(key, type);
            case FieldUse.Types types -> dates.remove(types.key());
            case FieldUse.Sets(FieldKey key) -> dates.keySet().removeIf(date -> date.startsWith(key));
            case FieldUse.Removes(FieldKey key) -> dates.keySet().removeIf(date -> date.startsWith(key));
            case FieldUse.Keeps(List<FieldKey> keys) ->
                dates.keySet().removeIf(date -> keys.stream().noneMatch(date::startsWith));
            case FieldUse.Moves(FieldKey from, FieldKey to, boolean always) -> {
                Map<FieldKey, FieldType> moved = new LinkedHashMap<>();
                dates.forEach((date, type) -> {
                    if (date.startsWith(from)) {
                        Stream<FieldKey.Part> rest =
                                date.parts().stream().skip(from.parts().size());
                        moved.put(
                                new FieldKey(
                                        Stream.concat(to.parts().stream(), rest).toList()),
                                type);
                    }
                });
                dates.keySet().removeIf(date -> always && date.startsWith(from));
                dates.putAll(moved);
            }
            default -> {}
        }
    }
}
