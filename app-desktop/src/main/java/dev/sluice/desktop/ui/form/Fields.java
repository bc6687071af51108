package dev.sluice.desktop.ui.form;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.record.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The fields of a sample record, for forms to offer and to edit. */
public final class Fields {
    private Fields() {}

    /** Every plain value, and every empty list or object, in the order in which they are written. */
    public static List<Key> of(JsonNode record) {
        List<Key> keys = new ArrayList<>();
        record.properties()
                .forEach(field -> collect(List.of(new Key.Part.Name(field.getKey())), field.getValue(), keys));
        return keys;
    }

    private static void collect(List<Key.Part> path, JsonNode value, List<Key> keys) {
        if (value.isEmpty()) {
            keys.add(new Key(path));
        } else if (value.isObject()) {
            value.properties()
                    .forEach(field -> collect(longer(path, new Key.Part.Name(field.getKey())), field.getValue(), keys));
        } else {
            for (int i = 0; i < value.size(); i++) {
                collect(longer(path, new Key.Part.Index(i)), value.get(i), keys);
            }
        }
    }

    private static List<Key.Part> longer(List<Key.Part> path, Key.Part part) {
        return Stream.concat(path.stream(), Stream.of(part)).toList();
    }
}
