package dev.sluice.desktop.ui.control;

import java.util.List;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import org.jspecify.annotations.Nullable;

/** Names and values, in two columns. */
public final class PropertyGrid extends GridPane {
    public PropertyGrid() {
        getStyleClass().add("facts");
        var names = new ColumnConstraints();
        names.setMinWidth(USE_PREF_SIZE);
        var values = new ColumnConstraints();
        values.setHgrow(Priority.ALWAYS);
        values.setMinWidth(0);
        getColumnConstraints().addAll(List.of(names, values));
    }

    public void clear() {
        getChildren().clear();
    }

    /** Adds a row, unless the value is null or empty. */
    public void put(String name, @Nullable String value) {
        if (value != null && !value.isEmpty()) {
            Label caption = Labels.of(name, "muted");
            setValignment(caption, VPos.TOP);
            addRow(getRowCount(), caption, Labels.paragraph(value));
        }
    }

    /** Adds an id or a key, with a button that copies it. */
    public void putCopyable(String name, @Nullable String value) {
        if (value != null && !value.isEmpty()) {
            Label label = Labels.withTooltip(Labels.name(value, "mono"), value);

            put(name, Layouts.row(label, Buttons.copy("Copy: " + name, () -> value)));
        }
    }

    public void put(String name, Node value) {
        addRow(getRowCount(), Labels.of(name, "muted"), value);
    }
}
