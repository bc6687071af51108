package dev.sluice.runtime.run;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Sorts;
import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.read.FileOptions;
import dev.sluice.runtime.pipeline.LivePipeline;
import dev.sluice.runtime.pipeline.Pipelines;
import io.temporal.api.enums.v1.WorkflowIdConflictPolicy;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.bson.conversions.Bson;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sees to it that the oldest few active runs of each pipeline have a workflow, and queues the runs whose pipeline takes
 * files again. It works from what is stored, so it also mends whatever a crash or a lost workflow left undone.
 */
final class Launcher implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Launcher.class);
    /** Bounds the memory that a flood of files takes, without letting one pipeline wait for another. */
    private static final int RUNS_PER_PIPELINE = 4;

    private static final Duration LOOK_EVERY = Duration.ofSeconds(5);
    private static final Duration TRUST_WORKFLOW_FOR = Duration.ofMinutes(1);
    private static final String PIPELINE = "owner.pipelineId";
    private static final Bson WAITING = and(eq("status", Status.HELD), eq("hold", Hold.PIPELINE));

    private final MongoCollection<Run> runs;
    private final RunStore store;
    private final Pipelines pipelines;
    private final WorkflowClient temporal;
    private final Semaphore wakeUps = new Semaphore(1);
    private final Map<String, Instant> started = new HashMap<>();
    private final Thread thread = Thread.ofVirtual().name("run-launcher").unstarted(this::work);

    Launcher(MongoDatabase database, RunStore store, Pipelines pipelines, WorkflowClient temporal) {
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
        wakeUps.release();
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private void work() {
        try {
            while (true) {
                if (wakeUps.tryAcquire(LOOK_EVERY.toMillis(), TimeUnit.MILLISECONDS)) {
                    wakeUps.drainPermits();
                }
                started.values().removeIf(at -> at.plus(TRUST_WORKFLOW_FOR).isBefore(Instant.now()));
                forEachPipeline(WAITING, this::release);
                forEachPipeline(RunStore.ACTIVE, this::launch);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void forEachPipeline(Bson withRuns, Consumer<LivePipeline> action) {
        trying(() -> {
            List<String> ids = runs.distinct(PIPELINE, withRuns, String.class).into(new ArrayList<>());
            if (!ids.isEmpty()) {
                pipelines.refresh();
            }
            ids.forEach(id -> trying(() -> pipelines.byId(id).ifPresent(action)));
        });
    }

    private void release(LivePipeline pipeline) {
        if (Ending.heldBy(pipeline).isEmpty()) {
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
            if (!started.containsKey(run.workflowId())) {
                temporal.newUntypedWorkflowStub(
                                FileWorkflow.NAME,
                                WorkflowOptions.newBuilder()
                                        .setWorkflowId(run.workflowId())
                                        .setTaskQueue(pipeline.taskQueue())
                                        .setWorkflowIdConflictPolicy(
                                                WorkflowIdConflictPolicy.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING)
                                        .build())
                        .start(new FileWorkflow.Job(run.id(), run.execution().number()));
                started.put(run.workflowId(), Instant.now());
            }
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
