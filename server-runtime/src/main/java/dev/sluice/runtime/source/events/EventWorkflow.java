package dev.sluice.runtime.source.events;

import dev.sluice.runtime.work.Workflows;
import io.temporal.activity.ActivityInterface;
import io.temporal.activity.ActivityMethod;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import java.time.Duration;

/** One batch of events. Its names and its argument lie in Temporal's history, so they are a stored format. */
@WorkflowInterface
public interface EventWorkflow {
    String NAME = "EventWorkflow";

    /** Returns how many events it took from the inbox. */
    @WorkflowMethod(name = NAME)
    int run(Batch batch);

    /** Where the events lie, and which version of the pipeline they run through. */
    record Batch(String pipelineId, int pipelineVersion, String batchId) {}

    @ActivityInterface
    interface Activities {
        @ActivityMethod(name = "ProcessEvents")
        int process(Batch batch);
    }

    final class Definition implements EventWorkflow {
        private final Activities activities =
                Workflow.newActivityStub(Activities.class, Workflows.activityOptions(Duration.ofDays(7)));

        @Override
        public int run(Batch batch) {
            return activities.process(batch);
        }
    }
}
