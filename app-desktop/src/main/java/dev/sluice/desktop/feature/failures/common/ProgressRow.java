package dev.sluice.desktop.feature.failures.common;

import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** A progress bar with words and, perhaps, a button. It takes no room until there is work to show. */
public final class ProgressRow extends HBox {
    private final ProgressBar bar = new ProgressBar();
    private final Label words = Labels.of("", "small-print");
    private final Button button = Buttons.small("", () -> {});

    public ProgressRow() {
        super(10);
        setAlignment(Pos.CENTER_LEFT);
        bar.setMaxWidth(Double.MAX_VALUE);
        setHgrow(bar, Priority.ALWAYS);
        words.setMinWidth(USE_PREF_SIZE);
        getChildren().addAll(words, bar, button);
        hide();
    }

    /** {@code done} runs from 0 to 1, and is negative if it is not known. */
    public void show(String text, double done) {
        show(text, done, "", () -> {});
    }

    public void show(String text, double done, String verb, Runnable action) {
        words.setText(text);
        bar.setProgress(done);
        bar.setAccessibleText(text);
        button.setText(verb);
        button.setOnAction(_ -> action.run());
        Layouts.show(button, !verb.isEmpty());
        Layouts.show(this, true);
    }

    public void hide() {
        bar.setProgress(0);
        Layouts.show(this, false);
    }
}
