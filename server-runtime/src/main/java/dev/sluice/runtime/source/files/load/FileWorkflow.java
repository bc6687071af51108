package dev.sluice.runtime.source.files.load;

import dev.sluice.runtime.work.RecordCounts;
import dev.sluice.runtime.work.Workflows;
import io.temporal.activity.ActivityInterface;
import io.temporal.activity.ActivityMethod;
import io.temporal.activity.LocalActivityOptions;
import io.temporal.common.RetryOptions;
import io.temporal.failure.ActivityFailure;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One execution of a run. Its names, its argument and its result lie in Temporal's history: a stored format. */
@WorkflowInterface
public interface FileWorkflow {
    String NAME = "FileWorkflow";

    /** Returns the run's counts when this execution ended. */
    @WorkflowMethod(name = NAME)
    RecordCounts run(Job job);

    /** {@code small} says that the run should be over in a moment. The first release wrote no such field. */
    record Job(String runId, int execution, boolean small) {}

    @ActivityInterface
    interface Activities {
        @ActivityMethod(name = "LoadFiles")
        RecordCounts load(Job job);

        /** For a local activity. Null if the run needs the ordinary activity after all. */
        @ActivityMethod(name = "LoadSmallFiles")
        @Nullable
        RecordCounts loadSmall(Job job);
    }

    /** Each try goes on from the run's checkpoint. The activity itself holds a run at which it keeps failing. */
    final class Definition implements FileWorkflow {
        private final Activities activities =
                Workflow.newActivityStub(Activities.class, Workflows.activityOptions(Duration.ofDays(30)));

        /** It takes a third of Temporal's steps, but has no heartbeat, so a run that lasts is taken over by the other kind. */
        private final Activities local = Workflow.newLocalActivityStub(
                Activities.class,
                LocalActivityOptions.newBuilder()
                        .setScheduleToCloseTimeout(Duration.ofSeconds(5))
                        .setRetryOptions(
                                RetryOptions.newBuilder().setMaximumAttempts(1).build())
                        .build());

        @Override
        public RecordCounts run(Job job) {
            RecordCounts counts = job.small() ? loadLocally(job) : null;
            return counts == null ? activities.load(job) : counts;
        }

        private @Nullable RecordCounts loadLocally(Job job) {
            try {
                return local.loadSmall(job);
            } catch (ActivityFailure e) {
                return null;
            }
        }
    }
}
