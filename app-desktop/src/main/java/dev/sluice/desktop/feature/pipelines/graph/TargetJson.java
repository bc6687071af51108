package dev.sluice.desktop.feature.pipelines.graph;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.domain.target.Setting;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Makes a target's settings from the description that its type of connector gives. */
public final class TargetJson {

    private static final String CONNECTOR = "connector";

    private TargetJson() {}

    /** Those of the connectors that a target can use, in the same order. */
    public static Map<String, ConnectorType> usable(Map<String, ConnectorType> connectors) {
        Map<String, ConnectorType> usable = new LinkedHashMap<>(connectors);
        usable.values().removeIf(type -> !type.isTarget());
        return usable;
    }

    /** {@code name} is for the collection, table or the like that the target must name. */
    public static ObjectNode withDefaults(String connector, ConnectorType type, String name) {
        ObjectNode target = Json.object().put(CONNECTOR, connector);
        type.targetSettings().stream().filter(Setting::required).forEach(setting -> target.put(setting.name(), name));
        return target;
    }

    /** Settings that the new connector's targets have too are kept. */
    public static void changeConnector(ObjectNode target, String connector, ConnectorType type) {
        target.put(CONNECTOR, connector)
                .retain(Stream.concat(
                                Stream.of(CONNECTOR),
                                type.targetSettings().stream().map(Setting::name))
                        .toList());
    }
}
