package dev.sluice.desktop.ui.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Where two JSON values differ, as JSON Pointers to the smallest parts that do. Lists are compared item by item. */
public record JsonDiff(List<String> removed, List<String> added, List<String> changed) {
    public static JsonDiff between(JsonNode before, JsonNode after) {
        var found = new JsonDiff(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        found.compare("", before, after);
        return new JsonDiff(List.copyOf(found.removed), List.copyOf(found.added), List.copyOf(found.changed));
    }

    public List<TextMark> inBefore(JsonPositions positions) {
        return marks(positions, removed, TextMark.Kind.REMOVED);
    }

    public List<TextMark> inAfter(JsonPositions positions) {
        return marks(positions, added, TextMark.Kind.ADDED);
    }

    /** Marks both texts, and scrolls each to its first difference. */
    public void mark(JsonArea before, JsonArea after) {
        show(before, inBefore(before.positions()));
        show(after, inAfter(after.positions()));
    }

    private static void show(JsonArea area, List<TextMark> marks) {
        area.setMarks(marks);
        marks.stream().min(Comparator.comparingInt(TextMark::start)).ifPresent(area::reveal);
    }

    private List<TextMark> marks(JsonPositions positions, List<String> own, TextMark.Kind kind) {
        return Stream.concat(
                        own.stream().map(pointer -> positions.markValue(pointer, kind, "")),
                        changed.stream().map(pointer -> positions.markValue(pointer, TextMark.Kind.CHANGED, "")))
                .flatMap(Optional::stream)
                .toList();
    }

    private void compare(String pointer, JsonNode before, JsonNode after) {
        if (before.isMissingNode()) {
            added.add(pointer);
        } else if (after.isMissingNode()) {
            removed.add(pointer);
        } else if (before.isObject() && after.isObject()) {
            Stream.concat(before.propertyStream(), after.propertyStream())
                    .map(Map.Entry::getKey)
                    .distinct()
                    .forEach(name -> compare(JsonPositions.child(pointer, name), before.path(name), after.path(name)));
        } else if (before.isArray() && after.isArray()) {
            for (int index = 0; index < Math.max(before.size(), after.size()); index++) {
                compare(pointer + "/" + index, before.path(index), after.path(index));
            }
        } else if (!before.toString().equals(after.toString())) {
            changed.add(pointer);
        }
    }
}
