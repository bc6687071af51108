package dev.sluice.runtime.platform.temporal;

import dev.sluice.runtime.platform.health.ServiceProbe;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import java.util.Set;

/**
 * While Temporal is unresponsive, fails at once the calls that an API request may be waiting for. Workers keep polling.
 */
record TemporalCircuitBreaker(ServiceProbe probe) implements ClientInterceptor {
    private static final Set<String> FAIL_FAST_METHODS = Set.of(
            "StartWorkflowExecution",
            "TerminateWorkflowExecution",
            "RequestCancelWorkflowExecution",
            "SignalWorkflowExecution",
            "DescribeWorkflowExecution",
            "DescribeTaskQueue");

    @Override
    public <Q, R> ClientCall<Q, R> interceptCall(MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
        if (probe.isUnresponsive() && FAIL_FAST_METHODS.contains(String.valueOf(method.getBareMethodName()))) {
            // The SDK would try UNAVAILABLE again for ten seconds, so that goes in as the cause.
            throw Status.FAILED_PRECONDITION
                    .withDescription("Temporal does not answer")
                    .withCause(Status.UNAVAILABLE.asRuntimeException())
                    .asRuntimeException();
        }
        return next.newCall(method, options);
    }
}
