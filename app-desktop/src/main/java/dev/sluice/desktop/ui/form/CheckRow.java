package dev.sluice.desktop.ui.form;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.control.Inputs;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.condition.Condition;
import dev.sluice.domain.model.condition.Operator;
import dev.sluice.domain.model.spec.Flaw;
import java.util.List;
import java.util.stream.Stream;
import javafx.collections.ObservableList;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** One check of a condition: a key, an operator and, if the operator takes them, a value or a list of values. */
final class CheckRow extends VBox implements ConditionPart {

    private static final String VALUE = "Value to compare";
    private static final double WIDTH_OF_ONE_LINE = 380;

    private final JsonNode given;
    private final KeyField key;
    private final ComboBox<Operator> operator = Inputs.choice(List.of(Operator.values()), Operator::label);
    private final ValueField value;
    private final ListField values;
    private final HBox line;
    private final HBox operand;
    private final FieldErrorLabel errorLabel = new FieldErrorLabel(this);

    /** Whether the operator's list is given as a path to it, which is edited as one value. */
    private final boolean listIsPath;

    private boolean touched;

    CheckRow(JsonNode check, ObservableList<String> keys, Runnable onChange) {
        super(4);
        given = check;
        Runnable changed = () -> {
            touched = true;
            onChange.run();
        };
        operator.getItems().stream()
                .filter(known -> known.code().equals(check.path("operator").asText()))
                .forEach(operator::setValue);
        JsonNode initial = check.path("value");
        listIsPath = operator.getValue() == Operator.IN && initial.isTextual();
        key = new KeyField("Field to check", check.path("key").asText(""), keys, _ -> changed.run());
        value = valueField(takesList() ? MissingNode.getInstance() : initial, changed);
        values = new ListField(
                "value",
                initial,
                item -> {
                    ValueField field = valueField(item, changed);
                    return new FormInput(field, field::read);
                },
                changed);
        operator.setAccessibleText("Comparison");
        operator.setMinWidth(100);
        operator.setPrefWidth(132);
        operator.valueProperty().addListener((_, _, _) -> changed.run());
        operand = new HBox(value, values);
        Layouts.showWhen(operand, operator.valueProperty().map(Operator::takesValue));
        Layouts.showWhen(value, operator.valueProperty().map(_ -> !takesList()));
        Layouts.showWhen(values, operator.valueProperty().map(_ -> takesList()));
        Stream.of(value, values, operand).forEach(part -> HBox.setHgrow(part, Priority.ALWAYS));
        line = new HBox(4, key, operator);
        setMinWidth(0);
        getChildren().addAll(line, operand, errorLabel);
        widthProperty().addListener((_, _, width) -> arrange(width.doubleValue() >= WIDTH_OF_ONE_LINE));
    }

    @Override
    public ObjectNode read() throws IncompleteFormException {
        if (key.text().isEmpty()) {
            throw new IncompleteFormException("Choose the field that the condition checks.");
        }
        return filter(operator.getValue().takesValue() ? operand().read() : MissingNode.getInstance());
    }

    @Override
    public ObjectNode readLeniently() {
        if (!touched) {
            return Json.object().set("check", given);
        }
        return filter(operator.getValue().takesValue() ? operand().readLeniently() : MissingNode.getInstance());
    }

    @Override
    public void showErrors() {
        try {
            read();
            errorLabel.show(FieldErrorLabel.flaws(readLeniently(), Condition::parse).stream()
                    .map(Flaw::message)
                    .toList());
        } catch (IncompleteFormException incomplete) {
            errorLabel.show(List.of(String.valueOf(incomplete.getMessage())));
        }
    }

    private ObjectNode filter(JsonNode compared) {
        ObjectNode filter = Json.object();
        ObjectNode check = filter.putObject("check")
                .put("key", key.text())
                .put("operator", operator.getValue().code());
        if (!compared.isMissingNode()) {
            check.set("value", compared);
        }
        return filter;
    }

    private FormInput operand() {
        return takesList() ? new FormInput(values, values::read) : new FormInput(value, value::read);
    }

    private boolean takesList() {
        return operator.getValue() == Operator.IN && !listIsPath;
    }

    private void arrange(boolean oneLine) {
        if (oneLine && !line.getChildren().contains(operand)) {
            line.getChildren().add(operand);
        } else if (!oneLine && !getChildren().contains(operand)) {
            getChildren().add(1, operand);
        }
    }

    /** Comparing a number with text fails the record, so a new value that looks like a number is taken as one. */
    private static ValueField valueField(JsonNode initial, Runnable onChange) {
        var field = new ValueField(VALUE, TypedText.of(initial), onChange);
        if (initial.isMissingNode()) {
            field.guessKind();
        }
        return field;
    }
}
