package dev.sluice.runtime.source.events;

import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.work.Workflows;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/** Gives each pipeline a lane of its own, so that one that is stuck never delays another. */
final class EventDispatcher implements AutoCloseable {

    private static final Duration RESCAN = Duration.ofSeconds(1);

    /** A vast inbox takes a while to count, and is counted less often. */
    private static final int REST_FOR_EACH_SCAN = 10;

    private static final Duration LONGEST_REST = Duration.ofSeconds(10);

    private final Inbox inbox;
    private final Pipelines pipelines;
    private final Workflows workflows;
    private final int maxBacklog;
    private final LingerPolicy gathering = new LingerPolicy();

    private final ConcurrentMap<String, PipelineBatcher> lanes = new ConcurrentHashMap<>();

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
        return lanes.computeIfAbsent(pipeline.id(), _ -> open(pipeline));
    }

    /** A pipeline may no longer be paused. */
    void catalogChanged() {
        lanes.values().forEach(PipelineBatcher::wake);
    }

    void closeBatcher(String pipelineId) {
        PipelineBatcher lane = lanes.remove(pipelineId);
        if (lane != null) {
            lane.close();
        }
    }

    @Override
    public void close() {

        lanes.values().forEach(PipelineBatcher::close);
    }

    private PipelineBatcher open(LivePipeline pipeline) {
        var lane = new PipelineBatcher(pipeline.id(), inbox, workflows, new Backlog(maxBacklog), gathering);
        lane.start();
        return lane;
    }

    /** Finds what no request to this process announced: the events of others, living or killed, and late writes. */
    private void scan() {
        Map<String, Backlog.Snapshot> marks = new HashMap<>();
        lanes.forEach((id, lane) -> marks.put(id, lane.backlog().snapshot()));
        Map<String, InboxQueries.BacklogSummary> piles = inbox.backlogs();
        piles.keySet().forEach(id -> pipelines.byId(id).map(this::batcher).ifPresent(PipelineBatcher::wake));
        lanes.forEach((id, lane) -> {
            if (pipelines.byId(id).isEmpty()) {
                closeBatcher(id);
            }
            InboxQueries.BacklogSummary pile = piles.get(id);
            lane.backlog().correct(pile == null ? 0 : pile.events(), marks.getOrDefault(id, Backlog.Snapshot.START));
        });
    }

    /** Gives the pause before the next scan. */
    private Duration timedScan() {
        long began = System.nanoTime();
        scan();
        long pause = (System.nanoTime() - began) * REST_FOR_EACH_SCAN;
        return Duration.ofNanos(Math.clamp(pause, RESCAN.toNanos(), LONGEST_REST.toNanos()));
    }
}
