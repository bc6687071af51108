package dev.sluice.desktop.feature.pipelines.graph;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The cards and links that a definition draws as. Any JSON gives one: what is wrong in it is the validator's to say. */
public record Graph(List<Card> cards, List<Spot.Link> links) {

    public static Graph of(JsonNode definition) {
        List<Card> cards = new ArrayList<>(Captions.intake(definition));
        JsonNode nodes = definition.path("nodes");
        nodes.properties()
                .forEach(node -> cards.add(Captions.node(node.getKey(), node.getValue(), definition.path("targets"))));
        List<Spot.Link> links = cards.stream()
                .flatMap(card -> card.outlets().stream())
                .flatMap(outlet -> GraphEdits.next(definition, outlet).stream()
                        .filter(nodes::has)
                        .distinct()
                        .map(to -> new Spot.Link(outlet, to)))
                .toList();
        return new Graph(List.copyOf(cards), links);
    }

    public Optional<Card> card(Spot spot) {
        Spot wanted = spot.card();
        return cards.stream().filter(card -> card.spot().equals(wanted)).findFirst();
    }

    public boolean has(Spot spot) {
        return switch (spot) {
            case Spot.Link link -> links.contains(link);
            case Spot.Branch branch ->
                card(branch).filter(card -> card.outlets().contains(branch)).isPresent();
            default -> card(spot).isPresent();
        };
    }

    /** For sentences: "route", "route › high", "route › high → flag". */
    public String name(Spot spot) {
        return switch (spot) {
            case Spot.Link link -> name(link.from()) + " → " + name(new Spot.Vertex(link.to()));
            case Spot.Branch branch -> name(branch.card()) + " › " + branch.name();
            default -> card(spot).map(Card::title).orElse(spot.step());
        };
    }

    /** The links that leave an outlet, or any outlet of a card. */
    public List<Spot.Link> leaving(Spot spot) {
        return links.stream()
                .filter(link -> link.from().equals(spot) || link.card().equals(spot))
                .toList();
    }

    public List<Spot.Link> entering(String id) {
        return links.stream().filter(link -> link.to().equals(id)).toList();
    }

    /** The nodes that no record can get to. */
    public List<Spot.Vertex> unreached() {
        Set<Spot> reached = spread(Spot.Intake.SCHEMA, Spot::card, link -> new Spot.Vertex(link.to()));
        return vertices().filter(vertex -> !reached.contains(vertex)).toList();
    }

    /** The nodes that a new link from this outlet may lead to: it makes no cycle, and is not there already. */
    public List<Spot.Vertex> connectable(Spot outlet) {
        Set<Spot> upstream = spread(outlet.card(), link -> new Spot.Vertex(link.to()), Spot::card);
        return vertices()
                .filter(vertex -> !upstream.contains(vertex) && !links.contains(new Spot.Link(outlet, vertex.id())))
                .toList();
    }

    /** The outlet that acts for a spot: itself, or of a branching node the first that leads nowhere yet. */
    public Optional<Spot> outlet(Spot spot) {
        if (spot instanceof Spot.Link link) {
            return Optional.of(link.from());
        }
        if (spot instanceof Spot.Intake) {
            return Optional.of(Spot.Intake.SCHEMA);
        }
        List<Spot> outlets = card(spot).map(Card::outlets).orElse(List.of());
        return outlets.contains(spot)
                ? Optional.of(spot)
                : outlets.stream()
                        .min(Comparator.comparing(outlet -> !leaving(outlet).isEmpty()));
    }

    private Stream<Spot.Vertex> vertices() {
        return cards.stream()
                .map(Card::spot)
                .filter(Spot.Vertex.class::isInstance)
                .map(Spot.Vertex.class::cast);
    }

    private Set<Spot> spread(Spot origin, Function<Spot.Link, Spot> near, Function<Spot.Link, Spot> far) {
        Map<Spot, List<Spot.Link>> touching = links.stream().collect(Collectors.groupingBy(near));
        Set<Spot> found = new HashSet<>(Set.of(origin));
        Deque<Spot> open = new ArrayDeque<>(found);
        while (!open.isEmpty()) {
            for (Spot.Link link : touching.getOrDefault(open.pop(), List.of())) {
                if (found.add(far.apply(link))) {
                    open.push(far.apply(link));
                }
            }
        }
        return found;
    }
}
