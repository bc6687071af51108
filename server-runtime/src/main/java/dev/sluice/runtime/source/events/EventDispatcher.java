package dev.sluice.runtime.source.events;

import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.work.Workflows;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/** Gives each pipeline a batcher of its own, so that one that is stuck never delays another. */
final class EventDispatcher {

    private static final Duration RESCAN = Duration.ofSeconds(1);

    /** A vast inbox takes a while to count, and is counted less often. */
    private static final int PAUSE_TO_SCAN_RATIO = 10;

    private static final Duration MAX_PAUSE = Duration.ofSeconds(10);

    private final Inbox inbox;
    private final Pipelines pipelines;
    private final Workflows workflows;
    private final int maxBacklog;
    private final LingerPolicy linger = new LingerPolicy();

    private final ConcurrentMap<String, PipelineBatcher> batchers = new ConcurrentHashMap<>();

    EventDispatcher(Inbox inbox, Workflows workflows, int maxBacklog) {
        this.inbox = inbox;
        this.pipelines = workflows.pipelines();
        this.workflows = workflows;
        this.maxBacklog = maxBacklog;
    }

    /** Takes up what the inbox holds. This comes before the first request, as it counts the backlogs. */
    void start() {
        scan();
        workflows.scheduler().repeat("scan the inbox", RESCAN, RESCAN, this::timedScan);
    }

    PipelineBatcher batcher(LivePipeline pipeline) {
        return batchers.computeIfAbsent(
                pipeline.id(), id -> new PipelineBatcher(id, inbox, workflows, new Backlog(maxBacklog), linger));
    }

    /** A pipeline may no longer be paused. */
    void catalogChanged() {
        batchers.values().forEach(PipelineBatcher::wake);
    }

    void closeBatcher(String pipelineId) {
        PipelineBatcher batcher = batchers.remove(pipelineId);
        if (batcher != null) {
            batcher.close();
        }
    }

    /** Finds what no request to this process announced: the events of others, living or killed, and late writes. */
    private void scan() {
        Map<String, Backlog.Snapshot> snapshots = new HashMap<>();
        batchers.forEach((id, batcher) -> snapshots.put(id, batcher.backlog().snapshot()));
        Map<String, Inbox.BacklogSummary> backlogs = inbox.backlogs();
        backlogs.keySet().forEach(id -> pipelines.byId(id).map(this::batcher).ifPresent(PipelineBatcher::wake));
        batchers.forEach((id, batcher) -> {
            if (pipelines.byId(id).isEmpty()) {
                closeBatcher(id);
            }
            Inbox.BacklogSummary backlog = backlogs.get(id);
            batcher.backlog()
                    .correct(
                            backlog == null ? 0 : backlog.events(), snapshots.getOrDefault(id, Backlog.Snapshot.START));
        });
    }

    /** Gives the pause before the next scan. */
    private Duration timedScan() {
        long began = System.nanoTime();
        scan();
        long pause = (System.nanoTime() - began) * PAUSE_TO_SCAN_RATIO;
        return Duration.ofNanos(Math.clamp(pause, RESCAN.toNanos(), MAX_PAUSE.toNanos()));
    }

    void close() {
        batchers.values().forEach(PipelineBatcher::close);
    }
}
