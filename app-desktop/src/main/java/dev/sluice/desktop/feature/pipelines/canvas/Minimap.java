package dev.sluice.desktop.feature.pipelines.canvas;

import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import java.util.Set;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.Group;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Rectangle;

/** A small map of the graph, shown while part of the graph is out of sight. A click or a drag pans there. */
final class Minimap extends Pane {

    private static final double WIDTH = 150;
    private static final double HEIGHT = 84;
    private static final double EDGE = 6;

    private final Viewport viewport;
    private final Group cards = new Group();
    private final Rectangle window = new Rectangle();
    private Rectangle2D extent = Rectangle2D.EMPTY;
    private double scale = 1;

    Minimap(Viewport viewport) {
        this.viewport = viewport;
        getStyleClass().addAll("minimap", "floating");
        setAccessibleText("Map of the graph");
        window.getStyleClass().add("window");
        window.setManaged(false);
        cards.setManaged(false);
        getChildren().addAll(cards, window);
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        viewport.inView().subscribe(this::follow);
        setOnMousePressed(this::go);
        setOnMouseDragged(this::go);
    }

    void show(GraphGeometry geometry, Set<GraphElement> flawed) {
        extent = geometry.extent();
        scale = Math.min(WIDTH / Math.max(1, extent.getWidth()), HEIGHT / Math.max(1, extent.getHeight()));
        setPrefSize(extent.getWidth() * scale + 2 * EDGE, extent.getHeight() * scale + 2 * EDGE);
        cards.getChildren().clear();
        geometry.boxes().forEach((element, box) -> {
            if (!(element instanceof GraphElement.Branch)) {
                var card = new Rectangle();
                card.getStyleClass().add(flawed.contains(element) ? "flawed" : "dot");
                cover(card, box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY());
                cards.getChildren().add(card);
            }
        });
        follow(viewport.inView().getValue());
    }

    private void follow(Rectangle2D seen) {
        setVisible(!seen.contains(extent) && extent.getWidth() > 0);
        cover(
                window,
                Math.clamp(seen.getMinX(), 0, extent.getWidth()),
                Math.clamp(seen.getMinY(), 0, extent.getHeight()),
                Math.clamp(seen.getMaxX(), 0, extent.getWidth()),
                Math.clamp(seen.getMaxY(), 0, extent.getHeight()));
    }

    private void cover(Rectangle shape, double left, double top, double right, double bottom) {
        shape.setX(EDGE + left * scale);
        shape.setY(EDGE + top * scale);
        shape.setWidth(Math.max(1, (right - left) * scale));
        shape.setHeight(Math.max(1, (bottom - top) * scale));
    }

    private void go(MouseEvent event) {
        viewport.lookAt(new Point2D((event.getX() - EDGE) / scale, (event.getY() - EDGE) / scale));
        event.consume();
    }
}
