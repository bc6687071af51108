package dev.sluice.runtime.source.files.run;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Sorts;
import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import io.temporal.api.enums.v1.WorkflowIdConflictPolicy;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.bson.conversions.Bson;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sees to it that the oldest few active runs of each pipeline have a workflow, and queues the runs whose pipeline takes
 * files again. It works from what is stored, so it also mends whatever a crash or a lost workflow left undone.
 */
final class RunLauncher implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RunLauncher.class);
    /** Bounds the memory that a flood of files takes, without letting one pipeline wait for another. */
    private static final int RUNS_PER_PIPELINE = 4;

    private static final long SMALL_BYTES = 256 << 10;
    private static final Duration LOOK_EVERY = Duration.ofSeconds(5);
    private static final Duration TRUST_WORKFLOW_FOR = Duration.ofMinutes(1);
    private static final String PIPELINE = "owner.pipelineId";
    private static final Bson WAITING = and(eq("status", Status.HELD), eq("hold", Hold.PIPELINE));

    private final MongoCollection<Run> runs;
    private final RunStore store;
    private final Pipelines pipelines;
    private final WorkflowClient temporal;
    private final Semaphore wakeUps = new Semaphore(1);
    private final Set<String> duePipelines = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean allDue = new AtomicBoolean(true);
    private final Map<String, Instant> started = new ConcurrentHashMap<>();
    private final ExecutorService starters = Executors.newVirtualThreadPerTaskExecutor();
    private final Thread thread = Thread.ofVirtual().name("run-launcher").unstarted(this::work);

    RunLauncher(MongoDatabase database, RunStore store, Pipelines pipelines, WorkflowClient temporal) {
        this.runs = database.getCollection(RunStore.COLLECTION, Run.class);
        this.store = store;
        this.pipelines = pipelines;
        this.temporal = temporal;
    }

    void start() {
        thread.start();
    }

    /** Returns at once. */
    void wake() {
        allDue.set(true);
        wakeUps.release();
    }

    /** For when one pipeline has a new run, or room for one. Returns at once. */
    void wakeFor(String pipelineId) {
        duePipelines.add(pipelineId);
        wakeUps.release();
    }

    /** A run that was held for its pipeline may have missed the news that it can go on. */
    void ended(Run run) {
        if (run.status() == Status.HELD || run.owner() == null) {
            wake();
        } else {
            wakeFor(run.pipelineId());
        }
    }

    @Override
    public void close() {
        thread.interrupt();
        starters.shutdownNow();
    }

    private void work() {
        try {
            long nextLook = System.nanoTime();
            while (true) {
                if (wakeUps.tryAcquire(nextLook - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                    wakeUps.drainPermits();
                }
                List<String> due = List.copyOf(duePipelines);
                due.forEach(duePipelines::remove);
                if (allDue.getAndSet(false) || System.nanoTime() - nextLook >= 0) {
                    nextLook = System.nanoTime() + LOOK_EVERY.toNanos();
                    started.values().removeIf(at -> at.plus(TRUST_WORKFLOW_FOR).isBefore(Instant.now()));
                    trying(() -> forEach(pipelinesWith(WAITING), this::release));
                    trying(() -> forEach(pipelinesWith(RunStore.ACTIVE), this::launch));
                } else {
                    trying(() -> forEach(due, this::launch));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private List<String> pipelinesWith(Bson someRuns) {
        return runs.distinct(PIPELINE, someRuns, String.class).into(new ArrayList<>());
    }

    private void forEach(List<String> pipelineIds, Consumer<LivePipeline> action) {
        if (!pipelineIds.isEmpty()) {
            pipelines.refresh();
        }
        pipelineIds.forEach(id -> trying(() -> pipelines.byId(id).ifPresent(action)));
    }

    private void release(LivePipeline pipeline) {
        if (RunOutcome.heldBy(pipeline).isEmpty()) {
            runs.find(and(WAITING, eq(PIPELINE, pipeline.id())))
                    .sort(Sorts.ascending("execution.queuedAt"))
                    .forEach(run -> store.requeue(run, false, run.execution().limited(), FileOptions.DETECT));
        }
    }

    private void launch(LivePipeline pipeline) {
        List<Run> due = runs.find(and(RunStore.ACTIVE, eq(PIPELINE, pipeline.id())))
                .sort(Sorts.ascending("execution.queuedAt"))
                .limit(RUNS_PER_PIPELINE)
                .into(new ArrayList<>());
        for (Run run : due) {
            if (started.putIfAbsent(run.workflowId(), Instant.now()) == null) {
                starters.execute(() -> trying(() -> start(run, pipeline)));
            }
        }
    }

    private void start(Run run, LivePipeline pipeline) {
        // A small run that lasts changes hands while it delivers, which only a database does not mind.
        boolean small = run.bytes() <= SMALL_BYTES
                && run.status() == Status.QUEUED
                && InFlightBatches.goesToDatabasesAlone(pipeline);
        try {
            temporal.newUntypedWorkflowStub(
                            FileWorkflow.NAME,
                            WorkflowOptions.newBuilder()
                                    .setWorkflowId(run.workflowId())
                                    .setTaskQueue(pipeline.taskQueue())
                                    .setWorkflowIdConflictPolicy(
                                            WorkflowIdConflictPolicy.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING)
                                    .setDisableEagerExecution(false)
                                    .build())
                    .start(new FileWorkflow.Job(run.id(), run.execution().number(), small));
        } catch (RuntimeException e) {
            started.remove(run.workflowId());
            throw e;
        }
    }

    private static void trying(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            if (!Thread.currentThread().isInterrupted()) {
                LOG.warn("Queued file runs wait: {}", e.toString());
            }
        }
    }
}
