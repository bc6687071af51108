package dev.sluice.runtime.work;

import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.platform.schedule.Scheduler;
import dev.sluice.runtime.platform.settings.Timeout;
import dev.sluice.runtime.platform.temporal.Temporal;
import io.temporal.activity.ActivityOptions;
import io.temporal.api.enums.v1.WorkflowIdConflictPolicy;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import io.temporal.common.RetryOptions;
import java.time.Duration;
import java.util.function.Supplier;

/** Starts and ends the workflows of all stored work, and keeps their activities alive. Thread-safe. */
public record Workflows(Temporal temporal, Pipelines pipelines, Scheduler scheduler) {
    /** The id derives from the stored work, so that starting it twice gives one workflow. */
    public record Start(String type, String id, Object argument) {}

    /** An activity fails only while one of Sluice's own stores does, so it is retried for as long as that takes. */
    public static ActivityOptions activityOptions(Duration timeout) {
        return ActivityOptions.newBuilder()
                .setStartToCloseTimeout(timeout)
                .setHeartbeatTimeout(Timeout.HEARTBEAT.get())
                .setRetryOptions(RetryOptions.newBuilder()
                        .setMaximumInterval(Duration.ofSeconds(10))
                        .build())
                .build();
    }

    /** Starts the workflow on the pipeline's task queue, or joins it if it is running. */
    public WorkflowStub start(LivePipeline pipeline, Start start) {
        WorkflowOptions options = WorkflowOptions.newBuilder()
                .setWorkflowId(start.id())
                .setTaskQueue(pipeline.taskQueue())
                .setWorkflowIdConflictPolicy(WorkflowIdConflictPolicy.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING)
                // A worker of this process, if it has one for the queue, gets the first task in the answer.
                .setDisableEagerExecution(false)
                .build();
        WorkflowStub workflow = temporal.client().newUntypedWorkflowStub(start.type(), options);
        workflow.start(start.argument());
        return workflow;
    }

    /** Runs the body of the current activity with a {@link Heartbeat}. Gives {@code ifStale} if it is fenced off. */
    public <T> T runActivity(Supplier<T> body, T ifStale) {
        // A platform thread keeps its time when busy virtual threads hold every carrier.
        try (var heartbeat = new Heartbeat();
                var _ = scheduler
                        .onPlatformThreads()
                        .every("send heartbeats", Heartbeat.INTERVAL, Heartbeat.INTERVAL, heartbeat::send)) {
            return body.get();
        } catch (StaleWorkerException e) {
            return ifStale;
        }
    }
}
