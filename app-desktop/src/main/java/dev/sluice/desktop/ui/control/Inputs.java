package dev.sluice.desktop.ui.control;

import java.util.List;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.Property;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ListChangeListener;
import javafx.collections.ObservableList;
import javafx.geometry.Insets;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.VBox;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/** The inputs of forms. One that is given a property shows it and changes it. */
public final class Inputs {
    private Inputs() {}

    public static TextField text(StringProperty value, String prompt) {
        var field = new TextField();
        field.setPromptText(prompt);
        field.textProperty().bindBidirectional(value);
        return field;
    }

    public static CheckBox checkBox(String text, BooleanProperty value) {
        var box = new CheckBox(text);
        box.selectedProperty().bindBidirectional(value);
        return box;
    }

    /** A radio button for each option, with a line of explanation below it. */
    public static <T> VBox[] radioButtons(
            List<T> options, Property<T> chosen, Function<T, String> title, Function<T, String> help) {
        var group = new ToggleGroup();
        return options.stream()
                .map(option -> {
                    var button = new RadioButton(title.apply(option));
                    button.setToggleGroup(group);
                    button.setSelected(option.equals(chosen.getValue()));
                    button.setAccessibleHelp(help.apply(option));
                    button.selectedProperty().subscribe(on -> chosen.setValue(on ? option : chosen.getValue()));
                    Label explanation = Labels.paragraph(help.apply(option), "small-print");
                    VBox.setMargin(explanation, new Insets(0, 0, 0, 24));
                    return new VBox(2, button, explanation);
                })
                .toArray(VBox[]::new);
    }

    /** A drop-down list. If the items are observable, it follows them, and that never changes what is chosen. */
    public static <T> ComboBox<T> choice(List<T> items, Function<T, String> name, Property<T> chosen) {
        var box = new ComboBox<T>(FXCollections.observableArrayList(items));
        box.setConverter(converter(name));
        box.valueProperty().bindBidirectional(chosen);
        if (items instanceof ObservableList<T> live) {
            // JavaFX keeps the selection by its index, which is another item's if the chosen one was not yet listed.
            live.addListener((ListChangeListener<T>) _ -> {
                box.valueProperty().unbindBidirectional(chosen);
                Lists.update(box.getItems(), live, item -> item);
                box.getSelectionModel().select(chosen.getValue());
                box.valueProperty().bindBidirectional(chosen);
            });
        }
        return box;
    }

    /** A drop-down list whose first item starts chosen. */
    public static <T> ComboBox<T> choice(List<T> items, Function<T, String> name) {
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
