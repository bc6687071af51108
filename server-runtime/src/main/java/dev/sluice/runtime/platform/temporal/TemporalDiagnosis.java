package dev.sluice.runtime.platform.temporal;

import io.grpc.StatusRuntimeException;
import io.temporal.api.workflowservice.v1.DescribeNamespaceRequest;
import io.temporal.client.WorkflowClient;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Finds out why a running Temporal refuses Sluice, and which setting fixes that. */
public final class TemporalDiagnosis {
    private static final int WAIT_SECONDS = 3;

    private TemporalDiagnosis() {}

    /** Empty if Temporal accepts Sluice, or does not answer at all. */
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
            if (ExceptionUtils.indexOfType(e, SSLException.class) >= 0) {
                return Optional.of("TLS with Temporal fails. Check temporal.tls, that temporal.caFile and"
                        + " temporal.serverName fit its certificate, and whether it wants temporal.certificateFile.");
            }
            return switch (e.getStatus().getCode()) {
                case NOT_FOUND ->
                    Optional.of("Temporal has no namespace " + namespace + ". Create it, or set temporal.namespace.");
                case UNAUTHENTICATED, PERMISSION_DENIED ->
                    Optional.of("Temporal does not let Sluice into the namespace " + namespace
                            + ". Check temporal.apiKey or temporal.certificateFile, and temporal.namespace.");
                default -> Optional.empty();
            };
        }
    }
}
