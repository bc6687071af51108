package dev.sluice.desktop.feature.access;

import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** A titled box with a line that explains it, its buttons, and optionally a table. */
final class AccessCard extends VBox {
    private static final int HEADER = 33;
    private static final int ROW = 34;
    private static final int MOST_ROWS = 12;
    private static final int EMPTY = 190;

    AccessCard(String title, String purpose, Node... actions) {
        getStyleClass().add("card");
        var words = new VBox(2, Labels.of(title, "pane-title"), Labels.paragraph(purpose, "muted"));
        HBox.setHgrow(words, Priority.ALWAYS);
        HBox head = Layouts.row(words);
        head.getChildren().addAll(actions);
        head.getStyleClass().add("card-head");
        getChildren().add(head);
    }

    /** {@code body} is the table or a pane around it. It is as tall as the rows, so the page scrolls and not each table. */
    AccessCard around(Region body, TableView<?> table) {
        body.getStyleClass().add("card-body");
        body.setMinHeight(USE_PREF_SIZE);
        body.prefHeightProperty()
                .bind(Bindings.size(table.getItems())
                        .map(rows ->
                                rows.intValue() == 0 ? EMPTY : HEADER + ROW * Math.min(rows.intValue(), MOST_ROWS)));
        getChildren().add(body);
        return this;
    }
}
