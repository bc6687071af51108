package dev.sluice.desktop.feature.files;

import java.io.File;
import java.util.List;
import java.util.Map;
import javafx.application.Application;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.input.DataFormat;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;

/** A window that stands in for a file manager, in a process of its own: a drag that starts on it carries one file. */
public final class DragSourceWindow extends Application {
    static final int X = 1320;
    static final int SIZE = 200;
    static final String READY = "ready";
    static final String DRAGGING = "dragging";

    @Override
    public void start(Stage stage) {
        var file = new File(getParameters().getRaw().getFirst());
        var icon = new StackPane(new Label(file.getName()));
        icon.setOnDragDetected(_ -> {
            icon.startDragAndDrop(TransferMode.COPY).setContent(Map.of(DataFormat.FILES, List.of(file)));
            System.out.println(DRAGGING);
        });
        stage.setScene(new Scene(icon, SIZE, SIZE));
        stage.setX(X);
        stage.setY(0);
        stage.setOnShown(_ -> System.out.println(READY));
        stage.show();
    }

    /** The main class. Java refuses to start an Application subclass directly from the class path. */
    static final class Launcher {
        private Launcher() {}

        public static void main(String[] arguments) {
            launch(DragSourceWindow.class, arguments);
        }
    }
}
