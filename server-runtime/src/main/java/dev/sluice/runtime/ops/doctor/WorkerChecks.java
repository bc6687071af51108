package dev.sluice.runtime.ops.doctor;

import dev.sluice.domain.api.RuntimeApi.Finding;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.platform.settings.Timeout;
import dev.sluice.runtime.platform.temporal.Temporal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;

/** Asks Temporal who polls each task queue that a pipeline uses. */
record WorkerChecks(Temporal temporal) {
    private static final Duration PAUSE = Duration.ofMillis(250);

    List<Finding> findings(List<LivePipeline> pipelines) {
        var pipelineByQueue = new TreeMap<String, LivePipeline>();
        pipelines.forEach(pipeline -> pipelineByQueue.putIfAbsent(pipeline.taskQueue(), pipeline));
        if (pipelineByQueue.isEmpty()) {
            return List.of(new Finding("workers", true, "there are no pipelines yet, so none are needed"));
        }
        long deadline = System.nanoTime() + Timeout.FIRST_POLL.get().toNanos();
        List<Finding> findings = new ArrayList<>();
        for (LivePipeline example : pipelineByQueue.values()) {
            OptionalInt workers = temporal.workersOn(example.taskQueue());
            while (workers.orElse(0) == 0 && System.nanoTime() - deadline < 0) {
                LockSupport.parkNanos(PAUSE.toNanos());
                workers = temporal.workersOn(example.taskQueue());
            }
            if (workers.isEmpty()) {
                findings.add(new Finding(
                        "workers",
                        false,
                        "Temporal did not say who works on its queues. Check that it is running, and"
                                + " temporal.address and temporal.namespace."));
                break;
            }
            findings.add(finding(example, workers.getAsInt()));
        }
        return findings;
    }

    private static Finding finding(LivePipeline example, int workers) {
        String queue = example.taskQueue();
        return workers > 0
                ? new Finding("workers", true, workers + " on the queue " + queue)
                : new Finding(
                        "workers",
                        false,
                        "No worker polls the queue " + queue + ", so the work of " + example.ref()
                                + " waits. Start one with: sluice serve --roles worker --queues " + queue);
    }
}
