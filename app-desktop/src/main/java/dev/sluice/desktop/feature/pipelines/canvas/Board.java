package dev.sluice.desktop.feature.pipelines.canvas;

import dev.sluice.desktop.feature.pipelines.graph.Card;
import dev.sluice.desktop.feature.pipelines.graph.Graph;
import dev.sluice.desktop.feature.pipelines.graph.Spot;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import javafx.css.PseudoClass;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.shape.Line;

/** The cards and links on the canvas. A card that an edit did not touch is only moved, so large graphs stay quick. */
final class Board {

    /** A state that a spot can be in, as the stylesheet names it. */
    enum Look {
        SELECTED,
        LIT,
        FAILING,
        FLAWED,
        UNREACHED,
        BARRED,
        AIMED
    }

    private final Group links = new Group();
    private final Group cards = new Group();
    private final Map<Spot, CardView> cardViews = new HashMap<>();
    private final Map<Spot, Node> views = new HashMap<>();
    private final Map<Look, Set<Spot>> looks = new EnumMap<>(Look.class);
    private BiConsumer<Spot, Node> onPart = (_, _) -> {};
    private BiConsumer<Spot, Node> onKnob = (_, _) -> {};
    private Graph graph = new Graph(List.of(), List.of());
    private Drawing drawing = Drawing.EMPTY;

    Node view() {
        return new Group(links, cards);
    }

    Graph graph() {
        return graph;
    }

    Drawing drawing() {
        return drawing;
    }

    Collection<CardView> cards() {
        return cardViews.values();
    }

    /** Each is told of every new view that stands for a spot, or for its outlet. */
    void equip(BiConsumer<Spot, Node> part, BiConsumer<Spot, Node> knob) {
        onPart = part;
        onKnob = knob;
    }

    void show(Graph next, Drawing laidOut) {
        if (!laidOut.equals(drawing)) {
            drawLinks(next, laidOut);
        }
        graph = next;
        drawing = laidOut;
        Set<Card> wanted = Set.copyOf(next.cards());
        for (CardView old : List.copyOf(cardViews.values())) {
            if (!wanted.contains(old.card())) {
                cardViews.remove(old.card().spot());
                views.keySet().removeAll(old.parts().keySet());
                cards.getChildren().remove(old);
            }
        }
        for (Card card : next.cards()) {
            CardView view = cardViews.computeIfAbsent(card.spot(), _ -> add(card));
            laidOut.box(card.spot())
                    .ifPresent(box -> view.relocate(Math.rint(box.getMinX()), Math.rint(box.getMinY())));
        }
        looks.forEach((look, spots) -> paint(look, spots, true));
    }

    /** Exactly these spots have the look from now on. */
    void set(Look look, Collection<? extends Spot> spots) {
        paint(look, looks.getOrDefault(look, Set.of()), false);
        looks.put(look, Set.copyOf(spots));
        paint(look, spots, true);
    }

    private CardView add(Card card) {
        var view = new CardView(card);
        views.putAll(view.parts());
        view.parts().forEach(onPart);
        view.knobs().forEach(onKnob);
        cards.getChildren().add(view);
        return view;
    }

    private void drawLinks(Graph next, Drawing laidOut) {
        views.keySet().removeIf(Spot.Link.class::isInstance);
        links.getChildren().clear();
        laidOut.routes().forEach((link, route) -> {
            var view = new LinkView(route);
            view.setAccessibleText("Link " + next.name(link));
            views.put(link, view);
            onPart.accept(link, view);
            links.getChildren().add(view);
        });
        for (Spot stage : List.of(Spot.Intake.READ, Spot.Intake.PREPARE)) {
            laidOut.box(stage).ifPresent(box -> {
                double x = box.getMinX() + Drawing.HEAD / 2;
                var stem = new Line(x, box.getMaxY(), x, box.getMaxY() + GraphLayout.INTAKE_GAP);
                stem.getStyleClass().add("stem");
                links.getChildren().add(stem);
            });
        }
    }

    private void paint(Look look, Collection<? extends Spot> spots, boolean on) {
        PseudoClass state = PseudoClass.getPseudoClass(look.name().toLowerCase(Locale.ROOT));
        for (Spot spot : spots) {
            Node view = views.get(spot);
            if (view != null) {
                view.pseudoClassStateChanged(state, on);
                if (view instanceof LinkView) {
                    view.setViewOrder(on ? -1 : 0);
                }
            }
        }
    }
}
