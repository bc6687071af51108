package dev.sluice.desktop.ui;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.util.List;
import java.util.Objects;
import javafx.application.Application;
import javafx.application.ConditionalFeature;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.text.Font;

/** Light or dark. The console's stylesheet names colours by role only, so it serves both. */
public enum Theme {
    LIGHT,
    DARK;

    /** Gives a scene the console's stylesheet and fonts, which look the same on every system. */
    public static void addStylesheets(Scene scene) {
        for (String font : List.of(
                "inter/Inter-Regular.otf",
                "inter/Inter-SemiBold.otf",
                "inter/Inter-Bold.otf",
                "jetbrains_mono/JetBrainsMono-Regular.ttf")) {
            Font.loadFont(
                    resource("/com/formdev/flatlaf/fonts/" + font),
                    Font.getDefault().getSize());
        }
        scene.getStylesheets().add(resource("console.css"));
        if (!Platform.isSupported(ConditionalFeature.TRANSPARENT_WINDOW)) {
            scene.getStylesheets().add(resource("opaque-popups.css"));
        }
    }

    public void apply() {
        Application.setUserAgentStylesheet(
                this == DARK
                        ? new PrimerDark().getUserAgentStylesheetBSS()
                        : new PrimerLight().getUserAgentStylesheetBSS());
    }

    public Theme other() {
        return this == DARK ? LIGHT : DARK;
    }

    private static String resource(String name) {
        return Objects.requireNonNull(Theme.class.getResource(name), name).toExternalForm();
    }
}
