package dev.sluice.desktop.ui.control;

import java.util.List;
import java.util.function.Function;
import javafx.collections.FXCollections;
import javafx.scene.control.ComboBox;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/** Drop-down lists of things that have a name for people. */
public final class ComboBoxes {
    private ComboBoxes() {}

    /** The first item starts chosen. */
    public static <T> ComboBox<T> of(List<T> items, Function<T, String> name) {
        var box = new ComboBox<T>(FXCollections.observableArrayList(items));
        box.setConverter(converter(name));
        box.getSelectionModel().selectFirst();
        return box;
    }

    /** Names the items of a list that cannot be typed into. */
    public static <T> StringConverter<T> converter(Function<T, String> name) {
        return new StringConverter<>() {
            @Override
            public String toString(@Nullable T item) {
                return item == null ? "" : name.apply(item);
            }

            @Override
            public T fromString(String text) {
                throw new UnsupportedOperationException("The list is not editable");
            }
        };
    }
}
