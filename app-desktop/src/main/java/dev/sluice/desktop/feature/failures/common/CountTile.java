package dev.sluice.desktop.feature.failures.common;

import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Tone;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A large number over its caption. It takes its tone only when it is above zero. */
public final class CountTile extends VBox {
    private final Label number = Labels.whole("–", "figure", "toned");
    private final Tone tone;
    private final String caption;

    public CountTile(Tone tone, String caption) {
        this.tone = tone;
        this.caption = caption;
        getStyleClass().add("figure-box");
        Label captionLabel = Labels.whole(caption, "small-print");
        getChildren().addAll(number, captionLabel);
        show(null);
    }

    /** Null shows a dash. */
    public void show(@Nullable Long count) {
        show(count, tone);
    }

    /** Shows the count in another tone than the tile's own. */
    public void show(@Nullable Long count, Tone other) {
        (count != null && count > 0 ? other : Tone.NEUTRAL).applyTo(this);
        number.setText(count == null ? "–" : Formats.count(count));
        number.setAccessibleText(count == null ? null : number.getText() + " " + caption);
    }
}
