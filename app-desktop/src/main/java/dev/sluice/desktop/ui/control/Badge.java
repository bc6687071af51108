package dev.sluice.desktop.ui.control;

import javafx.scene.control.Label;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** A state, as a small coloured word with an icon. */
public final class Badge extends Label {
    private final FontIcon icon = new FontIcon();

    public Badge() {
        getStyleClass().add("badge");
        setMinWidth(USE_PREF_SIZE);
        setGraphic(icon);
        Tone.NEUTRAL.applyTo(this);
    }

    public Badge(Tone tone, String text) {
        this(tone, tone.icon(), text);
    }

    public Badge(Tone tone, Ikon symbol, String text) {
        this();
        show(tone, symbol, text);
    }

    public void show(Tone tone, Ikon symbol, String text) {
        tone.applyTo(this);
        icon.setIconCode(symbol);
        setText(text);
    }
}
