package dev.sluice.desktop.ui.form;

import atlantafx.base.theme.Styles;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.control.Inputs;
import java.util.List;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** The input for any JSON value: a box for its text, and a list for its kind. */
public final class ValueField extends HBox {
    private static final double KIND_WIDTH = 104;

    private final TextInputControl input;
    private final ComboBox<TypedText.Kind> kind =
            Inputs.choice(List.of(TypedText.Kind.values()), TypedText.Kind::label);
    private final String name;
    private TypedText typed;
    private boolean guessing;

    /** {@code name} is what the user and a screen reader know it by. */
    public ValueField(String name, TypedText initial, Runnable onChange) {
        super(4);
        this.name = name;
        typed = initial;
        input = inputFor(initial.text());
        input.setAccessibleText(name);
        input.setPrefWidth(60);
        kind.setAccessibleText("Kind of " + name);
        kind.setValue(initial.kind());
        kind.setMinWidth(KIND_WIDTH);
        kind.setPrefWidth(KIND_WIDTH);
        kind.getStyleClass().add("value-kind");
        setHgrow(input, Priority.ALWAYS);
        getChildren().addAll(input, kind);
        // A text box drops control characters, so its text counts only once the user has changed it.
        input.textProperty().addListener((_, _, text) -> {
            typed = new TypedText(typed.kind(), text);
            if (guessing) {
                kind.setValue(text.matches("-?(0|[1-9]\\d*)(\\.\\d+)?") ? TypedText.Kind.NUMBER : TypedText.Kind.TEXT);
                guessing = true;
            } else if (typed.kind() == TypedText.Kind.NULL && !text.isEmpty()) {
                kind.setValue(TypedText.Kind.TEXT);
            }
            onChange.run();
        });
        kind.valueProperty().addListener((_, _, now) -> {
            guessing = false;
            typed = new TypedText(now, typed.text());
            if (now == TypedText.Kind.NULL) {
                input.clear();
            }
            prompt();
            onChange.run();
        });
        prompt();
    }

    /** Makes the kind follow the text, number or not, until the user chooses a kind. */
    void guessKind() {
        guessing = true;
    }

    public TypedText typed() {
        return typed;
    }

    public JsonNode read() throws IncompleteFormException {
        return typed.value(name);
    }

    /** Sets whether the box is outlined as the value that caused a failure. */
    public void setFaulty(boolean faulty) {
        input.pseudoClassStateChanged(Styles.STATE_DANGER, faulty);
    }

    @Override
    public void requestFocus() {
        input.requestFocus();
    }

    private void prompt() {
        input.setPromptText(typed.kind() == TypedText.Kind.NULL ? "null" : "");
    }

    private static TextInputControl inputFor(String text) {
        if (text.chars().noneMatch(c -> c == '\n' || c == '\t')) {
            return new TextField(text);
        }
        var area = new TextArea(text);
        area.setPrefRowCount(3);
        area.setWrapText(true);
        return area;
    }
}
