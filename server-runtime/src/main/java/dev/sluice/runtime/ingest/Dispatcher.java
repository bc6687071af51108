package dev.sluice.runtime.ingest;

import dev.sluice.runtime.pipeline.DeletedPipeline;
import dev.sluice.runtime.pipeline.LivePipeline;
import dev.sluice.runtime.pipeline.Pipelines;
import java.time.Duration;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives each pipeline a lane of its own, so that one that is stuck never delays another. */
final class Dispatcher implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);

    private static final Duration RESCAN = Duration.ofSeconds(10);

    private final Inbox inbox;
    private final Pipelines pipelines;
    private final Batches batches;
    private final int maxBacklog;

    private final ConcurrentMap<String, Lane> lanes = new ConcurrentHashMap<>();
    private final Thread scanner = Thread.ofVirtual().name("inbox-scanner").unstarted(this::scan);

    Dispatcher(Inbox inbox, Pipelines pipelines, Batches batches, int maxBacklog) {
        this.inbox = inbox;
        this.pipelines = pipelines;
        this.batches = batches;
        this.maxBacklog = maxBacklog;
    }

    /** Takes up what the inbox holds. This comes before the first request, as it counts the backlogs. */
    void start() {
        for (String pipelineId : inbox.pipelines()) {
            pipelines
                    .byId(pipelineId)
                    .ifPresent(pipeline -> lanes.put(pipelineId, open(pipeline, inbox.count(pipelineId))));
        }
        scanner.start();
    }

    Lane lane(LivePipeline pipeline) {
        return lanes.computeIfAbsent(pipeline.id(), _ -> open(pipeline, 0));
    }

    /** A pipeline may no longer be paused. */
    void catalogChanged() {
        lanes.values().forEach(Lane::wake);
    }

    void closeLane(DeletedPipeline deleted) {
        Lane lane = lanes.remove(deleted.id());
        if (lane != null) {
            lane.close();
        }
    }

    @Override
    public void close() {
        scanner.interrupt();
        lanes.values().forEach(Lane::close);
    }

    private Lane open(LivePipeline pipeline, long waiting) {
        var backlog = new Backlog(maxBacklog);
        backlog.correct(waiting);

        var lane = new Lane(pipeline.id(), inbox, pipelines, batches, backlog);
        lane.start();
        return lane;
    }

    /** Finds what no request announced: the work of an earlier process, and writes that went through after a timeout. */
    private void scan() {
        try {
            while (true) {
                try {
                    inbox.pipelines()
                            .forEach(id -> pipelines.byId(id).map(this::lane).ifPresent(Lane::inspect));
                } catch (RuntimeException e) {
                    LOG.warn("The inbox could not be scanned: {}", e.toString());
                }
                Thread.sleep(RESCAN);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
