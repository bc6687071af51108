package dev.sluice.runtime.failure.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.runtime.failure.replay.ReplayWorkflow.Next;
import dev.sluice.runtime.platform.temporal.Temporal;
import io.temporal.client.WorkflowClientOptions;
import io.temporal.client.WorkflowOptions;
import io.temporal.testing.TestEnvironmentOptions;
import io.temporal.testing.TestWorkflowEnvironment;
import io.temporal.worker.Worker;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ReplayWorkflowTest {
    @Test
    void aLongReplayKeepsItsHistoryShort() {
        int steps = ReplayWorkflow.Definition.STEPS_IN_ONE_HISTORY + 1;
        var taken = new AtomicInteger();
        ReplayWorkflow.Activities counting = _ -> taken.incrementAndGet() == steps ? Next.OVER : Next.AT_ONCE;
        try (var temporal = TestWorkflowEnvironment.newInstance(TestEnvironmentOptions.newBuilder()
                .setWorkflowClientOptions(WorkflowClientOptions.newBuilder()
                        .setDataConverter(Temporal.payloads())
                        .build())
                .build())) {
            Worker worker = temporal.newWorker("default");
            worker.registerWorkflowImplementationTypes(ReplayWorkflow.Definition.class);
            worker.registerActivitiesImplementations(counting);
            temporal.start();

            temporal.getWorkflowClient()
                    .newWorkflowStub(
                            ReplayWorkflow.class,
                            WorkflowOptions.newBuilder()
                                    .setTaskQueue("default")
                                    .setWorkflowId("long")
                                    .build())
                    .run(new ReplayWorkflow.Round("job", 1));

            assertThat(taken).hasValue(steps);
            assertThat(temporal.getWorkflowClient().fetchHistory("long").getEvents())
                    .hasSizeLessThan(20);
        }
    }
}
