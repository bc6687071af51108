package dev.sluice.benchmarks.events;

import com.mongodb.client.MongoCollection;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.Case;
import dev.sluice.benchmarks.harness.Rounds;
import dev.sluice.domain.model.name.ProjectRef;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowOptions;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import io.temporal.worker.Worker;
import io.temporal.worker.WorkerFactory;
import java.time.Duration;
import java.util.Collections;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.bson.Document;

/** A worker and a client for {@link PeerWorkflows}, with the SDK's defaults, on the Temporal that the runtime uses. */
public final class TemporalPeer implements AutoCloseable {
    private final String queue = "peer-" + UUID.randomUUID();
    private final WorkflowServiceStubs service;
    private final WorkflowClient client;
    private final WorkerFactory workers;
    private final MongoCollection<Document> stored;

    private record Steps(MongoCollection<Document> stored) implements PeerWorkflows.Steps {
        @Override
        public String pass(String message) {
            return message;
        }

        @Override
        public void store(String message) {
            stored.insertOne(Document.parse(message));
        }
    }

    public TemporalPeer(BenchRuntime runtime) {
        stored = runtime.data(new ProjectRef("events", "peer")).getCollection(queue);
        service = WorkflowServiceStubs.newServiceStubs(WorkflowServiceStubsOptions.newBuilder()
                .setTarget(runtime.credentials().temporalAddress())
                .build());
        client = WorkflowClient.newInstance(service);
        workers = WorkerFactory.newInstance(client);
        Worker worker = workers.newWorker(queue);
        worker.registerWorkflowImplementationTypes(
                PeerWorkflows.SingleDefinition.class,
                PeerWorkflows.RouteDefinition.class,
                PeerWorkflows.TransformDefinition.class,
                PeerWorkflows.DeliverDefinition.class);
        worker.registerActivitiesImplementations(new Steps(stored));
        workers.start();
    }

    /** From the start of one workflow with one activity to its result. */
    double oneActivityMillis() {
        long began = System.nanoTime();
        client.newWorkflowStub(PeerWorkflows.Single.class, options()).run(OrderPipelines.ORDER);
        return Rounds.secondsSince(began) * 1000;
    }

    /** Workflows of one activity a second, when so many are wanted at once. */
    public double oneActivityRate(int count) throws InterruptedException, ExecutionException {
        var left = new AtomicInteger(count);
        long began = System.nanoTime();
        return repeat(OrderPipelines.CONNECTIONS, () -> left.getAndDecrement() > 0, this::oneActivityMillis)
                / Rounds.secondsSince(began);
    }

    /** Messages in MongoDB a second, with three workflows and seven activities for each. Each caller sends at least one. */
    double perMessageRate(int callers, Duration length) throws InterruptedException, ExecutionException {
        var sent = new AtomicInteger();
        long began = System.nanoTime();
        int messages = repeat(
                callers,
                () -> sent.getAndIncrement() < callers || System.nanoTime() - began < length.toNanos(),
                () -> client.newWorkflowStub(PeerWorkflows.Route.class, options())
                        .run(OrderPipelines.ORDER));
        double seconds = Rounds.secondsSince(began);
        Case.expect("The peer's messages in MongoDB", messages, stored.countDocuments());
        stored.drop();
        return messages / seconds;
    }

    @Override
    public void close() {
        workers.shutdownNow();
        workers.awaitTermination(5, TimeUnit.SECONDS);
        service.shutdownNow();
    }

    private static int repeat(int callers, BooleanSupplier goOn, Runnable call)
            throws InterruptedException, ExecutionException {
        Callable<Integer> caller = () -> {
            int calls = 0;
            for (; goOn.getAsBoolean(); calls++) {
                call.run();
            }
            return calls;
        };
        int calls = 0;
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (Future<Integer> done : threads.invokeAll(Collections.nCopies(callers, caller))) {
                calls += done.get();
            }
        }
        return calls;
    }

    private WorkflowOptions options() {
        return WorkflowOptions.newBuilder()
                .setTaskQueue(queue)
                .setWorkflowExecutionTimeout(Duration.ofMinutes(10))
                .build();
    }
}
