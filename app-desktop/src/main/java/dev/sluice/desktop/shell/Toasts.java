package dev.sluice.desktop.shell;

import dev.sluice.desktop.ui.Notices;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.desktop.ui.work.TaskError;
import java.time.Duration;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The notices in the window's lower corner. */
final class Toasts extends VBox implements Notices {
    private static final int MAX_SHOWN = 3;
    private static final String LASTING = "lasting";
    private static final Duration SHORT = Duration.ofSeconds(4);
    private static final Duration LONG = Duration.ofSeconds(10);

    private final BackgroundExecutor background;

    Toasts(BackgroundExecutor background) {
        this.background = background;
        getStyleClass().add("toasts");
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        setPickOnBounds(false);
    }

    @Override
    public void success(String text) {
        expire(post(Tone.SUCCESS, Labels.paragraph(text)), SHORT);
    }

    @Override
    public void warning(String text) {
        expire(post(Tone.WARNING, Labels.paragraph(text)), LONG);
    }

    @Override
    public void offer(Tone tone, String text, String verb, Runnable action) {
        Button button = Buttons.small(verb, action);
        Node toast = post(tone, Labels.paragraph(text), button);
        button.addEventHandler(ActionEvent.ACTION, _ -> getChildren().remove(toast));
        expire(toast, LONG);
    }

    @Override
    public void failure(String headline, TaskError why) {
        post(Tone.DANGER, Labels.paragraph(headline, "strong"), Labels.paragraph(why.message(), "muted"))
                .getStyleClass()
                .add(LASTING);
    }

    /** Removes the notices that would expire by themselves, so that they do not cover a dialog. */
    void dismissTransient() {
        getChildren().removeIf(toast -> !toast.getStyleClass().contains(LASTING));
    }

    private Node post(Tone tone, Node... lines) {
        var text = new VBox(6, lines);
        HBox.setHgrow(text, Priority.ALWAYS);
        var toast = new HBox(new FontIcon(tone.icon()), text);
        toast.getChildren()
                .add(Buttons.icon(Feather.X, "Dismiss", () -> getChildren().remove(toast)));
        toast.getStyleClass().add("toast");
        tone.applyTo(toast);
        if (getChildren().size() == MAX_SHOWN) {
            getChildren().removeFirst();
        }
        getChildren().add(toast);
        return toast;
    }

    private void expire(Node toast, Duration delay) {
        background.after(delay, () -> {
            if (toast.isHover() || toast.isFocusWithin()) {
                expire(toast, SHORT);
            } else {
                getChildren().remove(toast);
            }
        });
    }
}
