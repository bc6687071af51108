package dev.sluice.desktop.feature.pipelines.create;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.pipelines.graph.TargetJson;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Inputs;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.PropertyGrid;
import dev.sluice.domain.nadhi.RoutingNote;
import dev.sluice.domain.target.ConnectorType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;

/**
 * Makes a pipeline from a Data Nadhi node map. It asks for what a map lacks: the start node and the targets'
 * connectors. It also shows what the import has to say about the routing.
 */
public final class NodeMapOrigin implements PipelineOrigin {

    private static final String BUILT_IN = ConnectorType.LOCAL_MONGODB.code();

    private final NodeMap map;
    private final ComboBox<String> start;
    private final Map<String, ComboBox<String>> targets = new LinkedHashMap<>();
    private Map<String, ConnectorType> connectors = ConnectorType.withBuiltIn(Map.of());

    private NodeMapOrigin(NodeMap map) {
        this.map = map;
        start = Inputs.choice(map.likelyStarts(), id -> id);
        map.targetIds().forEach(id -> targets.put(id, Inputs.choice(List.of(BUILT_IN), name -> name)));
    }

    public static void choose(Workspace workspace, Consumer<PipelineOrigin> onRead) {
        DocumentChooser.choose(
                workspace, "Import a Data Nadhi node map", NodeMap::of, map -> onRead.accept(new NodeMapOrigin(map)));
    }

    @Override
    public String title() {
        return "Import " + map.file();
    }

    @Override
    public Node view() {
        var rows = new PropertyGrid();
        start.setAccessibleText("Start node");
        start.setPrefWidth(260);
        rows.put("Records start at", start);
        targets.forEach((id, box) -> {
            box.setAccessibleText("Connector of " + id);
            box.setPrefWidth(260);
            rows.put("Target " + id, box);
        });
        var scroll = new ScrollPane(rows);
        scroll.getStyleClass().add("plain");
        scroll.setMaxHeight(300);
        String help = "The map has " + Formats.count(map.nodes().size(), "node")
                + ". Say where records start, and which connector each target uses. A collection or a table is named after its target; you can change that on the canvas.";
        var notes = new VBox(10);
        addNotes(notes, "Can route differently", false);
        addNotes(notes, "Rewritten to route as before", true);
        var view = new VBox(10, Labels.paragraph(help, "muted"), scroll);
        if (!notes.getChildren().isEmpty()) {
            ScrollPane said = Layouts.scrolling(notes);
            said.setMaxHeight(240);
            scroll.setMaxHeight(130);
            view.getChildren().add(said);
        }
        return view;
    }

    private void addNotes(VBox column, String heading, boolean keepsRouting) {
        List<RoutingNote> notes = map.imported().notes().keySet().stream()
                .filter(note -> note.keepsRouting() == keepsRouting)
                .toList();
        if (!notes.isEmpty()) {
            column.getChildren().add(Labels.of(heading, "section-title"));
        }
        for (RoutingNote note : notes) {
            String names = Objects.requireNonNull(map.imported().notes().get(note)).stream()
                    .map(map::nameOf)
                    .collect(Collectors.joining(", ", "In ", ""));
            column.getChildren().add(new VBox(2, Labels.paragraph(note.message()), Labels.paragraph(names, "muted")));
        }
    }

    @Override
    public ObservableValue<String> suggestedName() {
        return new SimpleStringProperty(map.file().replaceFirst("\\..*", ""));
    }

    @Override
    public void offer(Map<String, ConnectorType> all) {
        connectors = TargetJson.usable(all);
        for (ComboBox<String> box : targets.values()) {
            String chosen = box.getValue();
            box.getItems().setAll(connectors.keySet());
            box.setValue(connectors.containsKey(chosen) ? chosen : BUILT_IN);
        }
    }

    @Override
    public ObjectNode definition(String code, String name) {
        return PipelineOrigin.named(code, name, map.body(start.getValue(), id -> {
            String connector = Objects.requireNonNull(targets.get(id)).getValue();
            return TargetJson.withDefaults(connector, Objects.requireNonNull(connectors.get(connector)), id);
        }));
    }
}
