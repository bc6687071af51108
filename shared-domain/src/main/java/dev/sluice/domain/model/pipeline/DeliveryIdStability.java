package dev.sluice.domain.model.pipeline;

import dev.sluice.domain.target.Target;
import java.util.Map;
import java.util.Optional;

/** Tells whether records that one version delivered would get the same delivery ids from another. */
public final class DeliveryIdStability {
    private DeliveryIdStability() {}

    /** Why they might not. An id names the target, and counts the paths that reach it. */
    public static Optional<String> difference(Pipeline before, Pipeline now) {
        for (Map.Entry<String, Target> target : now.targets().entrySet()) {
            String id = target.getKey();
            if (!before.targets().containsKey(id)) {
                if (before.targets().containsValue(target.getValue())) {
                    return Optional.of("the target " + id + " had another id");
                }
            } else if (!before.definition()
                            .path("nodes")
                            .toString()
                            .equals(now.definition().path("nodes").toString())
                    && Math.max(paths(before, before.startNodeId(), id), paths(now, now.startNodeId(), id)) > 1) {
                return Optional.of("the graph has changed, and several of its paths lead to the target " + id);
            }
        }
        return Optional.empty();
    }

    private static int paths(Pipeline pipeline, String from, String target) {
        Node node = pipeline.node(from);
        if (node instanceof Node.End(String reached)) {
            return reached.equals(target) ? 1 : 0;
        }
        return node.next().stream()
                .mapToInt(next -> paths(pipeline, next, target))
                .sum();
    }
}
