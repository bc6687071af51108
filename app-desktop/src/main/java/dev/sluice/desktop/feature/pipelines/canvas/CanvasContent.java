package dev.sluice.desktop.feature.pipelines.canvas;

import dev.sluice.desktop.feature.pipelines.graph.Graph;
import dev.sluice.desktop.feature.pipelines.graph.GraphCard;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import javafx.css.PseudoClass;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.shape.Line;

/** The cards and links on the canvas. A card that an edit did not touch is only moved, so large graphs stay quick. */
final class CanvasContent {

    /** A state that an element can be in. Its lower-case name is a pseudo-class in the stylesheet. */
    enum Highlight {
        SELECTED,
        TRAVERSED,
        FAILING,
        FLAWED,
        UNREACHED,
        UNAVAILABLE,
        TARGETED
    }

    private final Group links = new Group();
    private final Group cards = new Group();
    private final Map<GraphElement, CardView> cardViews = new HashMap<>();
    private final Map<GraphElement, Node> views = new HashMap<>();
    private final Map<Highlight, Set<GraphElement>> highlights = new EnumMap<>(Highlight.class);
    private BiConsumer<GraphElement, Node> onPart = (_, _) -> {};
    private BiConsumer<GraphElement, Node> onHandle = (_, _) -> {};
    private Graph graph = new Graph(List.of(), List.of());
    private GraphGeometry geometry = GraphGeometry.EMPTY;

    Node view() {
        return new Group(links, cards);
    }

    Graph graph() {
        return graph;
    }

    GraphGeometry geometry() {
        return geometry;
    }

    Collection<CardView> cards() {
        return cardViews.values();
    }

    /** Sets what is called for each new view of an element, and for each new outlet handle. */
    void setOnViewCreated(BiConsumer<GraphElement, Node> part, BiConsumer<GraphElement, Node> handle) {
        onPart = part;
        onHandle = handle;
    }

    void show(Graph next, GraphGeometry laidOut) {
        if (!laidOut.equals(geometry)) {
            drawLinks(next, laidOut);
        }
        graph = next;
        geometry = laidOut;
        Set<GraphCard> wanted = Set.copyOf(next.cards());
        for (CardView old : List.copyOf(cardViews.values())) {
            if (!wanted.contains(old.card())) {
                cardViews.remove(old.card().element());
                views.keySet().removeAll(old.parts().keySet());
                cards.getChildren().remove(old);
            }
        }
        for (GraphCard card : next.cards()) {
            CardView view = cardViews.computeIfAbsent(card.element(), _ -> add(card));
            laidOut.box(card.element())
                    .ifPresent(box -> view.relocate(Math.rint(box.getMinX()), Math.rint(box.getMinY())));
        }
        highlights.forEach((highlight, elements) -> paint(highlight, elements, true));
    }

    /** Gives the highlight to these elements, and takes it from all others. */
    void set(Highlight highlight, Collection<? extends GraphElement> elements) {
        paint(highlight, highlights.getOrDefault(highlight, Set.of()), false);
        highlights.put(highlight, Set.copyOf(elements));
        paint(highlight, elements, true);
    }

    private CardView add(GraphCard card) {
        var view = new CardView(card);
        views.putAll(view.parts());
        view.parts().forEach(onPart);
        view.outletHandles().forEach(onHandle);
        cards.getChildren().add(view);
        return view;
    }

    private void drawLinks(Graph next, GraphGeometry laidOut) {
        views.keySet().removeIf(GraphElement.Link.class::isInstance);
        links.getChildren().clear();
        laidOut.routes().forEach((link, route) -> {
            var view = new LinkView(route);
            view.setAccessibleText("Link " + next.name(link));
            views.put(link, view);
            onPart.accept(link, view);
            links.getChildren().add(view);
        });
        for (GraphElement source : next.sources()) {
            laidOut.box(source).ifPresent(from -> {
                Rectangle2D to = laidOut.box(GraphElement.Intake.READ).orElseThrow();
                double middle = GraphGeometry.HEAD_HEIGHT / 2;
                var arrow = new LinkView(List.of(
                        new Point2D(from.getMaxX(), from.getMinY() + middle),
                        new Point2D(to.getMinX(), to.getMinY() + middle)));
                arrow.setMouseTransparent(true);
                links.getChildren().add(arrow);
            });
        }
        for (GraphElement stage : List.of(GraphElement.Intake.READ, GraphElement.Intake.PREPARE)) {
            laidOut.box(stage).ifPresent(box -> {
                double x = box.getMinX() + GraphGeometry.HEAD_HEIGHT / 2;
                var line = new Line(x, box.getMaxY(), x, box.getMaxY() + GraphLayout.INTAKE_GAP);
                line.getStyleClass().add("stage-link");
                links.getChildren().add(line);
            });
        }
    }

    private void paint(Highlight highlight, Collection<? extends GraphElement> elements, boolean on) {
        PseudoClass state = PseudoClass.getPseudoClass(highlight.name().toLowerCase(Locale.ROOT));
        for (GraphElement element : elements) {
            Node view = views.get(element);
            if (view != null) {
                view.pseudoClassStateChanged(state, on);
                if (view instanceof LinkView) {
                    view.setViewOrder(on ? -1 : 0);
                }
            }
        }
    }
}
