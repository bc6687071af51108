package dev.sluice.desktop.ui.control;

import javafx.scene.control.Label;
import javafx.scene.layout.Region;

/** Labels in the stylesheet's roles: {@code muted}, {@code strong}, {@code mono}, {@code section-title} and so on. */
public final class Labels {
    private Labels() {}

    public static Label of(String text, String... styles) {
        var label = new Label(text);
        label.getStyleClass().addAll(styles);
        return label;
    }

    /** Wraps, and is never cut short. */
    public static Label paragraph(String text, String... styles) {
        Label label = of(text, styles);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }
}
