package dev.sluice.desktop.ui.control;

import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Labels in the stylesheet's roles: {@code muted}, {@code strong}, {@code mono}, {@code section-title} and so on. */
public final class Labels {
    private Labels() {}

    public static Label of(String text, String... styles) {
        return Layouts.styled(new Label(text), styles);
    }

    public static Label of(Ikon icon, String text, String... styles) {
        return Layouts.styled(new Label(text, new FontIcon(icon)), styles);
    }

    /** A label that follows a changing text. */
    public static Label of(ObservableValue<String> text, String... styles) {
        Label label = of("", styles);
        label.textProperty().bind(text);
        return label;
    }

    /** A label that keeps its width when its row is short of room. */
    public static Label whole(String text, String... styles) {
        Label label = of(text, styles);
        label.setMinWidth(Region.USE_PREF_SIZE);
        return label;
    }

    /** A label for a file's name or a key, which is cut short in the middle because both ends tell names apart. */
    public static Label name(String text, String... styles) {
        Label label = of(text, styles);
        label.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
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
