package dev.sluice.desktop.ui.control;

import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.javafx.FontIcon;

/** A coloured strip with a message and its buttons. It takes no room while it is hidden. */
public final class Callout extends HBox {
    private final FontIcon icon = new FontIcon();
    private final Label message = Labels.paragraph("");

    public Callout() {
        getStyleClass().add("callout");
        setMinHeight(USE_PREF_SIZE);
        message.setMaxWidth(Double.MAX_VALUE);
        setHgrow(message, Priority.ALWAYS);
        hide();
    }

    public Callout(Tone tone, String text, Node... actions) {
        this();
        show(tone, text, actions);
    }

    public void show(Tone tone, String text, Node... actions) {
        tone.applyTo(this);
        icon.setIconCode(tone.icon());
        message.setText(text);
        getChildren().setAll(icon, message);
        getChildren().addAll(actions);
        Layouts.show(this, true);
    }

    /** Shows the text, or hides if it is null or empty. */
    public void showIfAny(Tone tone, @Nullable String text) {
        if (text == null || text.isEmpty()) {
            hide();
        } else {
            show(tone, text);
        }
    }

    /** Shows each value of the message from now on, and hides while it is null. */
    public Callout bind(ObservableValue<@Nullable Message> source) {
        source.subscribe(this::showMessage);
        return this;
    }

    /** A column with a callout for each of the messages, which takes no room while there are none. */
    public static VBox column(ObservableValue<List<Message>> messages) {
        var column = new VBox(6);
        messages.subscribe(now -> {
            column.getChildren().clear();
            for (Message message : now) {
                var callout = new Callout();
                callout.showMessage(message);
                column.getChildren().add(callout);
            }
            Layouts.show(column, !now.isEmpty());
        });
        return column;
    }

    private void showMessage(@Nullable Message now) {
        if (now == null) {
            hide();
        } else if (now.verb().isEmpty()) {
            show(now.tone(), now.text());
        } else {
            show(now.tone(), now.text(), Buttons.small(now.verb(), now.action()));
        }
    }

    public void hide() {
        Layouts.show(this, false);
    }
}
