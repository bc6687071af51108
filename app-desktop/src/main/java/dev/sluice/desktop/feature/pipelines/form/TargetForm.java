package dev.sluice.desktop.feature.pipelines.form;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.feature.pipelines.graph.JsonPointers;
import dev.sluice.desktop.feature.pipelines.graph.TargetJson;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.json.JsonPositions;
import dev.sluice.domain.target.ConnectorType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;

/** The form of an end node and of its target. It follows from the description that the connector's type gives. */
final class TargetForm {

    private TargetForm() {}

    static List<Node> of(FormBuilder form, GraphElement node) {
        String choice = node.pointer() + "/target_id";
        String id = form.at(choice).asText();
        String target = JsonPositions.child("/targets", id);
        List<String> ids =
                form.at("/targets").propertyStream().map(Map.Entry::getKey).toList();
        List<Node> parts = new ArrayList<>();
        if (!id.isEmpty()) {
            parts.addAll(settings(form, target));
        }
        if (form.at("/nodes").findValuesAsText("target_id").stream()
                        .filter(id::equals)
                        .count()
                > 1) {
            parts.addFirst(new Callout(
                    Tone.INFO, "Other nodes deliver to the target " + id + " too, and share these settings."));
        }
        if (!ids.equals(List.of(id))) {
            parts.add(form.choice(
                    "Target",
                    choice,
                    ids,
                    other -> form.draft()
                            .edit(
                                    "change the target",
                                    json -> JsonPointers.set(json, choice, TextNode.valueOf(other)))));
        }
        return parts;
    }

    private static List<Node> settings(FormBuilder form, String target) {
        Map<String, ConnectorType> connectors = TargetJson.usable(form.draft().connectors());
        String connector = form.at(target + "/connector").asText();
        ConnectorType type = connectors.get(connector);
        Node choice = form.connector(
                target,
                connectors,
                (settings, name) ->
                        TargetJson.changeConnector(settings, name, Objects.requireNonNull(connectors.get(name))));
        return Stream.concat(
                        Stream.of(choice),
                        Optional.ofNullable(type).stream()
                                .flatMap(known -> known.targetSettings().stream())
                                .map(setting -> form.setting(setting, target, true)))
                .toList();
    }
}
