package dev.sluice.desktop.ui.control;

import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;

/** Shown in place of missing content. It says why there is none and what to do next. */
public final class Placeholder extends VBox {
    public Placeholder(Ikon icon, String title, String hint, Node... actions) {
        getStyleClass().add("empty-state");
        Node symbol = Layouts.symbol(icon);
        getChildren().addAll(symbol, Labels.paragraph(title, "headline"), Labels.paragraph(hint, "hint"));
        if (actions.length > 0) {
            var buttons = Layouts.styled(new HBox(actions), "actions");
            getChildren().add(buttons);
        }
    }

    public Placeholder withTone(Tone tone) {
        tone.applyTo(this);
        return this;
    }
}
