package dev.sluice.desktop.ui.control;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.format.spi.FileFormat;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.schema.DateOrder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.TextField;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The file options that a person can give in place of detection, in two columns. What is left alone is detected. */
public final class FileOptionsForm extends GridPane {
    private static final String DETECT = "Detect";

    private final ReadOnlyObjectWrapper<ObjectNode> value = new ReadOnlyObjectWrapper<>(Json.object());

    private final Map<String, VBox> fields = new LinkedHashMap<>();
    private final Map<String, Consumer<JsonNode>> setters = new HashMap<>();
    private final Map<String, String> shown = new HashMap<>();

    private record Choice(String label, JsonNode value) {
        Choice(String label, String text) {
            this(label, TextNode.valueOf(text));
        }
    }

    public FileOptionsForm() {
        setHgap(12);
        setVgap(10);
        var half = new ColumnConstraints();
        half.setPercentWidth(50);
        getColumnConstraints().addAll(List.of(half, half));
        choices(
                "format",
                "Format",
                false,
                Stream.of(FileFormat.values())
                        .map(format -> new Choice(format.name(), format.code()))
                        .toList());
        choices(
                "encoding",
                "Encoding",
                true,
                Stream.of("UTF-8", "UTF-16LE", "windows-1252", "Shift_JIS")
                        .map(name -> new Choice(name, name))
                        .toList());
        choices(
                "delimiter",
                "Delimiter",
                true,
                List.of(
                        new Choice("Comma", ","),
                        new Choice("Semicolon", ";"),
                        new Choice("Tab", "\t"),
                        new Choice("Pipe", "|")));
        choices(
                "headerRow",
                "Header row",
                true,
                List.of(
                        new Choice("None", IntNode.valueOf(0)),
                        new Choice("1", IntNode.valueOf(1)),
                        new Choice("2", IntNode.valueOf(2))));
        choices(
                "dateOrder",
                "Date order",
                false,
                List.of(
                        new Choice("Day first", DateOrder.DMY.code()),
                        new Choice("Month first", DateOrder.MDY.code()),
                        new Choice("Year first", DateOrder.YMD.code())));
        choices(
                "decimalMark",
                "Decimal mark",
                false,
                List.of(new Choice("Point: 1.5", "."), new Choice("Comma: 1,5", ",")));
        choices(
                "quote",
                "Quote",
                true,
                List.of(new Choice("Double", "\""), new Choice("Single", "'"), new Choice("None", "none")));
        choices(
                "escape",
                "Quote in quotes",
                false,
                List.of(new Choice("Doubled", "double"), new Choice("Backslash", "backslash")));
        choices(
                "trim",
                "Outer spaces",
                false,
                List.of(new Choice("Remove", BooleanNode.TRUE), new Choice("Keep", BooleanNode.FALSE)));
        text("sheet", "Sheet", DETECT, TextNode::valueOf);
        text("recordPath", "Record path", "$.data.rows", TextNode::valueOf);
        text(
                "lists",
                "XML lists",
                "item, tag",
                names -> Json.tree(Stream.of(names.split(",", -1))
                        .map(String::strip)
                        .filter(name -> !name.isEmpty())
                        .toList()));
    }

    /** As in a pipeline's {@code file} object, and not yet checked: {@code FileOptions.parse} does that. */
    public ReadOnlyObjectProperty<ObjectNode> value() {
        return value.getReadOnlyProperty();
    }

    /** Starts from these options. Those that are not changed afterwards stay as they are written. */
    public void show(JsonNode options) {
        options.properties()
                .forEach(
                        option -> setters.getOrDefault(option.getKey(), _ -> {}).accept(option.getValue()));
        value.set(options.isObject() ? options.deepCopy() : Json.object());
    }

    /** Each option's caption and control, by the option's name. */
    public Map<String, VBox> fields() {
        return fields;
    }

    private void choices(String key, String caption, boolean typable, List<Choice> choices) {
        var box = new ComboBox<String>();
        box.getItems().add(DETECT);
        choices.forEach(choice -> box.getItems().add(choice.label()));
        box.setValue(DETECT);
        box.setEditable(typable);
        box.setMaxWidth(Double.MAX_VALUE);
        (typable ? box.getEditor().textProperty() : box.valueProperty())
                .addListener((_, _, text) -> set(
                        key,
                        text,
                        given -> choices.stream()
                                .filter(choice -> choice.label().equalsIgnoreCase(given))
                                .map(Choice::value)
                                .findFirst()
                                .orElseGet(() -> given.matches("\\d{1,9}")
                                        ? IntNode.valueOf(Integer.parseInt(given))
                                        : TextNode.valueOf(given))));
        setters.put(key, given -> {
            String text = choices.stream()
                    .filter(choice -> choice.value().equals(given))
                    .map(Choice::label)
                    .findFirst()
                    .orElse(given.asText());
            shown.put(key, text);
            box.setValue(text);
        });
        place(key, caption, box);
    }

    private void text(String key, String caption, String example, Function<String, JsonNode> meaning) {
        var field = new TextField();
        field.setPromptText(example);
        field.textProperty().addListener((_, _, text) -> set(key, text, meaning));
        setters.put(
                key,
                given -> field.setText(
                        given.isArray()
                                ? given.valueStream().map(JsonNode::asText).collect(Collectors.joining(", "))
                                : given.asText()));
        place(key, caption, field);
    }

    private void set(String key, @Nullable String text, Function<String, JsonNode> meaning) {
        // A box repeats its text when it first appears.
        if (Objects.equals(shown.put(key, text), text)) {
            return;
        }
        ObjectNode next = value.get().deepCopy();
        if (text == null || text.isEmpty() || text.equals(DETECT)) {
            next.remove(key);
        } else {
            next.set(key, meaning.apply(text));
        }
        value.set(next);
    }

    private void place(String key, String caption, Control control) {
        VBox field = Layouts.field(caption, control);
        fields.put(key, field);
        int count = getChildren().size();
        add(field, count % 2, count / 2);
    }
}
