package dev.sluice.desktop.ui.form;

import dev.sluice.desktop.ui.control.Menus;
import java.util.Comparator;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.collections.ObservableList;
import javafx.geometry.Side;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ContextMenu;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** The input for a field's key. It suggests the known keys as the user types, and accepts any other. */
public final class KeyField extends ComboBox<String> {

    private static final int MAX_SUGGESTIONS = 8;

    private final ObservableList<String> known;
    private final ContextMenu matches = new ContextMenu();
    private boolean copying;
    private boolean typed;

    public KeyField(String name, String initial, ObservableList<String> known, Consumer<String> onChange) {
        this.known = known;
        setEditable(true);
        setAccessibleText(name);
        setValue(initial);
        getEditor().setText(initial);
        setPrefWidth(120);
        setMinWidth(90);
        setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(this, Priority.ALWAYS);
        getEditor().textProperty().addListener((_, _, _) -> {
            if (!copying) {
                typed = true;
                onChange.accept(text());
            }
        });
        setOnShowing(_ -> copyKnownKeys());
        addEventFilter(KeyEvent.KEY_PRESSED, _ -> typed = false);
        addEventFilter(KeyEvent.KEY_RELEASED, _ -> {
            if (typed) {
                typed = false;
                showSuggestions();
            }
        });
        focusedProperty().addListener((_, _, _) -> matches.hide());
    }

    String text() {
        return getEditor().getText();
    }

    /** Copies the known keys into the list. That can change the box's text, which is therefore put back. */
    private void copyKnownKeys() {
        matches.hide();
        if (!getItems().equals(known)) {
            String text = text();
            copying = true;
            getItems().setAll(known);
            setValue(text);
            getEditor().setText(text);
            copying = false;
        }
    }

    private void showSuggestions() {
        String part = text().replaceFirst("^\\$\\.?", "").toLowerCase(Locale.ROOT);
        matches.getItems()
                .setAll(known.stream()
                        .filter(key -> key.toLowerCase(Locale.ROOT).contains(part))
                        .sorted(Comparator.comparing(
                                key -> !key.toLowerCase(Locale.ROOT).startsWith(part)))
                        .limit(MAX_SUGGESTIONS)
                        .map(key -> Menus.item(key, () -> choose(key)))
                        .toList());
        if (text().isEmpty() || known.contains(text()) || matches.getItems().isEmpty() || isShowing()) {
            matches.hide();
        } else if (!matches.isShowing()) {
            matches.show(this, Side.BOTTOM, 0, 0);
        }
    }

    private void choose(String key) {
        getEditor().setText(key);
        getEditor().end();
    }
}
