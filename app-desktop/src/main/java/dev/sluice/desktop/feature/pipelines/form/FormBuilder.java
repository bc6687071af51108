package dev.sluice.desktop.feature.pipelines.form;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.desktop.feature.pipelines.draft.Draft;
import dev.sluice.desktop.feature.pipelines.draft.Revision;
import dev.sluice.desktop.feature.pipelines.graph.JsonPointers;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Inputs;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.form.FieldErrorLabel;
import dev.sluice.desktop.ui.form.IncompleteFormException;
import dev.sluice.desktop.ui.form.KeyField;
import dev.sluice.desktop.ui.form.ListField;
import dev.sluice.desktop.ui.form.TypedText;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.domain.target.Setting;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/**
 * Makes the controls of one form. Each writes to one JSON Pointer in the draft as the user types, and shows the
 * problems at that pointer under itself.
 */
final class FormBuilder {

    private static final Pattern MISSING = Pattern.compile("^(\\w+) is missing\\.$");

    private record ErrorDisplay(Predicate<String> covers, Consumer<List<String>> show) {}

    private final Draft draft;
    private final ObservableList<String> keys;
    private final List<ErrorDisplay> errorDisplays = new ArrayList<>();
    private final Map<Consumer<Boolean>, Predicate<String>> watchers = new LinkedHashMap<>();
    private final Runnable rebuild;
    private final Revision start;
    private boolean writing;
    private boolean detached;

    FormBuilder(Draft draft, ObservableList<String> keys, Runnable rebuild) {
        this.rebuild = rebuild;
        start = draft.now();
        this.draft = draft;
        this.keys = keys;
    }

    Draft draft() {
        return draft;
    }

    /** The names of fields to offer. */
    ObservableList<String> keys() {
        return keys;
    }

    JsonNode at(String pointer) {
        return draft.now().at(pointer);
    }

    /** True during an edit that the controls already show. After any other, the form is built anew. */
    boolean isWriting() {
        return writing;
    }

    /** Builds the form anew after a change that is not an edit of the draft, such as opening a row. */
    void rebuild() {
        rebuild.run();
    }

    /** Stops the form's controls from writing to the draft. */
    void detach() {
        detached = true;
    }

    /** A small button that makes an edit, after which the form is built anew. */
    Button button(String text, String what, Consumer<ObjectNode> change) {
        return Buttons.small(text, () -> draft.edit(what, change));
    }

    /** Makes an edit that the controls already show, so the form is not built anew. */
    void edit(String label, String field, Consumer<ObjectNode> change) {
        if (detached) {
            return;
        }
        writing = true;
        try {
            draft.edit("change " + label, field, change);
        } finally {
            writing = false;
        }
    }

    /** Null removes the value. A value that is cleared and typed again returns to its position in the JSON. */
    void write(String label, String pointer, @Nullable JsonNode value) {
        edit(label, pointer, json -> JsonPointers.setInOrderOf(start.at(""), json, pointer, value));
    }

    VBox text(String label, String pointer, String prompt) {
        return text(label, pointer, prompt, TextNode::valueOf);
    }

    VBox text(String label, String pointer, String prompt, Function<String, JsonNode> parse) {
        return text(new TextField(at(pointer).asText("")), label, pointer, prompt, parse);
    }

    VBox lines(String label, String pointer, String prompt) {
        var input = new TextArea(at(pointer).asText(""));
        input.setPrefRowCount(3);
        input.setWrapText(true);
        return text(input, label, pointer, prompt, TextNode::valueOf);
    }

    /** Text that is not a number is kept as text, so that the validator reports it. */
    static JsonNode number(String text) {
        try {
            return new TypedText(TypedText.Kind.NUMBER, text).value("");
        } catch (IncompleteFormException notANumber) {
            return TextNode.valueOf(text);
        }
    }

    VBox key(String label, String pointer) {
        Consumer<String> onChange = text -> write(label, pointer, TextNode.valueOf(text));
        return field(label, pointer, new KeyField(label, at(pointer).asText(""), keys, onChange));
    }

    /** A list of texts, which are keys into the record or else plain. An empty one is removed. */
    VBox list(String label, String noun, String pointer, boolean ofKeys) {
        Consumer<ArrayNode> onChange = items -> write(label, pointer, items.isEmpty() ? null : items);
        return field(label, pointer, ListField.ofTexts(noun, at(pointer), ofKeys ? keys : null, onChange));
    }

    VBox choice(String label, String pointer, List<String> options, Consumer<String> onChoice) {
        return choice(
                label, pointer, options, UnaryOperator.identity(), at(pointer).asText(null), onChoice);
    }

    <T> VBox choice(
            String label,
            String pointer,
            List<T> options,
            Function<T, String> name,
            @Nullable T chosen,
            Consumer<T> onChoice) {
        ComboBox<T> input = Inputs.choice(options, name);
        input.setValue(chosen);
        input.setMaxWidth(Double.MAX_VALUE);
        input.valueProperty().addListener((_, _, now) -> onChoice.accept(now));
        return field(label, pointer, input);
    }

    Node flag(String label, String pointer) {
        var input = new CheckBox(label);
        input.setMnemonicParsing(false);
        input.setSelected(at(pointer).asBoolean());
        input.selectedProperty().addListener((_, _, on) -> write(label, pointer, on ? BooleanNode.TRUE : null));
        return input;
    }

    /** The choice of the connector of the source or target at {@code owner}. */
    VBox connector(String owner, Map<String, ConnectorType> connectors, BiConsumer<ObjectNode, String> change) {
        String chosen = at(owner + "/connector").asText();
        return choice(
                "Connector",
                owner + "/connector",
                List.copyOf(connectors.keySet()),
                name -> caption(name, Objects.requireNonNull(connectors.get(name))),
                connectors.containsKey(chosen) ? chosen : null,
                name -> draft.edit(
                        "change the connector", json -> change.accept(JsonPointers.object(json, owner), name)));
    }

    /** The input for a setting of the object at {@code owner}. Its keys name the record's fields, or else columns. */
    Node setting(Setting setting, String owner, boolean ofFields) {
        String label = setting.label();
        String pointer = owner + "/" + setting.name();
        return switch (setting.input()) {
            case FLAG -> flag(label, pointer);
            case KEYS -> {
                VBox field = list(label, ofFields ? "field" : "column", pointer, ofFields);
                if (!setting.help().isEmpty()) {
                    field.getChildren().add(1, Labels.paragraph(setting.help(), "small-print"));
                }
                yield field;
            }
            case CHOICE ->
                choice(
                        label,
                        pointer,
                        setting.choices(),
                        UnaryOperator.identity(),
                        at(pointer).asText(setting.choices().getFirst()),
                        chosen -> write(label, pointer, TextNode.valueOf(chosen)));
            case NUMBER -> text(label, pointer, setting.help(), FormBuilder::number);
            case LONG_TEXT -> lines(label, pointer, setting.help());
            case TEXT, ADDRESS, SECRET, LONG_SECRET, HEADERS -> text(label, pointer, setting.help());
        };
    }

    /** Registers where the problems at these pointers are shown. If several registrations match, the first one wins. */
    void showErrorsAt(Predicate<String> covers, Consumer<List<String>> show) {
        errorDisplays.add(new ErrorDisplay(covers, show));
    }

    /** Tells the listener whether there is any problem at these pointers, wherever it is shown. */
    void watchErrorsAt(Predicate<String> covers, Consumer<Boolean> listener) {
        watchers.put(listener, covers);
    }

    /** Shows each flaw at its control, and gives back those that have none. */
    List<Flaw> show(List<Flaw> flaws) {
        watchers.forEach((listener, covers) ->
                listener.accept(flaws.stream().map(FormBuilder::pointerOf).anyMatch(covers)));
        List<Flaw> left = new ArrayList<>(flaws);
        for (ErrorDisplay display : errorDisplays) {
            List<Flaw> own = left.stream()
                    .filter(flaw -> !isStray(flaw) && display.covers().test(pointerOf(flaw)))
                    .toList();
            left.removeAll(own);
            display.show()
                    .accept(own.stream()
                            .map(flaw -> MISSING.matcher(flaw.message()).matches()
                                    ? FieldErrorLabel.MISSING
                                    : flaw.message())
                            .toList());
        }
        return left;
    }

    /** Whether the flaw is a key or a link that should not be there, for which no form has a control. */
    static boolean isStray(Flaw flaw) {
        return flaw.path().matches(".*/next/\\d+") || flaw.message().contains("is not known here");
    }

    private VBox text(
            TextInputControl input, String label, String pointer, String prompt, Function<String, JsonNode> parse) {
        input.setPromptText(prompt);
        input.textProperty().subscribe((_, text) -> write(label, pointer, text.isEmpty() ? null : parse.apply(text)));
        return field(label, pointer, input);
    }

    private VBox field(String label, String pointer, Node input) {
        VBox field = Layouts.field(label, input);
        FieldErrorLabel errorLabel = FieldErrorLabel.addTo(field, input);
        showErrorsAt(place -> JsonPointers.isWithin(place, pointer), errorLabel::show);
        return field;
    }

    private static String caption(String name, ConnectorType type) {
        return type.isBuiltIn() ? type.label() : name + " (" + type.label() + ")";
    }

    /** The flaw's pointer. The validator reports a missing value at its parent object, so the value's name is added. */
    private static String pointerOf(Flaw flaw) {
        Matcher missing = MISSING.matcher(flaw.message());
        return missing.matches() ? flaw.path() + "/" + missing.group(1) : flaw.path();
    }
}
