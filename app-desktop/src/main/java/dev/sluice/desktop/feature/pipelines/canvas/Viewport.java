package dev.sluice.desktop.feature.pipelines.canvas;

import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Rectangle;
import javafx.scene.transform.Affine;

/** The visible part of the graph, which pans and zooms. Until the user moves it, it fits the graph automatically. */
final class Viewport extends Pane {

    private static final double SMALLEST = 0.05;
    private static final double LARGEST = 2;
    private static final double READABLE = 0.7;
    private static final double FAR = 0.55;
    private static final double MARGIN = 22;

    /** Room for the buttons that float over the top. */
    private static final double TOP = 56;

    private static final PseudoClass FAR_AWAY = PseudoClass.getPseudoClass("far");

    private final Group content;
    private final Affine transform = new Affine();
    private final ReadOnlyObjectWrapper<Rectangle2D> inView = new ReadOnlyObjectWrapper<>(Rectangle2D.EMPTY);
    private Rectangle2D extent = Rectangle2D.EMPTY;
    private Rectangle2D beginning = Rectangle2D.EMPTY;
    private Point2D dragStart = Point2D.ZERO;
    private boolean moved;

    Viewport(Node... layers) {
        content = new Group(layers);
        content.setManaged(false);
        content.getTransforms().add(transform);
        getChildren().add(content);
        getStyleClass().add("viewport-pane");
        setMinSize(0, 0);
        setPrefSize(0, 0);
        var clip = new Rectangle();
        clip.widthProperty().bind(widthProperty());
        clip.heightProperty().bind(heightProperty());
        setClip(clip);
        layoutBoundsProperty().addListener((_, _, _) -> frame(extent, beginning));
        addEventFilter(MouseEvent.MOUSE_PRESSED, press -> dragStart = new Point2D(press.getX(), press.getY()));
        setOnMouseDragged(drag -> {
            pan(drag.getX() - dragStart.getX(), drag.getY() - dragStart.getY());
            dragStart = new Point2D(drag.getX(), drag.getY());
        });
        setOnScroll(this::scroll);
        setOnZoom(pinch -> zoom(pinch.getZoomFactor(), new Point2D(pinch.getX(), pinch.getY())));
    }

    double scale() {
        return transform.getMxx();
    }

    /** The part of the drawing that can be seen. */
    ObservableValue<Rectangle2D> inView() {
        return inView.getReadOnlyProperty();
    }

    Point2D pointOf(MouseEvent event) {
        return content.sceneToLocal(event.getSceneX(), event.getSceneY());
    }

    /** Turns automatic fitting back on, for another pipeline. */
    void reset() {
        moved = false;
    }

    /** Shows the whole graph if it is readable at that size, and otherwise its start. */
    void frame(Rectangle2D graph, Rectangle2D start) {
        extent = graph;
        beginning = start;
        if (moved) {
            place(scale(), transform.getTx(), transform.getTy());
        } else {
            centre(Math.max(READABLE, fittingScale()));
        }
    }

    void fit() {
        centre(fittingScale());
        moved = fittingScale() < READABLE;
    }

    void zoom(double factor) {
        zoom(factor, new Point2D(getWidth() / 2, getHeight() / 2));
    }

    void lookAt(Point2D point) {
        pan(
                getWidth() / 2 - point.getX() * scale() - transform.getTx(),
                getHeight() / 2 - point.getY() * scale() - transform.getTy());
    }

    /** Pans just far enough to show the box. */
    void reveal(Rectangle2D box) {
        Point2D first = transform.transform(box.getMinX(), box.getMinY());
        Point2D last = transform.transform(box.getMaxX(), box.getMaxY());
        double x = Math.max(MARGIN - first.getX(), Math.min(0, getWidth() - MARGIN - last.getX()));
        double y = Math.max(TOP - first.getY(), Math.min(0, getHeight() - MARGIN - last.getY()));
        if (getWidth() > 0 && Math.abs(x) + Math.abs(y) > 2) {
            pan(x, y);
        }
    }

    private void scroll(ScrollEvent wheel) {
        if (wheel.isShortcutDown()) {
            zoom(Math.pow(1.003, wheel.getDeltaY()), new Point2D(wheel.getX(), wheel.getY()));
        } else {
            pan(wheel.getDeltaX(), wheel.getDeltaY());
        }
        wheel.consume();
    }

    private void pan(double x, double y) {
        moved = true;
        place(scale(), transform.getTx() + x, transform.getTy() + y);
    }

    private void zoom(double factor, Point2D around) {
        moved = true;
        double next = Math.clamp(scale() * factor, SMALLEST, LARGEST);
        Point2D origin = around.add(new Point2D(transform.getTx(), transform.getTy())
                .subtract(around)
                .multiply(next / scale()));
        place(next, origin.getX(), origin.getY());
    }

    private double fittingScale() {
        return Math.clamp(
                Math.min(
                        (getWidth() - 2 * MARGIN) / Math.max(1, extent.getWidth()),
                        (getHeight() - TOP - MARGIN) / Math.max(1, extent.getHeight())),
                SMALLEST,
                1);
    }

    private void centre(double scale) {
        boolean fits = extent.getHeight() * scale <= getHeight() - TOP;
        double middle = fits ? extent.getHeight() / 2 : beginning.getMaxY();
        place(
                scale,
                Math.rint(Math.max(MARGIN, (getWidth() - extent.getWidth() * scale) / 2)),
                Math.rint((getHeight() + TOP - MARGIN) / 2 - middle * scale));
    }

    private void place(double scale, double x, double y) {
        transform.setToTransform(scale, 0, x, 0, scale, y);
        pseudoClassStateChanged(FAR_AWAY, scale < FAR);
        inView.set(new Rectangle2D(-x / scale, -y / scale, getWidth() / scale, getHeight() / scale));
    }
}
