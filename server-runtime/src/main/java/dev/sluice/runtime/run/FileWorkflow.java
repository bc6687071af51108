package dev.sluice.runtime.run;

import dev.sluice.runtime.execution.Heartbeat;
import io.temporal.activity.ActivityInterface;
import io.temporal.activity.ActivityMethod;
import io.temporal.activity.ActivityOptions;
import io.temporal.common.RetryOptions;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import java.time.Duration;

/** One execution of a run. Its names, its argument and its result lie in Temporal's history: a stored format. */
@WorkflowInterface
public interface FileWorkflow {
    String NAME = "FileWorkflow";

    /** Returns the run's counts when this execution ended. */
    @WorkflowMethod(name = NAME)
    Counts run(Job job);

    record Job(String runId, int execution) {}

    @ActivityInterface
    interface Activities {
        @ActivityMethod(name = "LoadFiles")
        Counts load(Job job);
    }

    /** Each try goes on from the run's checkpoint. The activity itself holds a run at which it keeps failing. */
    final class Definition implements FileWorkflow {
        private final Activities activities = Workflow.newActivityStub(
                Activities.class,
                ActivityOptions.newBuilder()
                        .setStartToCloseTimeout(Duration.ofDays(30))
                        .setHeartbeatTimeout(Heartbeat.TIMEOUT)
                        .setRetryOptions(RetryOptions.newBuilder()
                                .setMaximumInterval(Duration.ofSeconds(10))
                                .build())
                        .build());

        @Override
        public Counts run(Job job) {
            return activities.load(job);
        }
    }
}
