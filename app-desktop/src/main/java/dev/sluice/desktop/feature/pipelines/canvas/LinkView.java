package dev.sluice.desktop.feature.pipelines.canvas;

import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.shape.CubicCurveTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;
import javafx.scene.shape.PathElement;
import javafx.scene.shape.Polygon;

/** A link as a curve with an arrow. */
final class LinkView extends Group {

    private static final double ARROW = 7;

    LinkView(List<Point2D> route) {
        getStyleClass().add("graph-link");
        follow(route);
    }

    void follow(List<Point2D> route) {
        Point2D tip = route.getLast();
        List<Point2D> points = new ArrayList<>(route);
        points.set(points.size() - 1, tip.subtract(ARROW, 0));
        List<PathElement> parts = new ArrayList<>(
                List.of(new MoveTo(points.getFirst().getX(), points.getFirst().getY())));
        for (int i = 1; i < points.size(); i++) {
            Point2D from = points.get(i - 1);
            Point2D to = points.get(i);
            double middle = (from.getX() + to.getX()) / 2;
            parts.add(new CubicCurveTo(middle, from.getY(), middle, to.getY(), to.getX(), to.getY()));
        }
        var line = new Path(parts);
        line.getStyleClass().add("line");
        var hitArea = new Path(parts);
        hitArea.getStyleClass().add("hit-area");
        var arrow = new Polygon(
                tip.getX(), tip.getY(), tip.getX() - ARROW - 1, tip.getY() - 4, tip.getX() - ARROW - 1, tip.getY() + 4);
        arrow.getStyleClass().add("tip");
        getChildren().setAll(hitArea, line, arrow);
    }
}
