package dev.sluice.desktop.ui.form;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.model.name.ProjectRef;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/**
 * What the forms of steps need from the screen that shows them.
 *
 * @param project the one whose reference tables to offer, if it is known
 * @param keys the fields to offer
 * @param trial given a step's index in its list, on the UI thread, the work that says what it gives for a sample record
 * @param sample changes whenever a trial could have another result
 */
public record StepEditing(
        Workspace workspace,
        @Nullable ProjectRef project,
        ObservableList<String> keys,
        IntFunction<Callable<Message>> trial,
        ObservableValue<?> sample) {

    /** For a screen that shows the steps' results by itself. */
    public static StepEditing withoutTrial(
            Workspace workspace, @Nullable ProjectRef project, ObservableList<String> keys) {
        return new StepEditing(
                workspace, project, keys, _ -> () -> new Message(Tone.NEUTRAL, ""), new SimpleObjectProperty<>());
    }
}
