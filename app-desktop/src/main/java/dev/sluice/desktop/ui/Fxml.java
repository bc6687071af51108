package dev.sluice.desktop.ui;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import javafx.fxml.FXMLLoader;
import javafx.scene.Parent;

/** Loads the FXML file that lies beside a view and has its name. */
public final class Fxml {
    private Fxml() {}

    /** Gives a node that has no FXML the stylesheet that lies beside a class. */
    public static void style(Parent node, Class<?> beside, String file) {
        node.getStylesheets()
                .add(Objects.requireNonNull(beside.getResource(file), file).toExternalForm());
    }

    /** Fills the view's {@code @FXML} fields, and returns the root. The file names no controller. */
    public static Parent load(Object view) {
        Class<?> type = view.getClass();
        var loader = new FXMLLoader(type.getResource(type.getSimpleName() + ".fxml"));
        loader.setController(view);
        try {
            return loader.load();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
