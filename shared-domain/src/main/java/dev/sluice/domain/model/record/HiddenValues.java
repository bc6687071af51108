package dev.sluice.domain.model.record;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.FieldKey.Part;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The text that stands in a record for a sensitive value, and how the value gets back into its place. */
public final class HiddenValues {
    /** ASCII, so that it survives a spreadsheet in any encoding. */
    public static final String MARK = "[sensitive value hidden]";

    private HiddenValues() {}

    /** The keys of the values that are hidden in the record, or that hold a hidden one as a part of their text. */
    public static List<FieldKey> keysIn(JsonNode record) {
        return record.propertyStream()
                .flatMap(field -> keysIn(field.getValue(), List.of(new Part.Name(field.getKey()))))
                .toList();
    }

    /**
     * A copy of {@code edited} in which each mark is replaced by what {@code original} has in its place. A mark stays if
     * it has been moved, or lies in a list whose length has changed, as it is then unknown which value it stands for.
     */
    public static JsonNode restore(JsonNode edited, JsonNode original) {
        if (edited.isObject()) {
            ObjectNode restored = Json.object();
            edited.forEachEntry((name, value) -> restored.set(name, restore(value, original.path(name))));
            return restored;
        }
        if (edited.isArray() && edited.size() == original.size()) {
            ArrayNode restored = Json.array();
            for (int i = 0; i < edited.size(); i++) {
                restored.add(restore(edited.get(i), original.path(i)));
            }
            return restored;
        }
        return MARK.equals(edited.textValue()) && !original.isMissingNode() ? original : edited;
    }

    private static Stream<FieldKey> keysIn(JsonNode value, List<Part> path) {
        if (value.isObject()) {
            return value.propertyStream()
                    .flatMap(field -> keysIn(field.getValue(), append(path, new Part.Name(field.getKey()))));
        }
        if (value.isArray()) {
            return IntStream.range(0, value.size())
                    .boxed()
                    .flatMap(i -> keysIn(value.get(i), append(path, new Part.Index(i))));
        }
        return value.isTextual() && value.textValue().contains(MARK) ? Stream.of(new FieldKey(path)) : Stream.empty();
    }

    private static List<Part> append(List<Part> path, Part part) {
        return Stream.concat(path.stream(), Stream.of(part)).toList();
    }
}
