package dev.sluice.desktop.feature.pipelines.canvas;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.pipelines.draft.Draft;
import dev.sluice.desktop.feature.pipelines.graph.Card;
import dev.sluice.desktop.feature.pipelines.graph.Gap;
import dev.sluice.desktop.feature.pipelines.graph.Graph;
import dev.sluice.desktop.feature.pipelines.graph.GraphEdits;
import dev.sluice.desktop.feature.pipelines.graph.Spot;
import dev.sluice.desktop.feature.pipelines.graph.Targets;
import dev.sluice.desktop.ui.Dialogs;
import dev.sluice.domain.step.Steps;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import org.jspecify.annotations.Nullable;

/** What a person can do to the graph. The mouse, the keys, the buttons and the menu all end here. */
final class Commands {

    private final Dialogs dialogs;
    private final Draft draft;
    private final ObjectProperty<@Nullable Spot> selection;
    private final Supplier<List<String>> fields;
    private final Runnable afterAdding;

    Commands(
            Dialogs dialogs,
            Draft draft,
            ObjectProperty<@Nullable Spot> selection,
            Supplier<List<String>> fields,
            Runnable afterAdding) {
        this.dialogs = dialogs;
        this.draft = draft;
        this.selection = selection;
        this.fields = fields;
        this.afterAdding = afterAdding;
    }

    /** Adds at the selection, or with none, a node that is not connected yet. */
    void add() {
        Spot spot = selection.get();
        if (spot == null) {
            add(Gap.APART, "Add a node, to connect afterwards");
        } else if (spot instanceof Spot.Link) {
            add(Gap.at(graph(), spot), "Add on " + graph().name(spot));
        } else {
            add(
                    Gap.at(graph(), spot),
                    graph().outlet(spot)
                            .map(outlet -> "Add after " + graph().name(outlet))
                            .orElse("Add before " + graph().name(spot)));
        }
    }

    void add(Gap gap, String title) {
        String field = fields.get().stream().findFirst().orElse("id");
        List<Picker.Choice> choices = new ArrayList<>();
        choices.add(adding(
                Card.Kind.BRANCHING,
                "Branch",
                "Send records different ways",
                json -> GraphEdits.addBranching(json, gap, field)));
        choices.add(adding(
                Card.Kind.BRANCHING,
                "Filter",
                "Keep only some records",
                json -> GraphEdits.addFilter(json, gap, field)));
        draft.connectors()
                .forEach((name, type) -> choices.add(adding(
                        Card.Kind.TARGET,
                        "Deliver to " + name,
                        type.label(),
                        json -> GraphEdits.addTarget(
                                json,
                                gap,
                                type.isBuiltIn() ? "records" : name.substring(0, Math.min(name.length(), 60)),
                                id -> Targets.starter(
                                        name, type, json.path("pipelineCode").asText() + "_" + id)))));
        Steps.KINDS.forEach(kind -> choices.add(adding(
                kind.name().equals("fail") ? Card.Kind.FAIL : Card.Kind.STEP,
                kind.label(),
                kind.name(),
                json -> GraphEdits.addStep(json, gap, kind))));
        dialogs.open(new Picker(title, choices).sheet());
    }

    boolean canConnect() {
        Spot spot = selection.get();
        return spot != null && graph().outlet(spot).isPresent();
    }

    /** Asks where the selected outlet should lead too, or the selected link instead. */
    void connect() {
        Spot spot = selection.get();
        Graph graph = graph();
        Spot outlet = spot == null ? null : graph.outlet(spot).orElse(null);
        if (spot == null || outlet == null) {
            return;
        }
        boolean moving = spot instanceof Spot.Link;
        List<Picker.Choice> choices = graph.connectable(outlet).stream()
                .flatMap(node -> graph.card(node).stream()
                        .map(card -> new Picker.Choice(
                                card.kind(), card.title(), card.detail(), () -> connect(moving ? spot : outlet, node))))
                .toList();
        dialogs.open(new Picker((moving ? "Reconnect " : "Connect ") + graph.name(outlet) + " to", choices).sheet());
    }

    /** {@code from} is an outlet, or a link whose end moves. */
    void connect(Spot from, Spot.Vertex to) {
        if (from instanceof Spot.Link link) {
            draft.edit("reconnect " + graph().name(link.from()), json -> GraphEdits.reconnect(json, link, to.id()));
            selection.set(new Spot.Link(link.from(), to.id()));
        } else {
            draft.edit("connect " + graph().name(from), json -> GraphEdits.connect(json, from, to.id()));
            selection.set(from);
        }
    }

    boolean canDelete() {
        return selection.get() != null && !(selection.get() instanceof Spot.Intake);
    }

    /** The selection moves to what came before, so that the keyboard keeps its place. */
    void delete() {
        Spot spot = selection.get();
        if (spot == null || !canDelete()) {
            return;
        }
        Spot before = switch (spot) {
            case Spot.Link link -> link.from();
            case Spot.Vertex node ->
                graph().entering(node.id()).stream()
                        .map(Spot.Link::from)
                        .findFirst()
                        .orElse(null);
            default -> spot.card();
        };
        draft.edit("delete " + graph().name(spot), json -> GraphEdits.remove(json, spot));
        selection.set(before != null && graph().has(before) ? before : null);
    }

    /** Selects the next of the links that leave the selection; from a target, one that enters it. */
    void nextLink() {
        Spot spot = selection.get();
        if (spot != null) {
            List<Spot.Link> links = graph().leaving(spot instanceof Spot.Link ? spot.card() : spot);
            links = links.isEmpty() ? graph().entering(spot.step()) : links;
            if (!links.isEmpty()) {
                selection.set(links.get((links.indexOf(spot) + 1) % links.size()));
            }
        }
    }

    private Picker.Choice adding(Card.Kind kind, String label, String hint, Function<ObjectNode, Spot> edit) {
        return new Picker.Choice(kind, label, hint, () -> {
            List<Spot> added = new ArrayList<>();
            draft.edit("add " + label, json -> added.add(edit.apply(json)));
            added.forEach(selection::set);
            afterAdding.run();
        });
    }

    private Graph graph() {
        return draft.now().graph();
    }
}
