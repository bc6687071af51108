package dev.sluice.desktop.feature.pipelines.create;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.pipelines.graph.TargetJson;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Inputs;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.PropertyGrid;
import dev.sluice.domain.target.ConnectorType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;

/**
 * Makes a pipeline from a Data Nadhi node map. It asks for what a map lacks: the start node and the targets'
 * connectors.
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
        return new VBox(10, Labels.paragraph(help, "muted"), scroll);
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
