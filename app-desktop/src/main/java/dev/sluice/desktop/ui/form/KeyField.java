package dev.sluice.desktop.ui.form;

import javafx.collections.ObservableList;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** Takes a key into the record: one of those that are known, or any that the user types. */
final class KeyField extends ComboBox<String> {
    KeyField(String name, String initial, ObservableList<String> known, Runnable onChange) {
        super(known);
        setEditable(true);
        setAccessibleText(name);
        setValue(initial);
        getEditor().setText(initial);
        setPrefWidth(120);
        setMinWidth(90);
        setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(this, Priority.ALWAYS);
        getEditor().textProperty().addListener((_, _, _) -> onChange.run());
    }

    String text() {
        return getEditor().getText();
    }
}
