package dev.sluice.runtime.platform.temporal;

import dev.sluice.runtime.platform.health.ServiceProbe;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.temporal.serviceclient.WorkflowServiceStubs;
import java.util.Set;

/** While Temporal is silent, fails at once the calls for which a request may be waiting. Workers keep trying. */
record TemporalCircuitBreaker(ServiceProbe pulse) implements ClientInterceptor {
    private static final Set<String> AWAITED = Set.of(
            "StartWorkflowExecution",
            "TerminateWorkflowExecution",
            "RequestCancelWorkflowExecution",
            "SignalWorkflowExecution",
            "DescribeWorkflowExecution",
            "DescribeTaskQueue");

    /** A refusal is an answer too. */
    static boolean answers(WorkflowServiceStubs service) {
        try {
            service.healthCheck();
            return true;
        } catch (StatusRuntimeException e) {
            Status.Code code = e.getStatus().getCode();
            return code != Status.Code.UNAVAILABLE && code != Status.Code.DEADLINE_EXCEEDED;
        }
    }

    @Override
    public <Q, R> ClientCall<Q, R> interceptCall(MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
        if (pulse.isUnresponsive() && AWAITED.contains(String.valueOf(method.getBareMethodName()))) {
            // The SDK would try UNAVAILABLE again for ten seconds, so that goes in as the cause.
            throw Status.FAILED_PRECONDITION
                    .withDescription("Temporal does not answer")
                    .withCause(Status.UNAVAILABLE.asRuntimeException())
                    .asRuntimeException();
        }
        return next.newCall(method, options);
    }
}
