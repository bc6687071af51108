package dev.sluice.desktop.feature.pipelines.form;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.feature.pipelines.graph.JsonPointers;
import dev.sluice.desktop.feature.pipelines.graph.TargetJson;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.json.JsonPositions;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.domain.target.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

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
        Node choice = form.choice(
                "Connector",
                target + "/connector",
                List.copyOf(connectors.keySet()),
                name -> caption(name, Objects.requireNonNull(connectors.get(name))),
                type == null ? null : connector,
                name -> form.draft()
                        .edit(
                                "change the connector",
                                json -> TargetJson.changeConnector(
                                        JsonPointers.object(json, target),
                                        name,
                                        Objects.requireNonNull(connectors.get(name)))));
        return Stream.concat(
                        Stream.of(choice),
                        Optional.ofNullable(type).stream()
                                .flatMap(known -> known.targetSettings().stream())
                                .map(setting -> input(form, setting, target + "/" + setting.name())))
                .toList();
    }

    private static String caption(String name, ConnectorType type) {
        return type.isBuiltIn() ? type.label() : name + " (" + type.label() + ")";
    }

    private static Node input(FormBuilder form, Setting setting, String pointer) {
        String label = setting.label();
        return switch (setting.input()) {
            case FLAG -> form.flag(label, pointer);
            case KEYS -> {
                VBox field = form.list(label, "field", pointer, true);
                if (!setting.help().isEmpty()) {
                    field.getChildren().add(1, Labels.paragraph(setting.help(), "small-print"));
                }
                yield field;
            }
            case CHOICE ->
                form.choice(
                        label,
                        pointer,
                        setting.choices(),
                        UnaryOperator.identity(),
                        form.at(pointer).asText(setting.choices().getFirst()),
                        chosen -> form.write(label, pointer, TextNode.valueOf(chosen)));
            case NUMBER -> form.text(label, pointer, setting.help(), FormBuilder::number);
            case LONG_TEXT -> form.lines(label, pointer, setting.help());
            case TEXT, ADDRESS, SECRET, LONG_SECRET, HEADERS -> form.text(label, pointer, setting.help());
        };
    }
}
