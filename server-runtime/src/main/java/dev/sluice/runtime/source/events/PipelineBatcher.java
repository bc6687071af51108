package dev.sluice.runtime.source.events;

import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.platform.schedule.Scheduler;
import dev.sluice.runtime.platform.settings.Timeout;
import dev.sluice.runtime.source.events.InboxClaims.Claim;
import dev.sluice.runtime.work.Workflows;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns one pipeline's waiting events into batches. It lets a batch finish before it claims the next, so batches grow
 * with load and a lone event goes at once. A batch that is slow, as in an outage, is overtaken by a few more.
 *
 * <p>Each process has a batcher for the pipeline, and each follows every open batch, whoever claimed it. So they wait for the
 * same batches, and a killed process leaves nothing that the others would not do anyway.
 */
final class PipelineBatcher implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PipelineBatcher.class);
    private static final int MAX_IN_FLIGHT = 4;
    private static final Duration OVERTAKE_AFTER = Duration.ofSeconds(2);
    private static final Duration PAUSE_AFTER_FAULT = Duration.ofSeconds(1);
    private static final Duration UNTIL_WOKEN = ChronoUnit.FOREVER.getDuration();

    private final String pipelineId;
    private final Inbox inbox;
    private final Pipelines pipelines;
    private final Workflows workflows;
    private final Backlog backlog;
    private final LingerPolicy linger;
    private final Map<String, Scheduler.Task> followed = new ConcurrentHashMap<>();
    private final Scheduler.Task dispatching;
    private volatile boolean closed;

    PipelineBatcher(String pipelineId, Inbox inbox, Workflows workflows, Backlog backlog, LingerPolicy linger) {
        this.pipelineId = pipelineId;
        this.inbox = inbox;
        this.pipelines = workflows.pipelines();
        this.workflows = workflows;
        this.backlog = backlog;
        this.linger = linger;
        dispatching = workflows
                .scheduler()
                .repeat("batch the events of " + pipelineId, UNTIL_WOKEN, PAUSE_AFTER_FAULT, this::run);
    }

    Backlog backlog() {
        return backlog;
    }

    void wake() {
        dispatching.wake();
    }

    @Override
    public void close() {
        closed = true;
        dispatching.close();
        followed.values().forEach(Scheduler.Task::close);
    }

    /** Returns the pause before the next run. After a fault it pauses here, so that arriving events cannot cut that short. */
    private Duration run() {
        try {
            dispatch();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            pauseAfter(e);
            wake();
        }
        return UNTIL_WOKEN;
    }

    private void dispatch() throws InterruptedException {
        while (pipelines.byId(pipelineId).isPresent()) {
            // Taken first, so that a batch that ends while the claims are read is not begun again.
            Set<String> known = Set.copyOf(followed.keySet());
            List<Claim> open = inbox.claims().of(pipelineId);
            List<Claim> others = open.stream()
                    .filter(claim -> !known.contains(claim.batchId()))
                    .toList();
            if (!others.isEmpty()) {
                pipelines.refresh();
                followAndLinger(others);
                continue;
            }
            Optional<Claim> next =
                    open.size() >= MAX_IN_FLIGHT || current().pipeline().paused()
                            ? Optional.empty()
                            : inbox.next(pipelineId, open);
            if (next.isEmpty()) {
                return;
            }
            // An edit or a pause that another process answered before these events came must hold for them.
            pipelines.refresh();
            if (!current().pipeline().paused() && inbox.claims().add(pipelineId, next.get())) {
                followAndLinger(List.of(next.get()));
            }
        }
    }

    /** Returns when it is time for the next batch. */
    private void followAndLinger(List<Claim> claims) throws InterruptedException {
        long began = System.nanoTime();
        if (current().pipeline().writesObjects()) {
            followBriefly(claims);
            Thread.sleep(backlog.size() < Inbox.BATCH_EVENTS ? Timeout.OBJECT_LINGER.get() : Duration.ZERO);
            return;
        }
        linger.batcherBusy();
        try {
            linger.await(backlog, began, followBriefly(claims));
        } finally {
            linger.batcherIdle();
        }
    }

    /** Gives how many events were finished before the next batch may overtake. */
    private int followBriefly(List<Claim> claims) throws InterruptedException {
        Semaphore done = new Semaphore(0);
        var events = new AtomicInteger();
        for (Claim claim : claims) {
            Runnable follow = () -> {
                events.addAndGet(follow(claim));
                done.release();
            };
            // The task removes its entry when it ends, and that waits until the entry has been made.
            followed.computeIfAbsent(
                    claim.batchId(), id -> workflows.scheduler().after("follow batch " + id, Duration.ZERO, follow));
        }
        if (!done.tryAcquire(claims.size(), OVERTAKE_AFTER.toMillis(), TimeUnit.MILLISECONDS)) {
            LOG.debug("A batch of the pipeline {} is slow, and the next may overtake it", pipelineId);
        }
        return events.get();
    }

    /** Gives how many events the batch had. After a fault it stays claimed, and so is followed again. */
    private int follow(Claim claim) {
        try {
            LivePipeline pipeline = current();
            var batch = new EventWorkflow.Batch(pipelineId, pipeline.version(), claim.batchId());
            int events = workflows
                    .start(pipeline, new Workflows.Start(EventWorkflow.NAME, claim.workflowId(), batch))
                    .getResult(Integer.class);
            backlog.finished(events);
            return events;
        } catch (RuntimeException e) {
            pauseAfter(e);
            return 0;
        } finally {
            followed.remove(claim.batchId());
            wake();
        }
    }

    private LivePipeline current() {
        return pipelines.byId(pipelineId).orElseThrow();
    }

    private void pauseAfter(RuntimeException e) {
        if (closed) {
            return;
        }
        LOG.warn("Events of the pipeline {} wait in the inbox: {}", pipelineId, e.toString());
        try {
            Thread.sleep(PAUSE_AFTER_FAULT);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
