package dev.sluice.runtime.ingest;

import dev.sluice.runtime.pipeline.LivePipeline;
import dev.sluice.runtime.pipeline.Pipelines;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives each pipeline a lane of its own, so that one that is stuck never delays another. */
final class Dispatcher implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);

    private static final Duration RESCAN = Duration.ofSeconds(1);

    /** A vast inbox takes a while to count, and is counted less often. */
    private static final int REST_FOR_EACH_SCAN = 10;

    private static final Duration LONGEST_REST = Duration.ofSeconds(10);

    private final Inbox inbox;
    private final Pipelines pipelines;
    private final Batches batches;
    private final int maxBacklog;
    private final Gathering gathering = new Gathering();

    private final ConcurrentMap<String, Lane> lanes = new ConcurrentHashMap<>();
    private final Thread scanner = Thread.ofVirtual().name("inbox-scanner").unstarted(this::keepScanning);

    Dispatcher(Inbox inbox, Pipelines pipelines, Batches batches, int maxBacklog) {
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

    Lane lane(LivePipeline pipeline) {
        return lanes.computeIfAbsent(pipeline.id(), _ -> open(pipeline));
    }

    /** A pipeline may no longer be paused. */
    void catalogChanged() {
        lanes.values().forEach(Lane::wake);
    }

    void closeLane(String pipelineId) {
        Lane lane = lanes.remove(pipelineId);
        if (lane != null) {
            lane.close();
        }
    }

    @Override
    public void close() {
        scanner.interrupt();
        lanes.values().forEach(Lane::close);
    }

    private Lane open(LivePipeline pipeline) {
        var lane = new Lane(pipeline.id(), inbox, pipelines, batches, new Backlog(maxBacklog), gathering);
        lane.start();
        return lane;
    }

    /** Finds what no request to this process announced: the events of others, living or killed, and late writes. */
    private void scan() {
        Map<String, Backlog.Mark> marks = new HashMap<>();
        lanes.forEach((id, lane) -> marks.put(id, lane.backlog().mark()));
        Map<String, Waiting.Pile> piles = inbox.piles();
        piles.keySet().forEach(id -> pipelines.byId(id).map(this::lane).ifPresent(Lane::wake));
        lanes.forEach((id, lane) -> {
            if (pipelines.byId(id).isEmpty()) {
                closeLane(id);
            }
            Waiting.Pile pile = piles.get(id);
            lane.backlog().correct(pile == null ? 0 : pile.events(), marks.getOrDefault(id, Backlog.Mark.START));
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
