package dev.sluice.desktop.feature.pipelines.form;

import dev.sluice.desktop.feature.pipelines.graph.JsonPointers;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.PropertyGrid;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.json.JsonPositions;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Separator;

/** The form for the pipeline's own settings, shown while no card is selected. */
final class SettingsForm {

    private SettingsForm() {}

    static List<Node> of(FormBuilder form) {
        List<Node> parts = new ArrayList<>(List.of(
                form.text(
                        "Pipeline name",
                        "/pipelineName",
                        form.at("/pipelineCode").asText()),
                form.text("Task queue", "/processorId", "That of the project")));
        form.at("/targets").fieldNames().forEachRemaining(id -> {
            if (form.at("/nodes")
                    .valueStream()
                    .noneMatch(node -> node.path("target_id").asText().equals(id))) {
                String pointer = JsonPositions.child("/targets", id);
                Node remove =
                        form.button("Remove", "remove the target " + id, json -> JsonPointers.set(json, pointer, null));
                parts.add(new Callout(Tone.NEUTRAL, "No node delivers to the target " + id + ".", remove));
            }
        });
        parts.addAll(List.of(new Separator(), Labels.of("On the canvas", "section-title"), keys()));
        return parts;
    }

    private static Node keys() {
        var keys = new PropertyGrid();
        for (String[] line : new String[][] {
            {"Arrows", "Select a node or a branch"},
            {"Enter", "Edit it"},
            {"A", "Add after it"},
            {"S", "Add a source"},
            {"C", "Connect it, or reconnect a link"},
            {"L", "Select its links in turn"},
            {"F", "Show its failures"},
            {"Delete", "Delete it"},
            {"+  −  0", "Zoom in, zoom out, fit"}
        }) {
            keys.addRow(keys.getRowCount(), Labels.of(line[0], "key-cap"), Labels.of(line[1], "muted"));
        }
        return keys;
    }
}
