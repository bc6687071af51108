package dev.sluice.desktop.feature.pipelines.graph;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.schedule.ScheduleWords;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.schedule.Schedule;
import dev.sluice.domain.source.PipelineSource;
import dev.sluice.domain.target.ConnectorType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Adds, changes and describes the entries of a definition's {@code sources}. */
public final class SourceJson {
    public static final String CONNECTOR = "connector";
    public static final String PATH = "path";
    public static final String PATTERN = "pattern";
    public static final String TABLE = "table";
    public static final String QUERY = "query";
    public static final String CURSOR = "cursor";
    public static final String KEY_FIELDS = "keyFields";

    private static final String SOURCES = "/" + PipelineSource.KEY;
    private static final int LONGEST_ID = 60;

    private SourceJson() {}

    /** Those of the connectors that a source can use, in the same order. */
    public static Map<String, ConnectorType> usable(Map<String, ConnectorType> connectors) {
        Map<String, ConnectorType> usable = new LinkedHashMap<>(connectors);
        usable.values().removeIf(type -> !PipelineSource.canUse(type));
        return usable;
    }

    /** The source is named after its connector. */
    public static GraphElement.Source add(ObjectNode definition, JsonNode source) {
        String connector = source.path(CONNECTOR).asText();
        String name = connector.equals(ConnectorType.LOCAL_FOLDER.code()) ? "folder" : connector;
        ObjectNode sources = JsonPointers.object(definition, SOURCES);
        String id = JsonPointers.freeName(sources, name.substring(0, Math.min(name.length(), LONGEST_ID)));
        sources.set(id, source.deepCopy());
        return new GraphElement.Source(id);
    }

    public static ObjectNode on(String connector) {
        return Json.object().put(CONNECTOR, connector);
    }

    public static void rename(ObjectNode definition, GraphElement.Source source, String id) {
        JsonPointers.rename(JsonPointers.object(definition, SOURCES), source.id(), id);
    }

    /** The schedule is kept, and so are the settings that the new connector's sources have too. */
    public static void changeConnector(ObjectNode source, String connector, ConnectorType type) {
        List<String> kept = new ArrayList<>(Schedule.KEYS);
        kept.add(CONNECTOR);
        PipelineSource.settings(type).forEach(setting -> kept.add(setting.name()));
        source.put(CONNECTOR, connector).retain(kept);
    }

    /** What it fetches and when, such as "/srv/in, every 5 minutes". It takes any JSON. */
    public static String describe(JsonNode source) {
        String place = Stream.of(PATH, TABLE)
                .map(name -> source.path(name).asText(""))
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse(source.has(QUERY) ? "A query" : source.path(CONNECTOR).asText("No connector"));
        return place + ScheduleWords.describe(source).map(words -> ", " + words).orElse("");
    }

    static void remove(ObjectNode definition, GraphElement.Source source) {
        JsonPointers.set(definition, source.pointer(), null);
        if (definition.at(SOURCES).isEmpty()) {
            definition.remove(PipelineSource.KEY);
        }
    }
}
