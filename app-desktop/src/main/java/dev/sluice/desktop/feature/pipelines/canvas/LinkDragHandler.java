package dev.sluice.desktop.feature.pipelines.canvas;

import dev.sluice.desktop.feature.pipelines.graph.GraphCard;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.feature.pipelines.graph.InsertionPoint;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;

/** Dragging from an outlet makes a link, and dragging a link moves its end. Nodes that cannot take it fade. */
final class LinkDragHandler {

    private final CanvasContent board;
    private final Viewport viewport;
    private final GraphCommands commands;
    private final LinkView loose;
    private List<GraphElement.Vertex> welcome = List.of();

    LinkDragHandler(CanvasContent board, Viewport viewport, GraphCommands commands, LinkView loose) {
        this.board = board;
        this.viewport = viewport;
        this.commands = commands;
        this.loose = loose;
        loose.getStyleClass().add("loose");
        loose.setMouseTransparent(true);
        loose.setVisible(false);
    }

    /** {@code spot} is an outlet or a link. */
    void attach(GraphElement spot, Node handle) {
        GraphElement outlet = spot instanceof GraphElement.Link link ? link.from() : spot;
        handle.setOnMouseDragged(drag -> {
            if (drag.getButton() == MouseButton.PRIMARY) {
                if (!drag.isStillSincePress()) {
                    pull(outlet, viewport.pointOf(drag));
                }
                drag.consume();
            }
        });
        handle.setOnMouseReleased(release -> {
            if (loose.isVisible()) {
                drop(spot, release);
            }
        });
    }

    private void end() {
        loose.setVisible(false);
        board.set(CanvasContent.Highlight.BARRED, List.of());
        board.set(CanvasContent.Highlight.AIMED, List.of());
    }

    private void pull(GraphElement outlet, Point2D pointer) {
        if (!loose.isVisible()) {
            loose.setVisible(true);
            welcome = board.graph().connectable(outlet);
            board.set(
                    CanvasContent.Highlight.BARRED,
                    board.graph().cards().stream()
                            .map(GraphCard::element)
                            .filter(card -> !welcome.contains(card) && !card.equals(outlet.card()))
                            .toList());
        }
        board.set(
                CanvasContent.Highlight.AIMED,
                board.geometry().cardAt(pointer).filter(welcome::contains).stream()
                        .toList());
        board.geometry()
                .box(outlet)
                .ifPresent(box -> loose.follow(
                        List.of(new Point2D(box.getMaxX(), box.getMinY() + box.getHeight() / 2), pointer)));
        viewport.reveal(new Rectangle2D(pointer.getX(), pointer.getY(), 0, 0));
    }

    private void drop(GraphElement spot, MouseEvent release) {
        end();
        GraphElement under = board.geometry().cardAt(viewport.pointOf(release)).orElse(null);
        if (under instanceof GraphElement.Vertex node && welcome.contains(node)) {
            commands.connect(spot, node);
        } else if (under == null && !(spot instanceof GraphElement.Link)) {
            commands.add(
                    InsertionPoint.beside(spot), "Add after " + board.graph().name(spot));
        }
    }
}
