package dev.sluice.desktop.feature.pipelines.preview;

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
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A record before and after, with the differences marked. */
final class BeforeAndAfterView extends HBox {

    private final Label beforeTitle = Labels.of("", "section-title");
    private final Label afterTitle = Labels.of("", "section-title");
    private final JsonArea before = new JsonArea();
    private final JsonArea after = new JsonArea();
    private final Callout failure = new Callout();

    BeforeAndAfterView() {
        getChildren().addAll(side(beforeTitle, before), side(afterTitle, failure, after));
        before.setAccessibleText("Record before");
        after.setAccessibleText("Record after");
        VBox.setMargin(failure, new Insets(4, 10, 0, 10));
    }

    void show(@Nullable BeforeAndAfter comparison) {
        setVisible(comparison != null);
        if (comparison == null) {
            return;
        }
        beforeTitle.setText(comparison.beforeTitle());
        afterTitle.setText(comparison.afterTitle());
        before.show(comparison.before());
        Layouts.show(after, comparison.failure() == null);
        failure.showIfAny(Tone.DANGER, comparison.failure());
        if (comparison.failure() != null) {
            return;
        }
        after.show(comparison.after());
        if (comparison.before().isObject() && comparison.after().isObject()) {
            JsonDiff.between(comparison.before(), comparison.after()).mark(before, after);
        }
    }

    private static Node side(Node... parts) {
        return Layouts.styled(Layouts.column(0, parts), "comparison-side");
    }
}
