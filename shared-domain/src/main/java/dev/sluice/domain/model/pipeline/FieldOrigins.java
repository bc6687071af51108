package dev.sluice.domain.model.pipeline;

import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.schema.Field;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.model.step.FieldUse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Follows a target's column back through the graph, to the fields whose values reach it as the schema left them. Renames
 * are followed, and names match in any letter case.
 */
public final class FieldOrigins {
    private final Pipeline pipeline;
    private final String targetId;
    private final FieldKey column;
    private final Map<String, List<FieldKey>> byNode = new HashMap<>();

    public FieldOrigins(Pipeline pipeline, String targetId, String column) {
        this.pipeline = pipeline;
        this.targetId = targetId;
        this.column = FieldKey.named(column);
    }

    /** Empty if a step makes or changes the column's value. */
    public List<FieldKey> keys() {
        return from(pipeline.startNodeId());
    }

    /** The origins that the schema leaves as text or does not name, as fields of the column's type. */
    public List<Field> implied(FieldType type) {
        return keys().stream()
                .filter(key -> pipeline.schema().fields().stream()
                        .noneMatch(field -> field.type() != FieldType.STRING && isSame(field.key(), key)))
                .map(key -> Field.of(key, type))
                .toList();
    }

    private List<FieldKey> from(String id) {
        List<FieldKey> keys = byNode.get(id);
        if (keys == null) {
            Node node = pipeline.node(id);
            keys = node instanceof Node.End(String target) && target.equals(targetId)
                    ? List.of(column)
                    : node.next().stream()
                            .flatMap(next -> from(next).stream())
                            .distinct()
                            .toList();
            if (node instanceof Node.Transformation transformation) {
                for (FieldUse use : transformation.step().uses().reversed()) {
                    keys = keys.stream().flatMap(key -> before(use, key)).toList();
                }
            }
            byNode.put(id, keys);
        }
        return keys;
    }

    private static Stream<FieldKey> before(FieldUse use, FieldKey key) {
        return switch (use) {
            case FieldUse.Moves move when isSame(move.to(), key) -> Stream.of(move.from(), key);
            case FieldUse.Changes(FieldKey changed) when isSame(changed, key) -> Stream.empty();
            case FieldUse.Sets(FieldKey set) when isSame(set, key) -> Stream.empty();
            case FieldUse.Removes(FieldKey removed) when removed.equals(key) -> Stream.empty();
            case FieldUse.Keeps(List<FieldKey> kept)
            when kept.stream().noneMatch(each -> isSame(each, key) || key.startsWith(each)) -> Stream.empty();
            default -> Stream.of(key);
        };
    }

    private static boolean isSame(FieldKey one, FieldKey other) {
        return one.toString().equalsIgnoreCase(other.toString());
    }
}
