package dev.sluice.runtime.ingest;

import dev.sluice.runtime.pipeline.LivePipeline;
import dev.sluice.runtime.pipeline.Pipelines;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns one pipeline's waiting events into batches. It lets a batch finish before it claims the next, so batches grow
 * with load and a lone event goes at once. A batch that is slow, as in an outage, is overtaken by a few more.
 */
final class Lane implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Lane.class);
    private static final int MAX_IN_FLIGHT = 4;
    private static final Duration OVERTAKE_AFTER = Duration.ofSeconds(2);
    private static final Duration GATHER_FOR_OBJECTS = Duration.ofSeconds(5);
    private static final Duration PAUSE_AFTER_FAULT = Duration.ofSeconds(1);

    private final String pipelineId;
    private final Inbox inbox;
    private final Pipelines pipelines;
    private final Batches batches;
    private final Backlog backlog;
    private final Set<String> inFlight = ConcurrentHashMap.newKeySet();
    private final BlockingQueue<Boolean> bell = new ArrayBlockingQueue<>(1);
    private final AtomicBoolean inspect = new AtomicBoolean(true);
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();

    Lane(String pipelineId, Inbox inbox, Pipelines pipelines, Batches batches, Backlog backlog) {
        this.pipelineId = pipelineId;
        this.inbox = inbox;
        this.pipelines = pipelines;
        this.batches = batches;
        this.backlog = backlog;
    }

    void start() {
        threads.execute(this::run);
    }

    /** False if the backlog is full. Else {@link #arrived} must follow. */
    boolean admit(int events) {
        return backlog.admit(events);
    }

    void arrived(int events, boolean stored) {
        backlog.arrived(events, stored);
        wake();
    }

    /** Has the lane look for batches that nobody is following, such as those of a runtime that was killed. */
    void inspect() {
        inspect.set(true);
        wake();
    }

    void wake() {
        bell.offer(true);
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private void run() {
        try {
            while (!threads.isShutdown()) {
                bell.take();
                try {
                    dispatch();
                } catch (RuntimeException e) {
                    complain(e);
                    inspect();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void dispatch() throws InterruptedException {
        if (inspect.getAndSet(false)) {
            Set<String> followed = Set.copyOf(inFlight);
            inbox.batches(pipelineId).stream()
                    .filter(id -> !followed.contains(id))
                    .forEach(this::launch);
        }
        while (inFlight.size() < MAX_IN_FLIGHT
                && pipelines
                        .byId(pipelineId)
                        .filter(live -> !live.pipeline().paused())
                        .isPresent()) {
            Optional<String> claimed = inbox.claim(pipelineId);
            if (claimed.isEmpty()) {
                if (inFlight.isEmpty() && backlog.size() > 0) {
                    backlog.correct(inbox.count(pipelineId));
                }
                return;
            }
            if (!launch(claimed.get()).await(OVERTAKE_AFTER.toMillis(), TimeUnit.MILLISECONDS)) {
                LOG.debug("The batch {} is slow, and the next may overtake it", claimed.get());
            }
            if (current().pipeline().writesObjects() && backlog.size() < Inbox.BATCH_EVENTS) {
                Thread.sleep(GATHER_FOR_OBJECTS);
            }
        }
    }

    private CountDownLatch launch(String batchId) {
        var done = new CountDownLatch(1);
        inFlight.add(batchId);
        threads.execute(() -> {
            try {
                backlog.finished(batches.run(current(), batchId));
            } catch (RuntimeException e) {
                // The batch stays claimed, and the next inspection follows it again.
                complain(e);
                inspect.set(true);
            } finally {
                inFlight.remove(batchId);
                done.countDown();
                wake();
            }
        });
        return done;
    }

    private LivePipeline current() {
        return pipelines.byId(pipelineId).orElseThrow();
    }

    private void complain(RuntimeException e) {
        if (threads.isShutdown()) {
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
