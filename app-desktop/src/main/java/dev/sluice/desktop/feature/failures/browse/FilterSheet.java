package dev.sluice.desktop.feature.failures.browse;

import dev.sluice.desktop.feature.failures.query.FilterField;
import dev.sluice.desktop.ui.Dialogs;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Inputs;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import java.time.LocalDate;
import javafx.beans.property.ObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.DatePicker;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The dialog of a {@link FilterViewModel}. */
public final class FilterSheet {
    private FilterSheet() {}

    public static void open(FilterViewModel model, Dialogs dialogs) {
        var form = new VBox(
                12,
                list(model.step),
                list(model.file),
                list(model.run),
                Layouts.row(day("From", "First day", model.firstDay), day("To", "Last day", model.lastDay)),
                new Callout().bind(model.message()));
        Button apply = Buttons.primary("Apply", model::apply);
        Sheet sheet = new Sheet("Filter the failures", form, apply).closingOn(apply);
        sheet.whenClosed(model.runs::release);
        dialogs.open(sheet);
    }

    private static Node list(FilterViewModel.FieldChoice choice) {
        var box = Inputs.choice(choice.options(), FilterField.FilterValue::label, choice.chosen());
        box.setMaxWidth(Double.MAX_VALUE);
        return Layouts.field(choice.field().label(), box);
    }

    private static Node day(String caption, String accessibleName, ObjectProperty<@Nullable LocalDate> value) {
        var picker = new DatePicker();
        picker.valueProperty().bindBidirectional(value);
        picker.setAccessibleText(accessibleName);
        picker.setEditable(false);
        picker.getEditor().setOnMouseClicked(_ -> picker.show());
        picker.setMaxWidth(Double.MAX_VALUE);
        picker.setPromptText("Choose a day");
        return Layouts.field(caption, picker);
    }
}
