package dev.sluice.desktop.feature.pipelines.canvas;

import dev.sluice.desktop.feature.pipelines.graph.Card;
import dev.sluice.desktop.feature.pipelines.graph.Spot;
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
record Drawing(Map<Spot, Rectangle2D> boxes, Map<Spot.Link, List<Point2D>> routes, Rectangle2D extent) {

    static final Drawing EMPTY = new Drawing(Map.of(), Map.of(), Rectangle2D.EMPTY);

    /** Cards have fixed measures, so that they can be laid out off the UI thread. */
    static final double WIDTH = 180;

    static final double HEAD = 48;
    static final double FORK = 38;

    static double height(Card card) {
        return HEAD + FORK * card.forks().size();
    }

    /** For a link, a point half way along it. */
    Optional<Rectangle2D> box(Spot spot) {
        List<Point2D> route = routes.get(spot);
        if (route == null) {
            return Optional.ofNullable(boxes.get(spot));
        }
        Point2D middle = route.get((route.size() - 1) / 2).midpoint(route.get(route.size() / 2));
        return Optional.of(new Rectangle2D(middle.getX(), middle.getY(), 0, 0));
    }

    /** The card under a point, or near it. */
    Optional<Spot> cardAt(Point2D point) {
        return boxes.entrySet().stream()
                .filter(box -> box.getValue().intersects(point.getX() - 8, point.getY() - 8, 16, 16))
                .map(box -> box.getKey().card())
                .findFirst();
    }

    /** The card or branch that an arrow key leads to. Straight ahead counts for more than near. */
    Optional<Spot> neighbour(Spot from, Point2D direction) {
        Point2D origin = box(from).map(Drawing::anchor).orElse(Point2D.ZERO);
        Spot best = null;
        double least = Double.MAX_VALUE;
        for (Map.Entry<Spot, Rectangle2D> box : boxes.entrySet()) {
            Point2D offset = anchor(box.getValue()).subtract(origin);
            double ahead = offset.dotProduct(direction);
            double cost = ahead + 3 * offset.subtract(direction.multiply(ahead)).magnitude();
            boolean sideways = direction.getX() != 0;
            if (ahead > 1 && cost < least && !(sideways && box.getKey() instanceof Spot.Branch)) {
                best = box.getKey();
                least = cost;
            }
        }
        return Optional.ofNullable(best);
    }

    private static Point2D anchor(Rectangle2D box) {
        return new Point2D(box.getMinX() + box.getWidth() / 2, box.getMinY() + Math.min(box.getHeight(), HEAD) / 2);
    }
}
