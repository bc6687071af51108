package dev.sluice.desktop.feature.pipelines.graph;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.source.PipelineSource;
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

/**
 * The cards and links of a definition. Any JSON gives a graph, even an invalid pipeline; the validator reports the
 * errors.
 */
public record Graph(List<GraphCard> cards, List<GraphElement.Link> links) {

    public static Graph of(JsonNode definition) {
        List<GraphCard> cards = new ArrayList<>(CardCaptions.intake(definition));
        definition
                .path(PipelineSource.KEY)
                .properties()
                .forEach(source -> cards.add(CardCaptions.source(source.getKey(), source.getValue())));
        JsonNode nodes = definition.path("nodes");
        nodes.properties()
                .forEach(node ->
                        cards.add(CardCaptions.node(node.getKey(), node.getValue(), definition.path("targets"))));
        List<GraphElement.Link> links = cards.stream()
                .flatMap(card -> card.outlets().stream())
                .flatMap(outlet -> GraphEdits.next(definition, outlet).stream()
                        .filter(nodes::has)
                        .distinct()
                        .map(to -> new GraphElement.Link(outlet, to)))
                .toList();
        return new Graph(List.copyOf(cards), links);
    }

    public Optional<GraphCard> card(GraphElement element) {
        GraphElement wanted = element.card();
        return cards.stream().filter(card -> card.element().equals(wanted)).findFirst();
    }

    public List<GraphElement> sources() {
        return cards.stream()
                .map(GraphCard::element)
                .filter(GraphElement.Source.class::isInstance)
                .toList();
    }

    public boolean has(GraphElement element) {
        return switch (element) {
            case GraphElement.Link link -> links.contains(link);
            case GraphElement.Branch branch ->
                card(branch).filter(card -> card.outlets().contains(branch)).isPresent();
            default -> card(element).isPresent();
        };
    }

    /** For sentences: "route", "route › high", "route › high → flag". */
    public String name(GraphElement element) {
        return switch (element) {
            case GraphElement.Link link -> name(link.from()) + " → " + name(new GraphElement.Vertex(link.to()));
            case GraphElement.Branch branch -> name(branch.card()) + " › " + branch.name();
            default -> card(element).map(GraphCard::title).orElse(element.step());
        };
    }

    /** The links that leave an outlet, or any outlet of a card. */
    public List<GraphElement.Link> leaving(GraphElement element) {
        return links.stream()
                .filter(link -> link.from().equals(element) || link.card().equals(element))
                .toList();
    }

    public List<GraphElement.Link> entering(String id) {
        return links.stream().filter(link -> link.to().equals(id)).toList();
    }

    /** The nodes that no record can get to. */
    public List<GraphElement.Vertex> unreached() {
        Set<GraphElement> reached =
                reachable(GraphElement.Intake.SCHEMA, GraphElement::card, link -> new GraphElement.Vertex(link.to()));
        return vertices().filter(vertex -> !reached.contains(vertex)).toList();
    }

    /** The nodes that a new link from this outlet may lead to: it makes no cycle, and is not there already. */
    public List<GraphElement.Vertex> connectable(GraphElement outlet) {
        Set<GraphElement> upstream =
                reachable(outlet.card(), link -> new GraphElement.Vertex(link.to()), GraphElement::card);
        return vertices()
                .filter(vertex ->
                        !upstream.contains(vertex) && !links.contains(new GraphElement.Link(outlet, vertex.id())))
                .toList();
    }

    /**
     * The outlet to use for an element: the element itself, or for a branching node, its first branch without links.
     */
    public Optional<GraphElement> outlet(GraphElement element) {
        if (element instanceof GraphElement.Link link) {
            return Optional.of(link.from());
        }
        if (element instanceof GraphElement.Intake) {
            return Optional.of(GraphElement.Intake.SCHEMA);
        }
        List<GraphElement> outlets = card(element).map(GraphCard::outlets).orElse(List.of());
        return outlets.contains(element)
                ? Optional.of(element)
                : outlets.stream()
                        .min(Comparator.comparing(outlet -> !leaving(outlet).isEmpty()));
    }

    private Stream<GraphElement.Vertex> vertices() {
        return cards.stream()
                .map(GraphCard::element)
                .filter(GraphElement.Vertex.class::isInstance)
                .map(GraphElement.Vertex.class::cast);
    }

    private Set<GraphElement> reachable(
            GraphElement origin,
            Function<GraphElement.Link, GraphElement> near,
            Function<GraphElement.Link, GraphElement> far) {
        Map<GraphElement, List<GraphElement.Link>> touching = links.stream().collect(Collectors.groupingBy(near));
        Set<GraphElement> found = new HashSet<>(Set.of(origin));
        Deque<GraphElement> open = new ArrayDeque<>(found);
        while (!open.isEmpty()) {
            for (GraphElement.Link link : touching.getOrDefault(open.pop(), List.of())) {
                if (found.add(far.apply(link))) {
                    open.push(far.apply(link));
                }
            }
        }
        return found;
    }
}
