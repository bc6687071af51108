package dev.sluice.desktop.feature.failures.common;

import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.jspecify.annotations.Nullable;

/** A progress bar with a text and, perhaps, a button. */
public final class ProgressRow extends HBox {
    private final ProgressBar bar = new ProgressBar();
    private final Label text = Labels.whole("", "small-print");
    private final Button button = Buttons.small("", () -> {});

    public ProgressRow() {
        super(10);
        setAlignment(Pos.CENTER_LEFT);
        bar.setMaxWidth(Double.MAX_VALUE);
        bar.accessibleTextProperty().bind(text.textProperty());
        setHgrow(bar, Priority.ALWAYS);
        getChildren().addAll(text, bar, button);
    }

    /** The row takes no room while the value is null. */
    public ProgressRow bind(ObservableValue<@Nullable ProgressMessage> source) {
        source.subscribe(progress -> {
            Layouts.show(this, progress != null);
            bar.setProgress(progress == null ? 0 : progress.done());
            if (progress != null) {
                text.setText(progress.text());
                button.setText(progress.verb());
                button.setOnAction(_ -> progress.action().run());
                Layouts.show(button, !progress.verb().isEmpty());
            }
        });
        return this;
    }
}
