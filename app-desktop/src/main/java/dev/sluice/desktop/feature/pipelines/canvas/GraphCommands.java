package dev.sluice.desktop.feature.pipelines.canvas;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.pipelines.draft.Draft;
import dev.sluice.desktop.feature.pipelines.graph.Graph;
import dev.sluice.desktop.feature.pipelines.graph.GraphCard;
import dev.sluice.desktop.feature.pipelines.graph.GraphEdits;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.feature.pipelines.graph.InsertionPoint;
import dev.sluice.desktop.feature.pipelines.graph.SourceJson;
import dev.sluice.desktop.feature.pipelines.graph.TargetJson;
import dev.sluice.desktop.ui.Dialogs;
import dev.sluice.desktop.ui.control.ChoicePicker;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.form.StepMenu;
import dev.sluice.domain.model.step.Steps;
import dev.sluice.domain.target.ConnectorType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The commands that edit the graph. The mouse, the keys, the buttons and the menu all call these. */
final class GraphCommands {

    private final Dialogs dialogs;
    private final Draft draft;
    private final ObjectProperty<@Nullable GraphElement> selection;

    private final GraphCanvas.Host host;

    GraphCommands(
            Dialogs dialogs, Draft draft, ObjectProperty<@Nullable GraphElement> selection, GraphCanvas.Host host) {
        this.dialogs = dialogs;
        this.draft = draft;
        this.selection = selection;
        this.host = host;
    }

    /** Adds at the selection, or with none, a node that is not connected yet. */
    void add() {
        GraphElement element = selection.get();
        if (element == null) {
            add(InsertionPoint.UNCONNECTED, "Add a node, to connect afterwards");
        } else if (element instanceof GraphElement.Source) {
            addSource();
        } else if (element instanceof GraphElement.Link) {
            add(InsertionPoint.at(graph(), element), "Add on " + graph().name(element));
        } else {
            Optional<String> after = graph().outlet(element).map(outlet -> "Add after " + graph().name(outlet));
            add(InsertionPoint.at(graph(), element), after.orElse("Add before " + graph().name(element)));
        }
    }

    void add(InsertionPoint point, String title) {
        String field = host.fields().stream().findFirst().orElse("id");
        List<ChoicePicker.Choice> choices = new ArrayList<>();
        choices.add(adding(
                GraphCard.Kind.BRANCHING,
                "Branch",
                "Send records different ways",
                json -> GraphEdits.addBranching(json, point, field)));
        choices.add(adding(
                GraphCard.Kind.BRANCHING,
                "Filter",
                "Keep only some records",
                json -> GraphEdits.addFilter(json, point, field)));
        TargetJson.usable(draft.connectors()).forEach((name, type) -> choices.add(addingTarget(point, name, type)));
        if (!point.from().isEmpty()) {
            choices.add(new ChoicePicker.Choice(
                    "Let Sluice write the steps",
                    Feather.ZAP,
                    Tone.INFO,
                    "Fill a field from examples",
                    "Type what the first rows should be",
                    "learn",
                    () -> host.fillFromExamples(point)));
        }
        choices.addAll(StepMenu.choices(
                Steps.NODE_KINDS, kind -> add(kind.label(), json -> GraphEdits.addStep(json, point, kind))));
        dialogs.open(new ChoicePicker(title, choices).sheet());
    }

    void addSource() {
        Consumer<String> addOn = connector -> add("a source", json -> SourceJson.add(json, SourceJson.on(connector)));
        List<ChoicePicker.Choice> choices = new ArrayList<>();
        SourceJson.usable(draft.connectors())
                .forEach((name, type) -> choices.add(new ChoicePicker.Choice(
                        "",
                        GraphCard.Kind.SOURCE.icon(),
                        Tone.INFO,
                        "Fetch from " + name,
                        type.label(),
                        "",
                        () -> addOn.accept(name))));
        choices.add(new ChoicePicker.Choice(
                "",
                Feather.PLUS,
                Tone.NEUTRAL,
                "New connector…",
                "An SFTP server or a database",
                "",
                () -> host.createConnector(addOn)));
        dialogs.open(new ChoicePicker("Add a source", choices).sheet());
    }

    boolean canConnect() {
        GraphElement element = selection.get();
        return element != null && graph().outlet(element).isPresent();
    }

    /** Asks for a node, and links the selected outlet to it, or moves the end of the selected link to it. */
    void connect() {
        GraphElement element = selection.get();
        Graph graph = graph();
        GraphElement outlet = element == null ? null : graph.outlet(element).orElse(null);
        if (element == null || outlet == null) {
            return;
        }
        boolean moving = element instanceof GraphElement.Link;
        List<ChoicePicker.Choice> choices = graph.connectable(outlet).stream()
                .flatMap(node -> graph.card(node).stream()
                        .map(card -> new ChoicePicker.Choice(
                                "",
                                card.kind().icon(),
                                tone(card.kind()),
                                card.title(),
                                card.detail(),
                                "",
                                () -> connect(moving ? element : outlet, node))))
                .toList();
        dialogs.open(
                new ChoicePicker((moving ? "Reconnect " : "Connect ") + graph.name(outlet) + " to", choices).sheet());
    }

    /** {@code from} is an outlet, or a link whose end moves. */
    void connect(GraphElement from, GraphElement.Vertex to) {
        if (from instanceof GraphElement.Link link) {
            draft.edit("reconnect " + graph().name(link.from()), json -> GraphEdits.reconnect(json, link, to.id()));
            selection.set(new GraphElement.Link(link.from(), to.id()));
        } else {
            draft.edit("connect " + graph().name(from), json -> GraphEdits.connect(json, from, to.id()));
            selection.set(from);
        }
    }

    boolean canDelete() {
        return selection.get() != null && !(selection.get() instanceof GraphElement.Intake);
    }

    /** Deletes the selection, and selects the element before it so that a keyboard user keeps their place. */
    void delete() {
        GraphElement element = selection.get();
        if (element == null || !canDelete()) {
            return;
        }
        GraphElement before = switch (element) {
            case GraphElement.Link link -> link.from();
            case GraphElement.Source _ -> GraphElement.Intake.READ;
            case GraphElement.Vertex node ->
                graph().entering(node.id()).stream()
                        .map(GraphElement.Link::from)
                        .findFirst()
                        .orElse(null);
            default -> element.card();
        };
        draft.edit("delete " + graph().name(element), json -> GraphEdits.remove(json, element));
        selection.set(before != null && graph().has(before) ? before : null);
    }

    /** Selects the next of the links that leave the selection; from a target, one that enters it. */
    void nextLink() {
        GraphElement element = selection.get();
        if (element != null) {
            List<GraphElement.Link> links =
                    graph().leaving(element instanceof GraphElement.Link ? element.card() : element);
            links = links.isEmpty() && !(element instanceof GraphElement.Source)
                    ? graph().entering(element.step())
                    : links;
            if (!links.isEmpty()) {
                selection.set(links.get((links.indexOf(element) + 1) % links.size()));
            }
        }
    }

    private ChoicePicker.Choice addingTarget(InsertionPoint point, String connector, ConnectorType type) {
        String name = type.isBuiltIn() ? "records" : connector.substring(0, Math.min(connector.length(), 60));
        return adding(GraphCard.Kind.TARGET, "Deliver to " + connector, type.label(), json -> {
            String prefix = json.path("pipelineCode").asText() + "_";
            return GraphEdits.addTarget(json, point, name, id -> TargetJson.withDefaults(connector, type, prefix + id));
        });
    }

    private ChoicePicker.Choice adding(
            GraphCard.Kind kind, String label, String hint, Function<ObjectNode, GraphElement> edit) {
        String heading = kind == GraphCard.Kind.TARGET ? "Deliver" : "Route";
        return new ChoicePicker.Choice(heading, kind.icon(), tone(kind), label, hint, "", () -> add(label, edit));
    }

    private void add(String label, Function<ObjectNode, GraphElement> edit) {
        List<GraphElement> added = new ArrayList<>();
        draft.edit("add " + label, json -> added.add(edit.apply(json)));
        added.forEach(selection::set);
        host.openForm();
    }

    /** The colour that the canvas gives such a card. */
    private static Tone tone(GraphCard.Kind kind) {
        return switch (kind) {
            case SOURCE, STEP -> Tone.INFO;
            case BRANCHING -> Tone.WARNING;
            case TARGET -> Tone.SUCCESS;
            case FAIL -> Tone.DANGER;
            case READ, PREPARE, SCHEMA, UNKNOWN -> Tone.NEUTRAL;
        };
    }

    private Graph graph() {
        return draft.now().graph();
    }
}
