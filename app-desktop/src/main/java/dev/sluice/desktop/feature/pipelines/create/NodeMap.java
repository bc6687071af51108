package dev.sluice.desktop.feature.pipelines.create;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.pipelines.graph.Graph;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.Bundle;
import dev.sluice.domain.nadhi.NodeMapImport;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A pipeline as Data Nadhi keeps it: nodes by their ids, without a start node or the settings of its targets. */
record NodeMap(String file, ObjectNode nodes, NodeMapImport imported) {

    /** Throws an {@link IOException}, with a message for people, if the document is something else. */
    static NodeMap of(String file, JsonNode document) throws IOException {
        if (Bundle.projectOf(document).isPresent()) {
            throw new IOException(file + " is a bundle. Import it as one.");
        }
        if (!(document instanceof ObjectNode nodes)
                || nodes.isEmpty()
                || !nodes.valueStream().allMatch(node -> node.path("type").isTextual())) {
            throw new IOException(
                    file
                            + " is not a node map. Each of its keys must be a node's id, and each value an object with a type.");
        }
        return new NodeMap(file, nodes, NodeMapImport.convert(nodes));
    }

    /** All the nodes, those that nothing leads to first. */
    List<String> likelyStarts() {
        Graph graph = Graph.of(Json.object().set("nodes", nodes));
        return nodes.propertyStream()
                .map(Map.Entry::getKey)
                .sorted(Comparator.comparing((String id) -> !graph.entering(id).isEmpty())
                        .thenComparing(
                                id -> graph.leaving(new GraphElement.Vertex(id)).isEmpty()))
                .toList();
    }

    String nameOf(String id) {
        return nodes.path(id).path("name").asText(id);
    }

    List<String> targetIds() {
        return imported.nodes()
                .valueStream()
                .map(node -> node.path("target_id"))
                .filter(JsonNode::isTextual)
                .map(JsonNode::textValue)
                .distinct()
                .toList();
    }

    ObjectNode body(String start, Function<String, JsonNode> target) {
        ObjectNode body = Json.object().put("active", true).put("startNodeId", start);
        body.set("nodes", imported.nodes().deepCopy());
        ObjectNode targets = body.putObject("targets");
        targetIds().forEach(id -> targets.set(id, target.apply(id)));
        return body;
    }
}
