package dev.sluice.desktop.ui.control;

import java.util.Locale;
import javafx.scene.Node;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** What a colour means. Each tone has an icon too, so that no state is told by colour alone. */
public enum Tone {
    NEUTRAL,
    INFO,
    SUCCESS,
    WARNING,
    DANGER;

    public Ikon icon() {
        return switch (this) {
            case NEUTRAL -> Feather.MINUS_CIRCLE;
            case INFO -> Feather.INFO;
            case SUCCESS -> Feather.CHECK_CIRCLE;
            case WARNING -> Feather.ALERT_TRIANGLE;
            case DANGER -> Feather.X_CIRCLE;
        };
    }

    /** Sets the colours {@code -tone-fg}, {@code -tone-bg} and {@code -tone-border} for the node and all within it. */
    public void applyTo(Node node) {
        String wanted = "tone-" + name().toLowerCase(Locale.ROOT);
        if (!node.getStyleClass().contains(wanted)) {
            node.getStyleClass().removeIf(name -> name.startsWith("tone-"));
            node.getStyleClass().add(wanted);
        }
    }
}
