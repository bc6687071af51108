package dev.sluice.runtime.source.events;

import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import io.temporal.api.enums.v1.WorkflowIdConflictPolicy;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;

/** Runs claimed batches as workflows. */
final class EventWorkflows {
    private final WorkflowClient temporal;

    EventWorkflows(WorkflowClient temporal) {
        this.temporal = temporal;
    }

    static String workflowId(String batchId) {
        return "events-" + batchId;
    }

    /** Starts the batch's workflow, or joins it if it is running, and returns how many events it took from the inbox. */
    int run(LivePipeline pipeline, String batchId) {
        WorkflowStub workflow = temporal.newUntypedWorkflowStub(
                EventWorkflow.NAME,
                WorkflowOptions.newBuilder()
                        .setWorkflowId(workflowId(batchId))
                        .setTaskQueue(pipeline.taskQueue())
                        .setWorkflowIdConflictPolicy(WorkflowIdConflictPolicy.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING)
                        // A worker of this process, if it has one for the queue, gets the first task in the answer.
                        .setDisableEagerExecution(false)
                        .build());
        workflow.start(new EventWorkflow.Batch(pipeline.id(), pipeline.version(), batchId));
        return workflow.getResult(Integer.class);
    }
}
