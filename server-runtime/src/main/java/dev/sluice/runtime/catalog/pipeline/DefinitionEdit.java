package dev.sluice.runtime.catalog.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** One part of a pipeline's definition: before and after an edit, as it is now, and as a bundle would have it. */
record DefinitionEdit<T>(T before, T after, T current, T proposed) {
    /** The places, such as {@code nodes.mask}, at which the proposed definition undoes the edit. */
    static List<String> undonePaths(JsonNode before, JsonNode after, JsonNode current, JsonNode proposed) {
        return undonePaths(new DefinitionEdit<>(before, after, current, proposed).map(DefinitionEdit::withStates), "")
                .toList();
    }

    private static Stream<String> undonePaths(DefinitionEdit<JsonNode> edit, String path) {
        if (edit.after.isObject() && (edit.before.isObject() || edit.proposed.isObject())) {
            DefinitionEdit<List<String>> keys = edit.map(
                    node -> node.propertyStream().map(Map.Entry::getKey).toList());
            // The branches of a node are the only keys whose order matters.
            return path.endsWith(".filters") && isOrderUndone(keys)
                    ? Stream.of(path)
                    : beforeAndAfter(keys)
                            .flatMap(key -> undonePaths(
                                    edit.map(node -> node.path(key)), path.isEmpty() ? key : path + "." + key));
        }
        boolean undone = (edit.before.isArray() || edit.after.isArray())
                ? isListUndone(edit.map(
                        node -> node.valueStream().map(Json::sortedText).toList()))
                : edit.map(Json::sortedText).isUndone();
        return undone ? Stream.of(path) : Stream.empty();
    }

    /** A bundle may change a list that was edited, as long as it keeps what the edit added, removed and moved. */
    private static boolean isListUndone(DefinitionEdit<List<String>> lists) {
        return !lists.before.equals(lists.after)
                && ((lists.proposed.equals(lists.before) && lists.isUndone())
                        || isOrderUndone(lists)
                        || beforeAndAfter(lists)
                                .anyMatch(item -> lists.map(list -> Collections.frequency(list, item))
                                        .isUndone()));
    }

    private static boolean isOrderUndone(DefinitionEdit<List<String>> lists) {
        return lists.map(list -> list.stream()
                        .filter(lists.after::contains)
                        .filter(lists.current::contains)
                        .filter(lists.proposed::contains)
                        .filter(lists.before::contains)
                        .toList())
                .isUndone();
    }

    private static Stream<String> beforeAndAfter(DefinitionEdit<List<String>> lists) {
        return Stream.concat(lists.after.stream(), lists.before.stream()).distinct();
    }

    /** Writes out the defaults, as ending a pause stores {@code paused: false} where a bundle has nothing. */
    private static JsonNode withStates(JsonNode definition) {
        return definition
                .<ObjectNode>deepCopy()
                .put("active", definition.path("active").asBoolean(true))
                .put("paused", definition.path("paused").asBoolean(false));
    }

    /** A bundle undoes an edit if it goes back to what was there before, or replaces what the edit left. */
    private boolean isUndone() {
        return !before.equals(after) && !proposed.equals(current) && (proposed.equals(before) || current.equals(after));
    }

    private <R> DefinitionEdit<R> map(Function<T, R> part) {
        return new DefinitionEdit<>(part.apply(before), part.apply(after), part.apply(current), part.apply(proposed));
    }
}
