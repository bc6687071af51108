package dev.sluice.desktop.shell;

import atlantafx.base.theme.Styles;
import dev.sluice.desktop.ui.StatusBarActivity;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import org.controlsfx.control.StatusBar;

/** The window's status bar: the state of the runtime and its services, and the progress of any long work. */
final class RuntimeStatusBar {
    private final StatusBar bar;

    RuntimeStatusBar(StatusBar bar, RuntimeStatusViewModel model) {
        this.bar = bar;
        bar.setText("");
        model.indicators.subscribe(all -> bar.getLeftItems()
                .setAll(all.stream().map(RuntimeStatusBar::label).toList()));
    }

    void addActivity(StatusBarActivity activity, Runnable onClick) {
        var progress = new ProgressBar();
        progress.progressProperty().bind(activity.progress);
        Label percent = Labels.of(activity.progress.map(done -> Formats.percent(done.doubleValue())));
        Button button = Layouts.styled(Buttons.plain("", onClick), Styles.FLAT, "activity");
        button.textProperty().bind(activity.text);
        button.setGraphic(Layouts.row(progress, percent));
        button.setContentDisplay(ContentDisplay.RIGHT);
        Layouts.showWhen(button, activity.text.map(text -> !text.isEmpty()));
        bar.getRightItems().add(button);
    }

    private static Label label(RuntimeStatusViewModel.Indicator indicator) {
        Label label = Labels.of(indicator.tone().icon(), indicator.text(), "indicator");
        label.setAccessibleText(indicator.accessibleText());
        indicator.tone().applyTo(label);
        return label;
    }
}
