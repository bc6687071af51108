package dev.sluice.domain.model.pipeline;

import dev.sluice.domain.model.spec.Spec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Refuses a graph that has a cycle, too many nodes or too many paths. */
final class GraphValidator {
    private static final int MAX_NODES = 500;
    private static final int MAX_PATHS = 10_000;

    private final Spec spec;
    private final Map<String, Node> nodes;
    private final Map<String, Integer> paths = new LinkedHashMap<>();
    private final List<String> currentPath = new ArrayList<>();

    private GraphValidator(Spec spec, Map<String, Node> nodes) {
        this.spec = spec;
        this.nodes = nodes;
    }

    /** Returns the ids of the nodes, each before those that it leads to. */
    static List<String> check(Spec spec, Map<String, Node> nodes) {
        if (nodes.size() > MAX_NODES) {
            spec.refuse("A pipeline has at most " + MAX_NODES + " nodes. Split it into several.");
            return List.of();
        }
        var check = new GraphValidator(spec, nodes);
        for (String id : nodes.keySet()) {
            if (check.pathsFrom(id) > MAX_PATHS) {
                spec.refuse("More than " + MAX_PATHS + " paths lead on from " + id
                        + ". Join fewer branches, or split the pipeline.");
            }
        }
        return List.copyOf(check.paths.keySet()).reversed();
    }

    private int pathsFrom(String id) {
        Integer known = paths.get(id);
        Node node = nodes.get(id);
        if (known != null || node == null) {
            return known == null ? 0 : known;
        }
        if (currentPath.contains(id)) {
            String cycle =
                    String.join(" → ", currentPath.subList(currentPath.indexOf(id), currentPath.size())) + " → " + id;
            spec.get(currentPath.getLast()).refuse("The nodes form a cycle: " + cycle + ". Remove one of these links.");
            return 0;
        }
        currentPath.add(id);
        int count = node.next().isEmpty() ? 1 : 0;
        for (String next : node.next()) {
            count = Math.min(MAX_PATHS + 1, count + pathsFrom(next));
        }
        currentPath.removeLast();
        paths.put(id, count);
        return count;
    }
}
