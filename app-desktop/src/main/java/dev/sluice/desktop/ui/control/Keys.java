package dev.sluice.desktop.ui.control;

import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.SelectionModel;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** What a key does in one control. */
public final class Keys {
    private Keys() {}

    public static void onPressed(Node control, KeyCode code, Runnable action) {
        control.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == code) {
                action.run();
            }
        });
    }

    /** The action gets the selected row of a list or a table, and does not run if there is none. */
    public static <T> void onPressed(Node control, KeyCode code, SelectionModel<T> rows, Consumer<T> action) {
        onPressed(
                control, code, () -> Optional.ofNullable(rows.getSelectedItem()).ifPresent(action));
    }
}
