package dev.sluice.desktop.feature.pipelines.graph;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Changes a JSON document at a JSON Pointer, and leaves the rest of it in its order. */
public final class JsonPointers {

    private JsonPointers() {}

    /** Null removes the value. What is missing on the way to it, or is no object or list, becomes an object. */
    public static void set(ObjectNode root, String pointer, @Nullable JsonNode value) {
        JsonPointer at = JsonPointer.compile(pointer);
        JsonNode parent = root.at(at.head());
        JsonPointer last = at.last();
        if (parent instanceof ArrayNode list && list.has(last.getMatchingIndex())) {
            if (value == null) {
                list.remove(last.getMatchingIndex());
            } else {
                list.set(last.getMatchingIndex(), value);
            }
        } else if (value != null) {
            object(root, at.head().toString()).set(last.getMatchingProperty(), value);
        } else if (parent instanceof ObjectNode object) {
            object.remove(last.getMatchingProperty());
        }
    }

    /** As {@link #set}, but a property that {@code earlier} had goes before those that followed it there. */
    public static void setInOrderOf(JsonNode earlier, ObjectNode root, String pointer, @Nullable JsonNode value) {
        JsonPointer at = JsonPointer.compile(pointer);
        boolean returns =
                value != null && root.at(at).isMissingNode() && !earlier.at(at).isMissingNode();
        set(root, pointer, value);
        if (returns && root.at(at.head()) instanceof ObjectNode parent) {
            earlier.at(at.head())
                    .propertyStream()
                    .map(Map.Entry::getKey)
                    .dropWhile(name -> !name.equals(at.last().getMatchingProperty()))
                    .filter(parent::has)
                    .forEach(name -> parent.set(name, parent.remove(name)));
        }
    }

    /** The object at the pointer. Whatever else is there, or on the way there, is replaced. */
    public static ObjectNode object(ObjectNode root, String pointer) {
        return root.withObject(pointer, JsonNode.OverwriteMode.ALL, false);
    }

    public static ArrayNode list(ObjectNode root, String pointer) {
        return root.withArray(pointer, JsonNode.OverwriteMode.ALL, false);
    }

    /** Renames a property, which keeps its position. */
    public static void rename(ObjectNode object, String from, String to) {
        Map<String, JsonNode> renamed = new LinkedHashMap<>();
        object.properties()
                .forEach(each -> renamed.put(each.getKey().equals(from) ? to : each.getKey(), each.getValue()));
        object.removeAll().setAll(renamed);
    }

    /** {@code wanted}, or else the first of wanted_2, wanted_3… that the object lacks. */
    public static String freeName(JsonNode object, String wanted) {
        String name = wanted;
        for (int number = 2; object.has(name); number++) {
            name = wanted + "_" + number;
        }
        return name;
    }

    public static boolean isWithin(String pointer, String outer) {
        return (pointer + "/").startsWith(outer + "/");
    }
}
