package dev.sluice.runtime.catalog.deletion;

import dev.sluice.domain.api.DeletionApi.Kind;
import dev.sluice.runtime.catalog.pipeline.DeletedPipeline;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.PipelineStore;
import dev.sluice.runtime.catalog.tenant.CatalogWrites;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts what the features hold for a pipeline, and has them clear it away once the pipeline is deleted. */
public final class DeletionCleanup implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DeletionCleanup.class);
    private static final Duration LOOK_EVERY = Duration.ofSeconds(5);
    /** Longer than any request or batch that began before the deletion can go on writing. */
    private static final Duration STRAGGLERS = Duration.ofMinutes(3);

    private final PipelineStore store;
    private final List<PendingWork> features = new CopyOnWriteArrayList<>();
    private final Semaphore news = new Semaphore(0);
    private final Thread thread = Thread.ofVirtual().name("clearance").unstarted(this::run);

    public DeletionCleanup(PipelineStore store) {
        this.store = store;
    }

    public void add(PendingWork holdings) {
        features.add(holdings);
        // Other work turns into failures, which are logged before that work ends. Counted last, none slips through.
        features.sort(Comparator.comparing(each -> each.kind() == Kind.OPEN_FAILURES));
    }

    /** Takes up what an earlier process left unfinished, and what another deletes, as that one may not last. */
    public void start(CatalogWrites catalog) {
        catalog.onChange(this::wake);
        thread.start();
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    Map<Kind, Long> count(List<LivePipeline> pipelines) {
        Map<Kind, Long> counts = new EnumMap<>(Kind.class);
        for (PendingWork feature : features) {
            pipelines.forEach(pipeline -> counts.merge(feature.kind(), feature.count(pipeline.ids()), Long::sum));
        }
        return counts;
    }

    void wake() {
        news.release();
    }

    private void run() {
        try {
            while (true) {
                boolean idle = clearAll();
                if (idle) {
                    news.acquire();
                    news.drainPermits();
                } else if (news.tryAcquire(LOOK_EVERY.toMillis(), TimeUnit.MILLISECONDS)) {
                    news.drainPermits();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** True if there was nothing to clear. */
    private boolean clearAll() {
        try {
            List<DeletedPipeline> due = store.deleted().uncleared();
            due.forEach(this::clear);
            return due.isEmpty();
        } catch (RuntimeException e) {
            complain(e);
            return false;
        }
    }

    private void clear(DeletedPipeline pipeline) {
        boolean last = pipeline.deletedAt().plus(STRAGGLERS).isBefore(Instant.now());
        for (PendingWork feature : features) {
            try {
                feature.discard(pipeline);
            } catch (RuntimeException e) {
                // One service that is down must not keep the other features from clearing up.
                complain(e);
                last = false;
            }
        }
        if (last) {
            store.deleted().markCleared(pipeline);
        }
    }

    private void complain(RuntimeException e) {
        if (!thread.isInterrupted()) {
            LOG.warn("Clearing up after a deleted pipeline will be tried again: {}", e.toString());
        }
    }
}
