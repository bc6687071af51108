package dev.sluice.domain.repair.learn.task;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Values;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the fields of records, at any depth. */
public final class Fields {
    private static final int MAX_FIELDS = 500;
    private static final int MAX_LIST_ITEMS = 5;

    private Fields() {}

    /** The keys of the single values in the records. */
    public static List<FieldKey> of(List<ObjectNode> records) {
        Set<FieldKey> keys = new LinkedHashSet<>();
        records.forEach(record -> collect(record, List.of(), keys));
        return List.copyOf(keys);
    }

    /** The keys at which the examples change, add or remove a value. A list counts as one value. */
    public static List<FieldKey> changedBy(List<Line> examples) {
        Set<FieldKey> keys = new LinkedHashSet<>();
        examples.forEach(
                example -> compare(example.before(), Objects.requireNonNull(example.after()), List.of(), keys));
        return List.copyOf(keys);
    }

    /** The value, or a missing node. */
    public static JsonNode value(FieldKey key, @Nullable JsonNode record) {
        return record != null && key.isIn(record) ? key.read(record) : MissingNode.getInstance();
    }

    public static String text(FieldKey key, JsonNode record) {
        return Values.plainText(key.read(record));
    }

    public static boolean overlap(FieldKey one, FieldKey other) {
        return one.startsWith(other) || other.startsWith(one);
    }

    private static void collect(JsonNode value, List<FieldKey.Part> path, Set<FieldKey> keys) {
        if (value.isObject()) {
            value.forEachEntry((name, inner) -> collect(inner, longer(path, new FieldKey.Part.Name(name)), keys));
        } else if (value.isArray()) {
            for (int i = 0; i < Math.min(value.size(), MAX_LIST_ITEMS); i++) {
                collect(value.get(i), longer(path, new FieldKey.Part.Index(i)), keys);
            }
        } else if (keys.size() < MAX_FIELDS) {
            keys.add(new FieldKey(path));
        }
    }

    private static void compare(JsonNode before, JsonNode after, List<FieldKey.Part> path, Set<FieldKey> keys) {
        if (after.isObject() && (before.isObject() || !after.isEmpty())) {
            Set<String> names = new LinkedHashSet<>();
            after.fieldNames().forEachRemaining(names::add);
            before.fieldNames().forEachRemaining(names::add);
            names.forEach(name ->
                    compare(before.path(name), after.path(name), longer(path, new FieldKey.Part.Name(name)), keys));
        } else if (!Values.equal(before, after)) {
            keys.add(new FieldKey(path));
        }
    }

    private static List<FieldKey.Part> longer(List<FieldKey.Part> path, FieldKey.Part part) {
        return Stream.concat(path.stream(), Stream.of(part)).toList();
    }
}
