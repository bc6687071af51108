package dev.sluice.runtime.failure.replay;

import dev.sluice.runtime.work.Workflows;
import io.temporal.activity.ActivityInterface;
import io.temporal.activity.ActivityMethod;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import java.time.Duration;

/**
 * Drives a replay from its start, or a resume, until it pauses or ends. Its names and its arguments lie in Temporal's
 * history, so they are a stored format; they hold no records.
 */
@WorkflowInterface
public interface ReplayWorkflow {
    String NAME = "ReplayWorkflow";

    @WorkflowMethod(name = NAME)
    void run(Round round);

    record Round(String jobId, int number) {
        String workflowId() {
            return "replay-" + jobId + "-" + number;
        }
    }

    /** {@code waitMillis} keeps the job within its rate limit. */
    record Next(boolean over, long waitMillis) {
        static final Next OVER = new Next(true, 0);
        static final Next AT_ONCE = new Next(false, 0);
    }

    @ActivityInterface
    interface Activities {
        /** Selects some records, or sends one batch. It can be repeated at any point. */
        @ActivityMethod(name = "AdvanceReplay")
        Next advance(Round round);
    }

    final class Definition implements ReplayWorkflow {
        /** Keeps the history short, however many records there are. */
        static final int STEPS_IN_ONE_HISTORY = 100;

        private final Activities activities =
                Workflow.newActivityStub(Activities.class, Workflows.activityOptions(Duration.ofDays(1)));

        @Override
        public void run(Round round) {
            for (int step = 0; step < STEPS_IN_ONE_HISTORY; step++) {
                Next next = activities.advance(round);
                if (next.over()) {
                    return;
                }
                if (next.waitMillis() > 0) {
                    Workflow.sleep(next.waitMillis());
                }
            }
            Workflow.continueAsNew(round);
        }
    }
}
