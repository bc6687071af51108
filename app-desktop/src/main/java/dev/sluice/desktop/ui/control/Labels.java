package dev.sluice.desktop.ui.control;

import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.javafx.FontIcon;

/** Labels in the stylesheet's roles: {@code muted}, {@code strong}, {@code mono}, {@code section-title} and so on. */
public final class Labels {
    private Labels() {}

    public static Label of(String text, String... styles) {
        var label = new Label(text);
        label.getStyleClass().addAll(styles);
        return label;
    }

    /** A word or two in a tone's colour, after its icon. */
    public static Label toned(Tone tone, String text) {
        Label label = of(text, "toned");
        label.setGraphic(new FontIcon(tone.icon()));
        label.setMinWidth(Region.USE_PREF_SIZE);
        tone.applyTo(label);
        return label;
    }

    public static Label withTooltip(Label label, String text) {
        label.setTooltip(new Tooltip(text));
        return label;
    }

    /** A label that wraps, and is never cut short. */
    public static Label paragraph(String text, String... styles) {
        Label label = of(text, styles);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }
}
