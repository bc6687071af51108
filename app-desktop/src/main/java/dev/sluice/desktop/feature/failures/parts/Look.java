package dev.sluice.desktop.feature.failures.parts;

import java.util.Objects;
import javafx.scene.Parent;

/** The screen's own stylesheet. Dialogs lie outside the screen's view, so each one needs it too. */
public final class Look {
    private Look() {}

    public static <T extends Parent> T dress(T root) {
        root.getStylesheets()
                .add(Objects.requireNonNull(Look.class.getResource("failures.css"))
                        .toExternalForm());
        return root;
    }
}
