package dev.sluice.desktop.ui.control;

import javafx.scene.control.Label;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** A state, as a small coloured word with an icon. */
public final class Badge extends Label {

    public Badge(Tone tone, String text) {
        this(tone, tone.icon(), text);
    }

    public Badge(Tone tone, Ikon icon, String text) {
        super(text, new FontIcon(icon));
        getStyleClass().add("badge");
        setMinWidth(USE_PREF_SIZE);
        tone.applyTo(this);
    }
}
