package dev.sluice.runtime.platform.temporal;

import io.grpc.StatusRuntimeException;
import io.temporal.api.workflowservice.v1.DescribeNamespaceRequest;
import io.temporal.client.WorkflowClient;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;

/** Finds out why a Temporal that is running will not work for Sluice, and which setting mends that. */
public final class TemporalDiagnosis {
    private static final int WAIT_SECONDS = 3;

    private TemporalDiagnosis() {}

    /** Empty if it works, or merely does not answer. */
    public static Optional<String> of(Temporal temporal) {
        WorkflowClient client = temporal.client();
        String namespace = client.getOptions().getNamespace();
        try {
            client.getWorkflowServiceStubs()
                    .blockingStub()
                    .withDeadlineAfter(WAIT_SECONDS, TimeUnit.SECONDS)
                    .describeNamespace(DescribeNamespaceRequest.newBuilder()
                            .setNamespace(namespace)
                            .build());
            return Optional.empty();
        } catch (StatusRuntimeException e) {
            return switch (e.getStatus().getCode()) {
                case NOT_FOUND ->
                    Optional.of("Temporal has no namespace " + namespace + ". Create it, or set temporal.namespace.");
                case UNAUTHENTICATED, PERMISSION_DENIED ->
                    Optional.of("Temporal does not let Sluice into the namespace " + namespace
                            + ". Check temporal.apiKey or temporal.certificateFile, and temporal.namespace.");
                default -> handshake(e);
            };
        }
    }

    private static Optional<String> handshake(Throwable fault) {
        for (Throwable cause = fault; cause != null; cause = cause.getCause()) {
            if (cause instanceof SSLException) {
                return Optional.of("TLS with Temporal fails. Check temporal.tls, that temporal.caFile and"
                        + " temporal.serverName fit its certificate, and whether it wants temporal.certificateFile.");
            }
        }
        return Optional.empty();
    }
}
