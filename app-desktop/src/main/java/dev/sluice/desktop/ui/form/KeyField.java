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

/** Takes a key into the record: one of those that are known, which it offers as a person types, or any other. */
public final class KeyField extends ComboBox<String> {

    private static final int MOST_OFFERED = 8;

    private final ObservableList<String> known;
    private final ContextMenu matches = new ContextMenu();
    private boolean restocking;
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
            if (!restocking) {
                typed = true;
                onChange.accept(text());
            }
        });
        setOnShowing(_ -> restock());
        addEventFilter(KeyEvent.KEY_PRESSED, _ -> typed = false);
        addEventFilter(KeyEvent.KEY_RELEASED, _ -> {
            if (typed) {
                typed = false;
                offerMatches();
            }
        });
        focusedProperty().addListener((_, _, _) -> matches.hide());
    }

    String text() {
        return getEditor().getText();
    }

    /** Changing a box's items can change its text, so they are taken over only here, where it is put back. */
    private void restock() {
        matches.hide();
        if (!getItems().equals(known)) {
            String text = text();
            restocking = true;
            getItems().setAll(known);
            setValue(text);
            getEditor().setText(text);
            restocking = false;
        }
    }

    private void offerMatches() {
        String part = text().replaceFirst("^\\$\\.?", "").toLowerCase(Locale.ROOT);
        matches.getItems()
                .setAll(known.stream()
                        .filter(key -> key.toLowerCase(Locale.ROOT).contains(part))
                        .sorted(Comparator.comparing(
                                key -> !key.toLowerCase(Locale.ROOT).startsWith(part)))
                        .limit(MOST_OFFERED)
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
