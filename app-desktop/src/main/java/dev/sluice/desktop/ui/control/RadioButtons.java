package dev.sluice.desktop.ui.control;

import java.util.List;
import java.util.function.Function;
import javafx.beans.property.Property;
import javafx.geometry.Insets;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.VBox;

/** Groups of radio buttons, each with a line of explanation below it. */
public final class RadioButtons {
    private RadioButtons() {}

    /** One box for each option. The property starts and then follows the selection. */
    public static <T> VBox[] of(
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
}
