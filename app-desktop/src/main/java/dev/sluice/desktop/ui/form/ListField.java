package dev.sluice.desktop.ui.form;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.domain.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.collections.ObservableList;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The input for a list, with one item in each row. */
public final class ListField extends VBox {
    private final List<FormInput> items = new ArrayList<>();
    private final String noun;
    private final Function<JsonNode, FormInput> input;
    private final Runnable onChange;

    /** {@code input} makes the control for an item, or for a missing node if the item is new. */
    ListField(String noun, JsonNode initial, Function<JsonNode, FormInput> input, Runnable onChange) {
        super(4);
        this.noun = noun;
        this.input = input;
        this.onChange = onChange;
        Button add = Buttons.inline("Add a " + noun, () -> {
            add(MissingNode.getInstance()).requestFocus();
            onChange.run();
        });

        getChildren().add(add);
        Fxml.style(this, ListField.class, "form.css");
        if (initial.isArray()) {
            initial.forEach(this::add);
        } else {
            add(MissingNode.getInstance());
        }
    }

    /** A list of field keys, or of plain texts if {@code keys} is null. An untouched item keeps its exact JSON. */
    public static ListField ofTexts(
            String noun, JsonNode initial, @Nullable ObservableList<String> keys, Consumer<ArrayNode> onChange) {
        var change = new DeferredListener();
        var list = new ListField(
                noun, initial.isArray() ? initial : Json.array(), item -> text(noun, item, keys, change), change);
        change.to(() -> onChange.accept(Json.array()
                .addAll(list.items.stream()
                        .map(FormInput::readLeniently)
                        .filter(item -> !item.isMissingNode())
                        .toList())));
        return list;
    }

    private static FormInput text(
            String noun, JsonNode item, @Nullable ObservableList<String> keys, Runnable onChange) {
        String initial = item.asText("");
        Control control =
                keys == null ? new TextField(initial) : new KeyField(noun, initial, keys, _ -> onChange.run());
        TextField box = control instanceof KeyField key ? key.getEditor() : (TextField) control;
        if (keys == null) {
            box.setAccessibleText(noun);
            box.textProperty().addListener((_, _, _) -> onChange.run());
        }
        FormInput typed = FormInput.text(control, box::getText);
        return new FormInput(control, () -> box.getText().equals(initial) ? item : typed.read());
    }

    /** Rows that are left blank are left out. */
    ArrayNode read() throws IncompleteFormException {
        ArrayNode list = Json.array();
        for (FormInput item : items) {
            JsonNode value = item.read();
            if (!value.isMissingNode()) {
                list.add(value);
            }
        }
        return list;
    }

    private Node add(JsonNode value) {
        FormInput item = input.apply(value);
        var row = new HBox(2, item.control());
        row.setAlignment(Pos.CENTER_LEFT);
        HBox.setHgrow(item.control(), Priority.ALWAYS);
        row.getChildren().add(Buttons.icon(Feather.MINUS, "Remove the " + noun, () -> {
            getChildren().remove(row);
            items.remove(item);
            onChange.run();
        }));
        getChildren().add(items.size(), row);
        items.add(item);
        return item.control();
    }
}
