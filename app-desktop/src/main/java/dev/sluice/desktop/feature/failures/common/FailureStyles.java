package dev.sluice.desktop.feature.failures.common;

import java.util.Objects;
import javafx.scene.Parent;

/** The screen's own stylesheet. Dialogs lie outside the screen's view, so each one needs it too. */
public final class FailureStyles {
    private FailureStyles() {}

    public static <T extends Parent> T apply(T root) {
        root.getStylesheets()
                .add(Objects.requireNonNull(FailureStyles.class.getResource("failures.css"))
                        .toExternalForm());
        return root;
    }
}
