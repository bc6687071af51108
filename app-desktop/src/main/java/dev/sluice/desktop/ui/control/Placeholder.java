package dev.sluice.desktop.ui.control;

import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Shown in place of missing content. It says why there is none and what to do next. */
public final class Placeholder extends VBox {
    public Placeholder(Ikon icon, String title, String hint, Node... actions) {
        getStyleClass().add("empty-state");
        var symbol = new StackPane(new FontIcon(icon));
        symbol.getStyleClass().add("symbol");
        getChildren().addAll(symbol, Labels.paragraph(title, "headline"), Labels.paragraph(hint, "hint"));
        if (actions.length > 0) {
            var buttons = new HBox(actions);
            buttons.getStyleClass().add("actions");
            getChildren().add(buttons);
        }
    }
}
