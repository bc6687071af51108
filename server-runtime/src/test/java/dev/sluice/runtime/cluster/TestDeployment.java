package dev.sluice.runtime.cluster;

import com.google.protobuf.util.Durations;
import dev.sluice.runtime.platform.startup.Credentials;
import dev.sluice.runtime.platform.temporal.Temporal;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import io.temporal.api.history.v1.HistoryEvent;
import io.temporal.api.workflowservice.v1.RegisterNamespaceRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runtime processes that start no services. They use those of the shared runtime as external ones, with their own
 * database, buckets, namespace and queue.
 */
final class TestDeployment implements AutoCloseable {
    final String name = "d" + UUID.randomUUID().toString().substring(0, 8);

    private final Map<String, Object> settings = new HashMap<>();
    private final List<TestRuntime> processes = new CopyOnWriteArrayList<>();
    private final Temporal temporal;

    TestDeployment() {
        Credentials services = SharedRuntime.get().credentials();
        temporal = new Temporal(services.temporalAddress(), name);
        temporal.client()
                .getWorkflowServiceStubs()
                .blockingStub()
                .registerNamespace(RegisterNamespaceRequest.newBuilder()
                        .setNamespace(name)
                        .setWorkflowExecutionRetentionPeriod(Durations.fromDays(1))
                        .build());
        settings.put("environment", name);
        settings.put("secrets.masterKey", "5a".repeat(32));
        settings.put("secrets.adminToken", "admin-token-of-" + name);
        settings.put("secrets.webhookToken", "webhook-token-of-" + name);
        settings.put("mongodb.uri", inOwnDatabase(services.mongoUri()));
        settings.put("objectStore.endpoint", services.s3().endpoint());
        settings.put("objectStore.accessKey", services.s3().accessKey());
        settings.put("objectStore.secretKey", services.s3().secretKey());
        settings.put("objectStore.failureBucket", name + "-failures");
        settings.put("temporal.address", services.temporalAddress());
        settings.put("temporal.namespace", name);
        settings.put("activemq.url", services.activemq().url());
        settings.put("activemq.user", services.activemq().user());
        settings.put("activemq.password", services.activemq().password());
        settings.put("files.sweepSeconds", 1);
        // The cache never expires in a test, so a process learns of an edit only from the change stream.
        settings.put("cache.ttlSeconds", 86_400);
    }

    String inOwnDatabase(String mongoUri) {
        return mongoUri.replace("/?", "/" + name + "?");
    }

    /** For the processes that start from now on. */
    void set(String setting, Object value) {
        settings.put(setting, value);
    }

    /** {@code options} go to {@code sluice serve}. */
    TestRuntime start(String... options) {
        TestRuntime.Builder builder = TestRuntime.builder().quickTakeover().serveWith(options);
        settings.forEach(builder::setting);
        TestRuntime process = builder.start();
        processes.add(process);
        return process;
    }

    /** By type of workflow, the ids of the processes that Temporal has given any of a task queue's work to. */
    Map<String, Set<Long>> workersOf(String queue) {
        return temporal.client()
                .listExecutions("TaskQueue = '" + queue + "'")
                .collect(Collectors.groupingBy(
                        workflow -> workflow.getWorkflowType(),
                        Collectors.flatMapping(
                                workflow -> temporal.client()
                                        .streamHistory(workflow.getExecution().getWorkflowId())
                                        .flatMap(TestDeployment::workers),
                                Collectors.toSet())));
    }

    @Override
    public void close() {
        processes.forEach(TestRuntime::close);
        temporal.close();
    }

    /** Temporal knows a worker as {@code pid@host}. */
    private static Stream<Long> workers(HistoryEvent event) {
        return Stream.of(
                        event.getWorkflowTaskStartedEventAttributes().getIdentity(),
                        event.getActivityTaskStartedEventAttributes().getIdentity())
                .filter(identity -> !identity.isEmpty())
                .map(identity -> Long.valueOf(identity.substring(0, identity.indexOf('@'))));
    }
}
