package dev.sluice.desktop.shell;

import dev.sluice.desktop.shell.WindowPreferences.Bounds;
import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Puts the window where it was left, unless that monitor has gone. */
final class WindowBounds {
    private static final double MIN_WIDTH = 1024;
    private static final double MIN_HEIGHT = 600;
    private static final double FIRST_WIDTH = 1440;
    private static final double FIRST_HEIGHT = 900;

    private final Stage stage;
    private final Bounds opened;

    WindowBounds(Stage stage, @Nullable Bounds saved) {
        this.stage = stage;
        opened = saved != null && isReachable(saved) ? saved : centred();
        stage.setMinWidth(Math.min(MIN_WIDTH, opened.width()));
        stage.setMinHeight(Math.min(MIN_HEIGHT, opened.height()));
        stage.setX(opened.x());
        stage.setY(opened.y());
        stage.setWidth(opened.width());
        stage.setHeight(opened.height());
        stage.setMaximized(opened.maximised());
    }

    Bounds now() {
        return stage.isMaximized() || stage.isFullScreen() || stage.isIconified()
                ? new Bounds(opened.x(), opened.y(), opened.width(), opened.height(), stage.isMaximized())
                : new Bounds(stage.getX(), stage.getY(), stage.getWidth(), stage.getHeight(), false);
    }

    /** Whether enough of the title bar is on a monitor to drag it. */
    private static boolean isReachable(Bounds bounds) {
        return bounds.width() >= MIN_WIDTH / 2
                && bounds.height() >= MIN_HEIGHT / 2
                && !Screen.getScreensForRectangle(bounds.x() + 100, bounds.y(), bounds.width() - 200, 30)
                        .isEmpty();
    }

    private static Bounds centred() {
        Rectangle2D monitor = Screen.getPrimary().getVisualBounds();
        double width = Math.min(FIRST_WIDTH, monitor.getWidth());
        double height = Math.min(FIRST_HEIGHT, monitor.getHeight());
        return new Bounds(
                monitor.getMinX() + (monitor.getWidth() - width) / 2,
                monitor.getMinY() + (monitor.getHeight() - height) / 2,
                width,
                height,
                false);
    }
}
