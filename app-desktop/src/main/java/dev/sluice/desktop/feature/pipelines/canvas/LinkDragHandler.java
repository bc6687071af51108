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

    private final CanvasContent content;
    private final Viewport viewport;
    private final GraphCommands commands;
    private final LinkView draggedLink;
    private List<GraphElement.Vertex> connectable = List.of();

    LinkDragHandler(CanvasContent content, Viewport viewport, GraphCommands commands, LinkView draggedLink) {
        this.content = content;
        this.viewport = viewport;
        this.commands = commands;
        this.draggedLink = draggedLink;
        draggedLink.getStyleClass().add("dragged");
        draggedLink.setMouseTransparent(true);
        draggedLink.setVisible(false);
    }

    /** {@code element} is an outlet or a link. */
    void attach(GraphElement element, Node handle) {
        GraphElement outlet = element instanceof GraphElement.Link link ? link.from() : element;
        handle.setOnMouseDragged(drag -> {
            if (drag.getButton() == MouseButton.PRIMARY) {
                if (!drag.isStillSincePress()) {
                    drag(outlet, viewport.pointOf(drag));
                }
                drag.consume();
            }
        });
        handle.setOnMouseReleased(release -> {
            if (draggedLink.isVisible()) {
                drop(element, release);
            }
        });
    }

    private void end() {
        draggedLink.setVisible(false);
        content.set(CanvasContent.Highlight.UNAVAILABLE, List.of());
        content.set(CanvasContent.Highlight.TARGETED, List.of());
    }

    private void drag(GraphElement outlet, Point2D pointer) {
        if (!draggedLink.isVisible()) {
            draggedLink.setVisible(true);
            connectable = content.graph().connectable(outlet);
            content.set(
                    CanvasContent.Highlight.UNAVAILABLE,
                    content.graph().cards().stream()
                            .map(GraphCard::element)
                            .filter(card -> !connectable.contains(card) && !card.equals(outlet.card()))
                            .toList());
        }
        content.set(
                CanvasContent.Highlight.TARGETED,
                content.geometry().cardAt(pointer).filter(connectable::contains).stream()
                        .toList());
        content.geometry()
                .box(outlet)
                .ifPresent(box -> draggedLink.follow(
                        List.of(new Point2D(box.getMaxX(), box.getMinY() + box.getHeight() / 2), pointer)));
        viewport.reveal(new Rectangle2D(pointer.getX(), pointer.getY(), 0, 0));
    }

    private void drop(GraphElement element, MouseEvent release) {
        end();
        GraphElement under =
                content.geometry().cardAt(viewport.pointOf(release)).orElse(null);
        if (under instanceof GraphElement.Vertex node && connectable.contains(node)) {
            commands.connect(element, node);
        } else if (under == null && !(element instanceof GraphElement.Link)) {
            commands.add(
                    InsertionPoint.beside(element),
                    "Add after " + content.graph().name(element));
        }
    }
}
