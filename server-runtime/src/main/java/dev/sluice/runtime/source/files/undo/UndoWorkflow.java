package dev.sluice.runtime.source.files.undo;

import dev.sluice.runtime.work.Workflows;
import io.temporal.activity.ActivityInterface;
import io.temporal.activity.ActivityMethod;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import java.time.Duration;

/** Drives an undo until it pauses or ends. Its names and its argument lie in Temporal's history: a stored format. */
@WorkflowInterface
public interface UndoWorkflow {
    String NAME = "UndoWorkflow";

    @WorkflowMethod(name = NAME)
    void run(Round round);

    /** Each start of a run's undo, also after a pause, has a new {@code number}. */
    record Round(String runId, long number) {
        String workflowId() {
            return "undo-" + runId + "-" + number;
        }
    }

    @ActivityInterface
    interface Activities {
        /** It can be repeated at any point. */
        @ActivityMethod(name = "UndoRun")
        void undo(Round round);
    }

    final class Definition implements UndoWorkflow {
        private final Activities activities =
                Workflow.newActivityStub(Activities.class, Workflows.activityOptions(Duration.ofDays(30)));

        @Override
        public void run(Round round) {
            activities.undo(round);
        }
    }
}
