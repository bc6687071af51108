package dev.sluice.runtime.failure.replay;

import dev.sluice.runtime.catalog.pipeline.Pipelines;
import io.temporal.api.enums.v1.WorkflowIdConflictPolicy;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowOptions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sees that each moving job has its workflow. A job is stored first and launched after, so it can be started while
 * Temporal is down, and a crash between the two costs only a few seconds.
 */
final class ReplayLauncher implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ReplayLauncher.class);
    private static final Duration INTERVAL = Duration.ofSeconds(5);

    private final ReplayJobStore jobs;
    private final Pipelines pipelines;
    private final WorkflowClient temporal;
    private final Semaphore news = new Semaphore(0);
    private final Thread thread = Thread.ofVirtual().name("replay-launcher").unstarted(this::run);

    ReplayLauncher(ReplayJobStore jobs, Pipelines pipelines, WorkflowClient temporal) {
        this.jobs = jobs;
        this.pipelines = pipelines;
        this.temporal = temporal;
    }

    void start() {
        thread.start();
    }

    void wake() {
        news.release();
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private void run() {
        try {
            while (true) {
                launchAll();
                if (news.tryAcquire(INTERVAL.toMillis(), TimeUnit.MILLISECONDS)) {
                    news.drainPermits();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void launchAll() {
        try {
            List<ReplayJob> moving = jobs.active();
            if (!moving.isEmpty()) {
                pipelines.refresh();
                moving.forEach(this::launch);
            }
        } catch (RuntimeException e) {
            if (!thread.isInterrupted()) {
                LOG.warn("Replay jobs wait to be launched: {}", e.getMessage());
            }
        }
    }

    private void launch(ReplayJob job) {
        pipelines
                .byId(job.plan().pipelineId())
                .ifPresentOrElse(
                        pipeline -> temporal.newUntypedWorkflowStub(
                                        ReplayWorkflow.NAME,
                                        WorkflowOptions.newBuilder()
                                                .setWorkflowId("replay-" + job.id() + "-" + job.round())
                                                .setTaskQueue(pipeline.taskQueue())
                                                .setWorkflowIdConflictPolicy(
                                                        WorkflowIdConflictPolicy
                                                                .WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING)
                                                .build())
                                .start(new ReplayWorkflow.Round(job.id(), job.round())),
                        () -> jobs.update(job.id(), ReplayJob::abandon));
    }
}
