package dev.sluice.benchmarks.events;

import io.temporal.activity.ActivityInterface;
import io.temporal.activity.ActivityOptions;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import java.time.Duration;

/** What one would write on Temporal without Sluice. */
public final class PeerWorkflows {
    private PeerWorkflows() {}

    /** Only {@code store} does any work, which favours the peer. */
    @ActivityInterface
    public interface Steps {
        String pass(String message);

        void store(String message);
    }

    /** One workflow with one activity. */
    @WorkflowInterface
    public interface Single {
        @WorkflowMethod
        void run(String message);
    }

    /** The first of three workflows, which have seven activities between them. */
    @WorkflowInterface
    public interface Route {
        @WorkflowMethod
        void run(String message);
    }

    @WorkflowInterface
    public interface Transform {
        @WorkflowMethod
        String run(String message);
    }

    @WorkflowInterface
    public interface Deliver {
        @WorkflowMethod
        void run(String message);
    }

    public static final class SingleDefinition implements Single {
        @Override
        public void run(String message) {
            steps().pass(message);
        }
    }

    public static final class RouteDefinition implements Route {
        @Override
        public void run(String message) {
            Steps steps = steps();
            String changed = Workflow.newChildWorkflowStub(Transform.class).run(steps.pass(steps.pass(message)));
            Workflow.newChildWorkflowStub(Deliver.class).run(changed);
        }
    }

    public static final class TransformDefinition implements Transform {
        @Override
        public String run(String message) {
            Steps steps = steps();
            return steps.pass(steps.pass(message));
        }
    }

    public static final class DeliverDefinition implements Deliver {
        @Override
        public void run(String message) {
            Steps steps = steps();
            steps.store(steps.pass(steps.pass(message)));
        }
    }

    private static Steps steps() {
        return Workflow.newActivityStub(
                Steps.class,
                ActivityOptions.newBuilder()
                        .setStartToCloseTimeout(Duration.ofMinutes(2))
                        .build());
    }
}
