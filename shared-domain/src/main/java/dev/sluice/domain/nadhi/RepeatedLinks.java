package dev.sluice.domain.nadhi;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import java.util.HashMap;
import java.util.Map;

/**
 * Sluice enters a node once, however often the node before it names it. So each further link gets a node of its own,
 * which only passes the event on.
 */
final class RepeatedLinks {
    private final ObjectNode map;
    private final ObjectNode added = Json.object();
    private final Map<Link, String> ids = new HashMap<>();

    private record Link(String to, int number) {}

    RepeatedLinks(ObjectNode map) {
        this.map = map;
    }

    /** The id to write where one node names {@code to} for the {@code number}th time, from 2. */
    String through(String to, int number) {
        return map.has(to) ? ids.computeIfAbsent(new Link(to, number), this::add) : to;
    }

    ObjectNode addedNodes() {
        return added;
    }

    private String add(Link link) {
        String id = link.to() + "-again-" + link.number();
        while (map.has(id) || added.has(id)) {
            id += "_";
        }
        ObjectNode node = added.putObject(id)
                .put("name", "Again: " + map.path(link.to()).path("name").asText(link.to()));
        NodeConverter.passOn(node, Json.array().add(link.to()));
        return id;
    }
}
