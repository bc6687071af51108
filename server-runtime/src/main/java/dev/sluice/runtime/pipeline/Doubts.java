package dev.sluice.runtime.pipeline;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** The pipelines whose deletion is being decided: from before their holdings are counted until the outcome shows. */
final class Doubts {
    private final Map<String, CompletableFuture<Boolean>> open = new ConcurrentHashMap<>();

    /** One deletion's doubts. For one thread. */
    final class Decision implements AutoCloseable {
        private final CompletableFuture<Boolean> made = new CompletableFuture<>();

        void concerns(List<LivePipeline> pipelines) {
            pipelines.forEach(pipeline -> open.put(pipeline.id(), made));
        }

        @Override
        public void close() {
            open.values().removeIf(made::equals);
            made.complete(true);
        }
    }

    Decision begin() {
        return new Decision();
    }

    /** Returns at once, unless the pipeline is in doubt. */
    void await(String pipelineId) {
        CompletableFuture<Boolean> decision = open.get(pipelineId);
        if (decision != null) {
            decision.join();
        }
    }
}
