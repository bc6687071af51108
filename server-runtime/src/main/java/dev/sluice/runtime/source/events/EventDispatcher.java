package dev.sluice.runtime.source.events;

import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives each pipeline a lane of its own, so that one that is stuck never delays another. */
final class EventDispatcher implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EventDispatcher.class);

    private static final Duration RESCAN = Duration.ofSeconds(1);

    /** A vast inbox takes a while to count, and is counted less often. */
    private static final int REST_FOR_EACH_SCAN = 10;

    private static final Duration LONGEST_REST = Duration.ofSeconds(10);

    private final Inbox inbox;
    private final Pipelines pipelines;
    private final EventWorkflows batches;
    private final int maxBacklog;
    private final LingerPolicy gathering = new LingerPolicy();

    private final ConcurrentMap<String, PipelineBatcher> lanes = new ConcurrentHashMap<>();
    private final Thread scanner = Thread.ofVirtual().name("inbox-scanner").unstarted(this::keepScanning);

    EventDispatcher(Inbox inbox, Pipelines pipelines, EventWorkflows batches, int maxBacklog) {
        this.inbox = inbox;
        this.pipelines = pipelines;
        this.batches = batches;
        this.maxBacklog = maxBacklog;
    }

    /** Takes up what the inbox holds. This comes before the first request, as it counts the backlogs. */
    void start() {
        scan();
        scanner.start();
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
        scanner.interrupt();
        lanes.values().forEach(PipelineBatcher::close);
    }

    private PipelineBatcher open(LivePipeline pipeline) {
        var lane = new PipelineBatcher(pipeline.id(), inbox, pipelines, batches, new Backlog(maxBacklog), gathering);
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

    private void keepScanning() {
        try {
            Thread.sleep(RESCAN);
            while (true) {
                long began = System.nanoTime();
                try {
                    scan();
                } catch (RuntimeException e) {
                    LOG.warn("The inbox could not be scanned: {}", e.toString());
                }
                Thread.sleep(Duration.ofNanos(Math.clamp(
                        (System.nanoTime() - began) * REST_FOR_EACH_SCAN, RESCAN.toNanos(), LONGEST_REST.toNanos())));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
