package dev.sluice.desktop.feature.pipelines.graph;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.destination.ConnectorType;
import dev.sluice.domain.destination.Setting;
import dev.sluice.domain.json.Json;
import java.util.stream.Stream;

/** Makes a target's settings from the description that its type of connector gives. */
public final class Targets {

    private static final String CONNECTOR = "connector";

    private Targets() {}

    /** {@code name} is for the collection, table or the like that the target must name. */
    public static ObjectNode starter(String connector, ConnectorType type, String name) {
        ObjectNode target = Json.object().put(CONNECTOR, connector);
        type.targetSettings().stream().filter(Setting::required).forEach(setting -> target.put(setting.name(), name));
        return target;
    }

    /** Settings that the new connector's targets have too are kept. */
    public static void move(ObjectNode target, String connector, ConnectorType type) {
        target.put(CONNECTOR, connector)
                .retain(Stream.concat(
                                Stream.of(CONNECTOR),
                                type.targetSettings().stream().map(Setting::name))
                        .toList());
    }
}
