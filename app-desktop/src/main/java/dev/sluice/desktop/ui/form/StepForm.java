package dev.sluice.desktop.ui.form;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Inputs;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.expression.ExpressionEditor;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.domain.model.spec.InvalidSpecException;
import dev.sluice.domain.model.step.StepKind;
import dev.sluice.domain.model.step.Steps;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Edits one step: the parameters that its kind describes, and the condition that every step may have. */
public final class StepForm extends VBox {
    private final StepKind kind;
    private final StepEditing editing;
    private final TableChoices tables;
    private final Map<StepKind.Parameter, FormInput> inputs = new LinkedHashMap<>();
    private final Map<StepKind.Parameter, FieldErrorLabel> errorLabels = new LinkedHashMap<>();
    private final VBox fieldRows = new VBox(8);
    private final BooleanProperty oneOfSeveralFields = new SimpleBooleanProperty();
    private final JsonNode given;
    private final Map<String, JsonNode> untouched;
    private final ConditionForm condition;
    private final Button addCondition;
    private final VBox conditionBox;
    private @Nullable KeyField firstKey;
    private int index;

    /** {@code parameters} are the step's {@code transformation_params}, and may be missing or incomplete. */
    StepForm(StepKind kind, JsonNode parameters, StepEditing editing, int perRow, Runnable onChange) {
        super(8);
        this.kind = kind;
        this.editing = editing;
        tables = new TableChoices(editing);
        ObservableList<String> keys = editing.keys();
        given = parameters;
        Fxml.style(this, StepForm.class, "form.css");
        showFields(parameters, keys, perRow, onChange);
        condition = new ConditionForm(parameters.path(Steps.WHEN), keys, () -> {
            arrange();
            onChange.run();
        });
        conditionBox = new VBox(4, Labels.of("Only when", "field-label"), condition);
        addCondition =
                Buttons.inline("Add a condition", () -> condition.startCheck(firstKey == null ? "" : firstKey.text()));

        Button severalFields = Buttons.inline("Use on several fields", () -> {
            ObjectNode several = readLeniently();
            JsonNode first = several.remove("key");
            several.putArray("keys").add(first == null ? "" : first.asText());
            showFields(several, keys, perRow, onChange);
            onChange.run();
        });
        Layouts.showWhen(severalFields, oneOfSeveralFields);
        getChildren().addAll(fieldRows, conditionBox, new FlowPane(12, 4, addCondition, severalFields));
        arrange();
        untouched = shown();
    }

    /** A narrow form that reports its parameters after each change, even incomplete ones, and shows their errors. */
    public static StepForm live(
            StepKind kind, JsonNode parameters, StepEditing editing, Consumer<ObjectNode> onChange) {
        var change = new DeferredListener();
        var form = new StepForm(kind, parameters, editing, 1, change);
        change.to(() -> {
            form.showErrors(form.readLeniently());
            onChange.accept(form.readLeniently());
        });
        form.showErrors(parameters);
        return form;
    }

    /** The kind of a step as a pipeline or a repair writes it. */
    public static Optional<StepKind> kindOf(JsonNode step) {
        String function = step.path(Steps.FUNCTION).asText();
        return Steps.KINDS.stream().filter(kind -> kind.isCalled(function)).findFirst();
    }

    /** The step with its function and parameters. Throws unless the engine accepts it. */
    public ObjectNode read() throws IncompleteFormException {
        ObjectNode step = Json.object().put(Steps.FUNCTION, kind.function());
        ObjectNode parameters = step.putObject(Steps.PARAMETERS);
        for (Map.Entry<StepKind.Parameter, FormInput> input : inputs.entrySet()) {
            JsonNode value = input.getValue().read();
            if (!value.isMissingNode()) {
                parameters.set(input.getKey().name(), value);
            } else if (input.getKey().required()) {
                throw incomplete(
                        input.getKey().name(), "Fill in “" + input.getKey().label() + "”.");
            }
        }
        if (!condition.isEmpty()) {
            parameters.set(Steps.WHEN, condition.read());
        }
        try {
            Steps.parseRepair(Json.array().add(step));
        } catch (InvalidSpecException flawed) {
            Flaw flaw = flawed.flaws().getFirst();
            throw incomplete(flaw.path().substring(flaw.path().lastIndexOf('/') + 1), flaw.message());
        }
        return step;
    }

    /** The initial parameters with the user's changes, complete or not. Untouched values keep their exact JSON. */
    ObjectNode readLeniently() {
        ObjectNode parameters = given.isObject() ? given.deepCopy() : Json.object();
        if (inputs.keySet().stream().anyMatch(parameter -> parameter.name().equals("keys")) && !given.has("keys")) {
            parameters.remove(List.of("key", "to", "into"));
        }
        shown().forEach((name, value) -> {
            if (!parameters.has(name) || !value.toString().equals(String.valueOf(untouched.get(name)))) {
                if (value.isMissingNode()) {
                    parameters.remove(name);
                } else {
                    parameters.set(name, value);
                }
            }
        });
        return parameters;
    }

    /** The step's place in its list, by which it is tried on a sample. */
    void setIndex(int next) {
        index = next;
    }

    void showErrors(JsonNode parameters) {
        ObjectNode step = Json.object().put(Steps.FUNCTION, kind.function());
        ObjectNode checked = parameters.isObject() ? parameters.deepCopy() : Json.object();
        // An editor checks its own text, off the UI thread.
        kind.parameters().stream().filter(StepForm::hasEditor).forEach(parameter -> checked.put(parameter.name(), "0"));
        step.set(Steps.PARAMETERS, checked);
        List<Flaw> flaws = FieldErrorLabel.flaws(step, Steps::parse);
        errorLabels.forEach((parameter, errorLabel) -> {
            String place = "/" + Steps.PARAMETERS + "/" + parameter.name() + "/";
            try {
                Objects.requireNonNull(inputs.get(parameter)).read();
                errorLabel.show(
                        parameter.required() && !parameters.has(parameter.name())
                                ? List.of(FieldErrorLabel.MISSING)
                                : flaws.stream()
                                        .filter(flaw -> (flaw.path() + "/").startsWith(place))
                                        .map(Flaw::message)
                                        .toList());
            } catch (IncompleteFormException incomplete) {
                errorLabel.show(List.of(String.valueOf(incomplete.getMessage())));
            }
        });
        condition.showErrors();
    }

    /** It has no message where the parameter's editor shows one already. */
    private IncompleteFormException incomplete(String name, String message) {
        boolean shown = kind.parameters().stream()
                .anyMatch(parameter -> hasEditor(parameter) && parameter.name().equals(name));
        return new IncompleteFormException(shown ? "" : message);
    }

    private static boolean hasEditor(StepKind.Parameter parameter) {
        return parameter.input() == StepKind.Input.EXPRESSION || parameter.input() == StepKind.Input.TEMPLATE;
    }

    private Map<String, JsonNode> shown() {
        Map<String, JsonNode> values = new LinkedHashMap<>();
        inputs.forEach((parameter, input) -> values.put(parameter.name(), input.readLeniently()));
        values.put(Steps.WHEN, condition.isEmpty() ? MissingNode.getInstance() : condition.readLeniently());
        return values;
    }

    private void showFields(JsonNode parameters, ObservableList<String> keys, int mostPerRow, Runnable onChange) {
        int perRow = kind.parameters().stream().anyMatch(StepForm::hasEditor) ? 1 : mostPerRow;
        inputs.clear();
        errorLabels.clear();
        fieldRows.getChildren().clear();
        firstKey = null;
        oneOfSeveralFields.set(kind.as(parameters).takesSeveralFields()
                && kind.parameters().stream().noneMatch(StepForm::hasEditor));
        List<Node> fields = kind.as(parameters).parameters().stream()
                .<Node>map(parameter -> field(parameter, parameters.path(parameter.name()), keys, onChange))
                .toList();
        // With an odd number of fields, the first one, which names the step's subject, has a row of its own.
        int end = fields.size() % perRow == 0 ? perRow : 1;
        for (int start = 0; start < fields.size(); start = end, end += perRow) {
            fieldRows.getChildren().add(Layouts.equalColumns(10, fields.subList(start, end)));
        }
    }

    private VBox field(StepKind.Parameter parameter, JsonNode initial, ObservableList<String> keys, Runnable onChange) {
        String label = parameter.label();
        FormInput input = switch (parameter.input()) {
            case KEY -> key(label, initial, keys, onChange);
            case KEYS -> {
                var list = new ListField("field", initial, item -> key(label, item, keys, onChange), onChange);
                yield new FormInput(
                        list,
                        () -> parameter.required() || !list.read().isEmpty() ? list.read() : MissingNode.getInstance());
            }
            case TABLE -> table(label, initial.asText(""), onChange);
            case COLUMN -> {
                var column = new KeyField(label, initial.asText(""), tables.columns, _ -> onChange.run());
                yield FormInput.text(column, column::text);
            }
            case TEXT -> {
                TextField text = line(initial, onChange);
                yield FormInput.text(text, text::getText);
            }
            case NUMBER -> {
                TextField text = line(initial, onChange);
                yield new FormInput(
                        text,
                        () -> text.getText().isBlank()
                                ? MissingNode.getInstance()
                                : new TypedText(TypedText.Kind.NUMBER, text.getText()).value(label));
            }
            case CHOICE -> {
                List<String> choices = parameter.required()
                        ? parameter.choices()
                        : Stream.concat(Stream.of(""), parameter.choices().stream())
                                .toList();
                ComboBox<String> choice = Inputs.choice(
                        choices,
                        code -> code.isEmpty()
                                ? ParameterWords.prompt(kind, parameter)
                                : ParameterWords.choice(parameter.name(), code));
                choice.setValue(initial.asText(choice.getValue()));
                choice.setMaxWidth(Double.MAX_VALUE);
                choice.valueProperty().addListener((_, _, _) -> onChange.run());
                yield FormInput.text(choice, choice::getValue);
            }
            case EXPRESSION, TEMPLATE -> editor(parameter, initial.asText(""), onChange);
            case VALUE -> {
                var value = new ValueField(label, TypedText.of(initial), onChange);
                yield new FormInput(value, value::read);
            }
        };
        inputs.put(parameter, input);
        VBox field = Layouts.field(parameter.required() ? label : label + " (optional)", input.control());
        switch (input.control()) {
            case TextField text -> text.setPromptText(ParameterWords.prompt(kind, parameter));
            case KeyField key -> key.setPromptText(ParameterWords.prompt(kind, parameter));
            default -> {}
        }
        if (!hasEditor(parameter)) {
            errorLabels.put(parameter, FieldErrorLabel.addTo(field, input.control()));
        }
        return field;
    }

    private FormInput editor(StepKind.Parameter parameter, String initial, Runnable onChange) {
        Supplier<Callable<Message>> trial = () -> editing.trial().apply(index);
        ExpressionEditor editor = parameter.input() == StepKind.Input.EXPRESSION
                ? ExpressionEditor.ofExpression(editing.workspace(), initial, editing.keys(), trial)
                : ExpressionEditor.ofTemplate(editing.workspace(), initial, editing.keys(), trial);
        editor.setAccessibleText(parameter.label());
        editor.text().addListener((_, _, _) -> onChange.run());
        editing.sample().when(Layouts.inScene(editor)).addListener((_, _, _) -> editor.refresh());
        return FormInput.text(editor, editor.text()::getValue);
    }

    private FormInput key(String label, JsonNode initial, ObservableList<String> keys, Runnable onChange) {
        var key = new KeyField(label, initial.asText(""), keys, _ -> onChange.run());
        firstKey = firstKey == null ? key : firstKey;
        return FormInput.text(key, key::text);
    }

    private FormInput table(String label, String initial, Runnable onChange) {
        var table = new KeyField(label, initial, tables.names, name -> {
            tables.choose(name);
            onChange.run();
        });
        tables.choose(initial);
        tables.load(table::setPromptText);
        return FormInput.text(table, table::text);
    }

    private static TextField line(JsonNode initial, Runnable onChange) {
        var text = new TextField(initial.asText(""));
        text.textProperty().addListener((_, _, _) -> onChange.run());
        return text;
    }

    private void arrange() {
        Layouts.show(conditionBox, !condition.isEmpty());
        Layouts.show(addCondition, condition.isEmpty());
    }
}
