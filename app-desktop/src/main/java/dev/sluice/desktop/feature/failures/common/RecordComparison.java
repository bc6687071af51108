package dev.sluice.desktop.feature.failures.common;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.json.JsonArea;
import dev.sluice.desktop.ui.json.JsonDiff;
import dev.sluice.desktop.ui.json.JsonPositions;
import dev.sluice.desktop.ui.json.TextMark;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.FieldKey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A record before and after, side by side, with the differences and the failed fields marked. */
public final class RecordComparison extends SplitPane {

    private static final double MIN_WIDTH_FOR_FULL_SUMMARY = 760;

    private final JsonArea left = new JsonArea();
    private final JsonArea right = new JsonArea();
    private final Label rightTitle = Labels.whole("", "section-title");
    private final Label summary = Labels.of("", "small-print");
    private final Button next = Buttons.icon(Feather.ARROW_DOWN, "Go to the next difference", this::goToNext);
    private final VBox rightSide;
    private List<String> differencePointers = List.of();
    private int currentDifference;
    private JsonNode before = NullNode.getInstance();
    private JsonNode after = NullNode.getInstance();

    public RecordComparison() {
        getStyleClass().add("comparison");
        setMinSize(0, 0);
        left.setAccessibleText("As it arrived");
        right.accessibleTextProperty().bind(rightTitle.textProperty());
        Button copyBefore = Buttons.copy("Copy the record as it arrived", () -> text(before));
        Button copyAfter = Buttons.copy("Copy the changed record", () -> text(after));
        rightSide = side(right, rightTitle, summary, Layouts.spacer(), next, copyAfter);
        getItems().add(side(left, Labels.of("As it arrived", "section-title"), Layouts.spacer(), copyBefore));
    }

    /** {@code errors} says by its key what is wrong with each field to mark. */
    public void show(ComparedRecords records, String title, Map<String, String> errors) {
        before = records.original();
        after = records.changed();
        rightTitle.setText(title);
        boolean nothingToCompare = before.isTextual() && !after.isObject();
        if (nothingToCompare) {
            getItems().remove(rightSide);
        } else if (!getItems().contains(rightSide)) {
            getItems().add(rightSide);
        }
        left.show(records.left());
        right.show(records.right());
        JsonDiff differences = records.differences();
        int count = differences.changed().size()
                + differences.added().size()
                + differences.removed().size();
        String fullSummary = before.isTextual() ? "" : summary(differences);
        summary.textProperty()
                .bind(widthProperty()
                        .map(width -> width.doubleValue() < MIN_WIDTH_FOR_FULL_SUMMARY && count > 1
                                ? Formats.count(count, "difference")
                                : fullSummary));
        Map<String, String> failed = new LinkedHashMap<>();
        errors.forEach((field, error) -> pointer(field).ifPresent(pointer -> failed.put(pointer, error)));
        mark(left, differences.inBefore(left.positions()), failed);
        mark(right, differences.inAfter(right.positions()), failed);
        differencePointers = Stream.of(
                        List.copyOf(failed.keySet()), differences.changed(), differences.added(), differences.removed())
                .flatMap(List::stream)
                .distinct()
                .toList();
        currentDifference = -1;
        Layouts.show(next, differencePointers.size() > 1);
        goToNext();
    }

    /** For example: 2 changed, 1 added */
    static String summary(JsonDiff differences) {
        String counts = Stream.of(
                        Map.entry("changed", differences.changed()),
                        Map.entry("added", differences.added()),
                        Map.entry("removed", differences.removed()))
                .filter(kind -> !kind.getValue().isEmpty())
                .map(kind -> Formats.count(kind.getValue().size()) + " " + kind.getKey())
                .collect(Collectors.joining(", "));
        return counts.isEmpty() ? "No differences" : counts;
    }

    /** The JSON Pointer of a failure's {@code field}. Empty if the field is not a valid key. */
    static Optional<String> pointer(String field) {
        try {
            String pointer = "";
            for (FieldKey.Part part : FieldKey.parse(field).parts()) {
                pointer = switch (part) {
                    case FieldKey.Part.Name(String name) -> JsonPositions.child(pointer, name);
                    case FieldKey.Part.Index(int index) -> pointer + "/" + index;
                };
            }
            return Optional.of(pointer);
        } catch (IllegalArgumentException notAKey) {
            return Optional.empty();
        }
    }

    /** A failed field that has also changed is marked as failed. */
    private static void mark(JsonArea area, List<TextMark> differences, Map<String, String> failed) {
        List<TextMark> errors = failed.entrySet().stream()
                .flatMap(field ->
                        area.positions().markValue(field.getKey(), TextMark.Kind.ERROR, field.getValue()).stream())
                .toList();
        area.setMarks(Stream.concat(
                        differences.stream()
                                .filter(mark -> errors.stream().noneMatch(error -> error.start() == mark.start())),
                        errors.stream())
                .toList());
    }

    private void goToNext() {
        if (!differencePointers.isEmpty()) {
            currentDifference = (currentDifference + 1) % differencePointers.size();
            for (JsonArea area : List.of(left, right)) {
                area.positions()
                        .markValue(differencePointers.get(currentDifference), TextMark.Kind.CHANGED, "")
                        .ifPresent(area::reveal);
            }
        }
    }

    private static String text(JsonNode value) {
        return value.isTextual() ? value.textValue() : Json.pretty(value);
    }

    private static VBox side(JsonArea area, Node... heading) {
        HBox head = Layouts.styled(Layouts.row(heading), "side-head");
        VBox.setVgrow(area, Priority.ALWAYS);
        var side = new VBox(head, area);
        side.setMinWidth(0);
        return side;
    }
}
