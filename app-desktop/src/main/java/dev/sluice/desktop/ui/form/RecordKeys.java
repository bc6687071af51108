package dev.sluice.desktop.ui.form;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.record.FieldKey;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The fields of a sample record, for forms to offer and to edit. */
public final class RecordKeys {
    private RecordKeys() {}

    /** Every plain value, and every empty list or object, in the order in which they are written. */
    public static List<FieldKey> of(JsonNode record) {
        List<FieldKey> keys = new ArrayList<>();
        record.properties()
                .forEach(field -> collect(List.of(new FieldKey.Part.Name(field.getKey())), field.getValue(), keys));
        return keys;
    }

    private static void collect(List<FieldKey.Part> path, JsonNode value, List<FieldKey> keys) {
        if (value.isEmpty()) {
            keys.add(new FieldKey(path));
        } else if (value.isObject()) {
            value.properties()
                    .forEach(field ->
                            collect(longer(path, new FieldKey.Part.Name(field.getKey())), field.getValue(), keys));
        } else {
            for (int i = 0; i < value.size(); i++) {
                collect(longer(path, new FieldKey.Part.Index(i)), value.get(i), keys);
            }
        }
    }

    private static List<FieldKey.Part> longer(List<FieldKey.Part> path, FieldKey.Part part) {
        return Stream.concat(path.stream(), Stream.of(part)).toList();
    }
}
