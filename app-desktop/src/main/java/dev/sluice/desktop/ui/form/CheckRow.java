package dev.sluice.desktop.ui.form;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.control.Choices;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.domain.condition.Operator;
import dev.sluice.domain.json.Json;
import java.util.List;
import javafx.collections.ObservableList;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** One check of a condition: a key, an operator and, if the operator takes them, a value or a list of values. */
final class CheckRow extends HBox {
    private static final String VALUE = "Value to compare";

    private final KeyField key;
    private final ComboBox<Operator> operator = Choices.of(List.of(Operator.values()), Operator::label);
    private final ValueField value;
    private final ListField values;
    /** A list may also be given as a path to it, which is one value. */
    private final boolean listIsPath;

    CheckRow(JsonNode check, ObservableList<String> keys, Runnable onChange) {
        super(4);
        operator.getItems().stream()
                .filter(known -> known.code().equals(check.path("operator").asText()))
                .forEach(operator::setValue);
        JsonNode given = check.path("value");
        listIsPath = operator.getValue() == Operator.IN && given.isTextual();
        key = new KeyField("Field to check", check.path("key").asText(""), keys, onChange);
        value = new ValueField(VALUE, takesList() ? TypedText.BLANK : TypedText.of(given), onChange);
        values = new ListField(
                "value",
                given,
                item -> {
                    var field = new ValueField(VALUE, TypedText.of(item), onChange);
                    return new Entered(field, field::read);
                },
                onChange);
        operator.setAccessibleText("Comparison");
        operator.setMinWidth(100);
        operator.setPrefWidth(124);
        operator.valueProperty().addListener((_, _, _) -> onChange.run());
        Layouts.showWhen(value, operator.valueProperty().map(now -> now.takesValue() && !takesList()));
        Layouts.showWhen(values, operator.valueProperty().map(_ -> takesList()));
        setHgrow(value, Priority.ALWAYS);
        setHgrow(values, Priority.ALWAYS);
        getChildren().addAll(key, operator, value, values);
    }

    ObjectNode read() throws Unfinished {
        if (key.text().isEmpty()) {
            throw new Unfinished("Choose the field that the condition checks.");
        }
        ObjectNode filter = Json.object();
        ObjectNode check = filter.putObject("check")
                .put("key", key.text())
                .put("operator", operator.getValue().code());
        if (operator.getValue().takesValue()) {
            check.set("value", takesList() ? values.read() : value.read());
        }
        return filter;
    }

    private boolean takesList() {
        return operator.getValue() == Operator.IN && !listIsPath;
    }
}
