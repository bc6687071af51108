package dev.sluice.desktop.feature.pipelines.preview;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.json.JsonArea;
import dev.sluice.desktop.ui.json.JsonDiff;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A record before and after, with the differences marked. */
final class BeforeAndAfterView {

    private final Label beforeTitle = Labels.of("", "section-title");
    private final Label afterTitle = Labels.of("", "section-title");
    private final JsonArea before = new JsonArea();
    private final JsonArea after = new JsonArea();
    private final Callout failure = new Callout();
    private final HBox view = new HBox(side(beforeTitle, before), side(afterTitle, failure, after));

    BeforeAndAfterView() {
        before.setAccessibleText("Record before");
        after.setAccessibleText("Record after");
        VBox.setMargin(failure, new Insets(4, 10, 0, 10));
    }

    Node view() {
        return view;
    }

    void show(@Nullable BeforeAndAfter comparison) {
        view.setVisible(comparison != null);
        if (comparison == null) {
            return;
        }
        beforeTitle.setText(comparison.beforeTitle());
        afterTitle.setText(comparison.afterTitle());
        fill(before, comparison.before());
        Layouts.show(after, comparison.failure() == null);
        if (comparison.failure() != null) {
            failure.show(Tone.DANGER, comparison.failure());
            return;
        }
        failure.hide();
        fill(after, comparison.after());
        if (comparison.before().isObject() && comparison.after().isObject()) {
            JsonDiff.between(comparison.before(), comparison.after()).mark(before, after);
        }
    }

    private static void fill(JsonArea area, JsonNode value) {
        if (value.isTextual()) {
            area.showPlain(value.textValue());
        } else {
            area.show(value);
        }
    }

    private static Node side(Node... parts) {
        var side = new VBox(parts);
        side.getStyleClass().add("comparison-side");
        side.setPrefWidth(0);
        side.setMinSize(0, 0);
        VBox.setVgrow(parts[parts.length - 1], Priority.ALWAYS);
        HBox.setHgrow(side, Priority.ALWAYS);
        return side;
    }
}
