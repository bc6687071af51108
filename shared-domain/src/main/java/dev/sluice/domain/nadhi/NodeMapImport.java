package dev.sluice.domain.nadhi;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * The nodes that do in Sluice what a node map does in Data Nadhi. What is broken there too, such as a cycle or a
 * dangling link, is left for the pipeline's validation to name.
 *
 * @param nodes every node of the map under its own id, and those that the import adds
 * @param notes the ids of the nodes to which each note applies
 */
public record NodeMapImport(ObjectNode nodes, Map<RoutingNote, Set<String>> notes) {

    /** {@code map} has an object for each node's id, and is not changed. */
    public static NodeMapImport convert(ObjectNode map) {
        ObjectNode nodes = Json.object();
        Map<RoutingNote, Set<String>> notes = new EnumMap<>(RoutingNote.class);
        var links = new RepeatedLinks(map);
        map.deepCopy().forEachEntry((id, node) -> {
            var converter = new NodeConverter(
                    links,
                    note -> notes.computeIfAbsent(note, _ -> new LinkedHashSet<>())
                            .add(id));
            nodes.set(id, converter.convert((ObjectNode) node));
        });
        nodes.setAll(links.addedNodes());
        return new NodeMapImport(nodes, Collections.unmodifiableMap(notes));
    }
}
