package dev.sluice.runtime.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.json.Json;
import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.TestRuntime;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowExecutionMetadata;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records a release's fixture. Its name keeps it out of the suite; docs/contributing.md says how to run it. */
class RecordRelease {
    private static final List<String> SECRETS = List.of(
            "admin-token",
            "webhook-token",
            "mongodb-password",
            "mongodb-key",
            "minio-access-key",
            "minio-secret-key",
            "activemq-password");

    private final Set<String> closed = new HashSet<>();

    @Test
    void record(@TempDir Path scratch) throws Exception {
        ReleaseFixture fixture = ReleaseFixture.of(property("release"));
        assertThat(fixture.folder()).as("a release is recorded once").doesNotExist();
        try (TestRuntime runtime = WorkInFlight.settings().build();
                var sink = new HttpSink()) {
            // These are committed, and must not look like anyone's.
            SECRETS.forEach(name -> PrivateFiles.write(runtime.home().secrets().resolve(name), "notasecret\n"));
            PrivateFiles.write(runtime.home().secrets().resolve("master-key"), "0123".repeat(16) + "\n");
            runtime.launcher(Path.of(property("launcher")).toAbsolutePath());
            runtime.start();
            var work = new WorkInFlight(runtime, sink, scratch);
            WorkInFlight.ExternalState external = work.begin();
            runtime.kill();
            new StoredData(fixture, runtime).record();
            fixture.write("outside.json", Json.pretty(work.seenSince(external)) + "\n");
            recordHistories(fixture, runtime, "killed");

            runtime.start();
            work.finish(external);
            work.replayAtLength();
            recordHistories(fixture, runtime, "restarted");
        }
    }

    private void recordHistories(ReleaseFixture fixture, TestRuntime runtime, String moment) throws IOException {
        var service = WorkflowServiceStubs.newServiceStubs(WorkflowServiceStubsOptions.newBuilder()
                .setTarget(runtime.credentials().temporalAddress())
                .build());
        try {
            WorkflowClient client = WorkflowClient.newInstance(service);
            int number = 0;
            for (WorkflowExecutionMetadata workflow : client.listExecutions("")
                    .sorted(Comparator.comparing(WorkflowExecutionMetadata::getStartTime))
                    .toList()) {
                String runId = workflow.getExecution().getRunId();
                if (workflow.getCloseTime() == null || closed.add(runId)) {
                    String status = workflow.getStatus().name().replace("WORKFLOW_EXECUTION_STATUS_", "");
                    fixture.write(
                            "histories/%s/%02d-%s-%s.json"
                                    .formatted(
                                            moment,
                                            ++number,
                                            workflow.getWorkflowType(),
                                            status.toLowerCase(Locale.ROOT)),
                            client.fetchHistory(workflow.getExecution().getWorkflowId(), runId)
                                            .toJson(false) + "\n");
                }
            }
        } finally {
            service.shutdownNow();
        }
    }

    private static String property(String name) {
        return Objects.requireNonNull(System.getProperty("fixture." + name), "Give -Dfixture." + name);
    }
}
