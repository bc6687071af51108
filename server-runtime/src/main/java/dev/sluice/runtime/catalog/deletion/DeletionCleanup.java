package dev.sluice.runtime.catalog.deletion;

import dev.sluice.domain.api.DeletionApi.Kind;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.runtime.catalog.pipeline.DeletedPipeline;
import dev.sluice.runtime.catalog.pipeline.DeletedPipelines;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.PipelineClosures;
import dev.sluice.runtime.catalog.tenant.CatalogWrites;
import dev.sluice.runtime.platform.schedule.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Holds each feature's {@link PendingWork}. In the background of every process, it has the features discard the work of
 * deleted pipelines, and reopens pipelines whose deletion died before it was decided.
 */
public final class DeletionCleanup {
    private static final Logger LOG = LoggerFactory.getLogger(DeletionCleanup.class);
    private static final Duration BUSY_INTERVAL = Duration.ofSeconds(5);
    private static final Duration IDLE_INTERVAL = Duration.ofMinutes(10);
    /** Longer than any request or batch that began before the deletion can go on writing. */
    private static final Duration LATE_WRITE_WINDOW = Duration.ofMinutes(3);

    private final DeletedPipelines deleted;
    private final PipelineClosures closures;
    private final List<PendingWork> features = new CopyOnWriteArrayList<>();
    private final List<Consumer<DeletedPipeline>> cleanups = new CopyOnWriteArrayList<>();

    private final List<Consumer<LivePipeline>> preparations = new CopyOnWriteArrayList<>();
    private final List<Predicate<PipelineIds>> awaited = new CopyOnWriteArrayList<>();

    public DeletionCleanup(DeletedPipelines deleted, PipelineClosures closures) {
        this.deleted = deleted;
        this.closures = closures;
    }

    public void add(PendingWork work) {
        features.add(work);
        awaited.add(work::isDelivering);
        // Other work logs its failures before it ends. Counting failures last therefore misses no record.
        features.sort(Comparator.comparing(each -> each.kind() == Kind.OPEN_FAILURES));
    }

    /** For something that may still give a closed pipeline work. A deletion waits until {@code busy} is false. */
    public void waitWhile(Predicate<PipelineIds> busy) {
        awaited.add(busy);
    }

    /** For what is stored for a pipeline and is no work. {@code cleanup} is called as {@link PendingWork#discard} is. */
    public void onDeleted(Consumer<DeletedPipeline> cleanup) {
        cleanups.add(cleanup);
    }

    /** For a cleanup that needs the pipeline's versions or connectors. The deletion may still be refused afterwards. */
    public void beforeDeleting(Consumer<LivePipeline> prepare) {
        preparations.add(prepare);
    }

    void prepare(List<LivePipeline> pipelines) {
        for (LivePipeline pipeline : pipelines) {
            try {
                preparations.forEach(prepare -> prepare.accept(pipeline));
            } catch (RuntimeException e) {
                LOG.warn("Something of {} cannot be cleaned up after its deletion: {}", pipeline.ref(), e.toString());
            }
        }
    }

    public void start(Scheduler scheduler, CatalogWrites catalog) {
        catalog.onChange(
                scheduler.repeat("clean up after deletions", Duration.ZERO, BUSY_INTERVAL, this::cleanUp)::wake);
    }

    Map<Kind, Long> count(List<LivePipeline> pipelines) {
        Map<Kind, Long> counts = new EnumMap<>(Kind.class);
        for (PendingWork feature : features) {
            pipelines.forEach(pipeline -> counts.merge(feature.kind(), feature.count(pipeline.ids()), Long::sum));
        }
        return counts;
    }

    boolean isDelivering(List<LivePipeline> pipelines) {
        return pipelines.stream().anyMatch(pipeline -> awaited.stream().anyMatch(busy -> busy.test(pipeline.ids())));
    }

    /** Returns the time until the next run. */
    private Duration cleanUp() {
        boolean anyClosed = closures.reopenExpired();
        List<DeletedPipeline> due = deleted.uncleared();
        due.forEach(this::discardWork);
        return anyClosed || !due.isEmpty() ? BUSY_INTERVAL : IDLE_INTERVAL;
    }

    private void discardWork(DeletedPipeline pipeline) {
        boolean finished = pipeline.deletedAt().plus(LATE_WRITE_WINDOW).isBefore(Instant.now());
        List<Consumer<DeletedPipeline>> steps = new ArrayList<>(cleanups);
        features.forEach(feature -> steps.add(feature::discard));
        for (Consumer<DeletedPipeline> step : steps) {
            try {
                step.accept(pipeline);
            } catch (RuntimeException e) {
                if (Thread.currentThread().isInterrupted()) {
                    throw e;
                }
                // One service that is down must not keep the other features from cleaning up.
                LOG.warn("Cleaning up after a deleted pipeline will be tried again: {}", e.toString());
                finished = false;
            }
        }
        if (finished) {
            deleted.markCleared(pipeline);
        }
    }
}
