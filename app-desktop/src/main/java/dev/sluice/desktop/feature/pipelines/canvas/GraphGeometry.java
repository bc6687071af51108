package dev.sluice.desktop.feature.pipelines.canvas;

import dev.sluice.desktop.feature.pipelines.graph.GraphCard;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;

/**
 * Where everything lies on the canvas.
 *
 * @param boxes of cards and of their branches
 * @param routes the points that each link passes; between two of them it runs level, or in one S-curve
 */
record GraphGeometry(
        Map<GraphElement, Rectangle2D> boxes, Map<GraphElement.Link, List<Point2D>> routes, Rectangle2D extent) {

    static final GraphGeometry EMPTY = new GraphGeometry(Map.of(), Map.of(), Rectangle2D.EMPTY);

    /** Cards have fixed measures, so that they can be laid out off the UI thread. */
    static final double WIDTH = 180;

    static final double HEAD_HEIGHT = 48;
    static final double BRANCH_HEIGHT = 38;

    static double height(GraphCard card) {
        return HEAD_HEIGHT + BRANCH_HEIGHT * card.branches().size();
    }

    /** For a link, a point half way along it. */
    Optional<Rectangle2D> box(GraphElement element) {
        List<Point2D> route = routes.get(element);
        if (route == null) {
            return Optional.ofNullable(boxes.get(element));
        }
        Point2D middle = route.get((route.size() - 1) / 2).midpoint(route.get(route.size() / 2));
        return Optional.of(new Rectangle2D(middle.getX(), middle.getY(), 0, 0));
    }

    /** The card under a point, or near it. */
    Optional<GraphElement> cardAt(Point2D point) {
        return boxes.entrySet().stream()
                .filter(box -> box.getValue().intersects(point.getX() - 8, point.getY() - 8, 16, 16))
                .map(box -> box.getKey().card())
                .findFirst();
    }

    /**
     * The card or branch that an arrow key selects. One straight ahead is preferred to a nearer one off to the side.
     */
    Optional<GraphElement> neighbour(GraphElement from, Point2D direction) {
        Point2D origin = box(from).map(GraphGeometry::anchor).orElse(Point2D.ZERO);
        GraphElement best = null;
        double least = Double.MAX_VALUE;
        for (Map.Entry<GraphElement, Rectangle2D> box : boxes.entrySet()) {
            Point2D offset = anchor(box.getValue()).subtract(origin);
            double ahead = offset.dotProduct(direction);
            double cost = ahead + 3 * offset.subtract(direction.multiply(ahead)).magnitude();
            boolean sideways = direction.getX() != 0;
            if (ahead > 1 && cost < least && !(sideways && box.getKey() instanceof GraphElement.Branch)) {
                best = box.getKey();
                least = cost;
            }
        }
        return Optional.ofNullable(best);
    }

    private static Point2D anchor(Rectangle2D box) {
        return new Point2D(
                box.getMinX() + box.getWidth() / 2, box.getMinY() + Math.min(box.getHeight(), HEAD_HEIGHT) / 2);
    }
}
