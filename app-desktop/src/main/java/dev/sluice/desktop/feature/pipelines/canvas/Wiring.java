package dev.sluice.desktop.feature.pipelines.canvas;

import dev.sluice.desktop.feature.pipelines.graph.Card;
import dev.sluice.desktop.feature.pipelines.graph.Gap;
import dev.sluice.desktop.feature.pipelines.graph.Spot;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;

/** Dragging from an outlet makes a link, and dragging a link moves its end. Nodes that cannot take it fade. */
final class Wiring {

    private final Board board;
    private final Viewport viewport;
    private final Commands commands;
    private final LinkView loose;
    private List<Spot.Vertex> welcome = List.of();

    Wiring(Board board, Viewport viewport, Commands commands, LinkView loose) {
        this.board = board;
        this.viewport = viewport;
        this.commands = commands;
        this.loose = loose;
        loose.getStyleClass().add("loose");
        loose.setMouseTransparent(true);
        loose.setVisible(false);
    }

    /** {@code spot} is an outlet or a link. */
    void attach(Spot spot, Node handle) {
        Spot outlet = spot instanceof Spot.Link link ? link.from() : spot;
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
        board.set(Board.Look.BARRED, List.of());
        board.set(Board.Look.AIMED, List.of());
    }

    private void pull(Spot outlet, Point2D pointer) {
        if (!loose.isVisible()) {
            loose.setVisible(true);
            welcome = board.graph().connectable(outlet);
            board.set(
                    Board.Look.BARRED,
                    board.graph().cards().stream()
                            .map(Card::spot)
                            .filter(card -> !welcome.contains(card) && !card.equals(outlet.card()))
                            .toList());
        }
        board.set(
                Board.Look.AIMED,
                board.drawing().cardAt(pointer).filter(welcome::contains).stream()
                        .toList());
        board.drawing()
                .box(outlet)
                .ifPresent(box -> loose.follow(
                        List.of(new Point2D(box.getMaxX(), box.getMinY() + box.getHeight() / 2), pointer)));
        viewport.reveal(new Rectangle2D(pointer.getX(), pointer.getY(), 0, 0));
    }

    private void drop(Spot spot, MouseEvent release) {
        end();
        Spot under = board.drawing().cardAt(viewport.pointOf(release)).orElse(null);
        if (under instanceof Spot.Vertex node && welcome.contains(node)) {
            commands.connect(spot, node);
        } else if (under == null && !(spot instanceof Spot.Link)) {
            commands.add(Gap.beside(spot), "Add after " + board.graph().name(spot));
        }
    }
}
