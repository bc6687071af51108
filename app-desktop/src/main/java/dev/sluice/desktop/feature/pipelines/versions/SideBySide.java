package dev.sluice.desktop.feature.pipelines.versions;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.json.JsonArea;
import dev.sluice.desktop.ui.json.JsonDiff;
import dev.sluice.domain.json.Json;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Two definitions as JSON, with their differences marked. */
final class SideBySide extends HBox {

    private final Label leftTitle = Labels.of("", "field-label");
    private final Label rightTitle = Labels.of("", "field-label");
    private final JsonArea left = new JsonArea();
    private final JsonArea right = new JsonArea();

    SideBySide() {
        super(12);
        getChildren().addAll(side(leftTitle, left), side(rightTitle, right));
        setMinHeight(0);
        VBox.setVgrow(this, Priority.ALWAYS);
    }

    /** {@code after} is text, because a draft need not be JSON. */
    void show(String beforeTitle, JsonNode before, String afterTitle, String after, @Nullable JsonNode parsed) {
        leftTitle.setText(beforeTitle);
        rightTitle.setText(afterTitle);
        left.setText(Json.pretty(before));
        right.setText(after);
        if (parsed != null) {
            JsonDiff.between(before, parsed).mark(left, right);
        }
    }

    private static Node side(Label title, JsonArea text) {
        text.accessibleTextProperty().bind(title.textProperty());
        text.getStyleClass().add("card");
        return Layouts.column(4, title, text);
    }
}
