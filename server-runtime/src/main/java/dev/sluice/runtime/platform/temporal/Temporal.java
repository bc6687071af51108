package dev.sluice.runtime.platform.temporal;

import dev.sluice.domain.json.Json;
import dev.sluice.runtime.platform.health.ServiceProbe;
import dev.sluice.runtime.platform.schedule.Scheduler;
import dev.sluice.runtime.platform.settings.Settings;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.temporal.api.enums.v1.TaskQueueType;
import io.temporal.api.taskqueue.v1.TaskQueue;
import io.temporal.api.workflowservice.v1.DescribeTaskQueueRequest;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowClientOptions;
import io.temporal.client.WorkflowNotFoundException;
import io.temporal.common.converter.DataConverter;
import io.temporal.common.converter.DefaultDataConverter;
import io.temporal.common.converter.JacksonJsonPayloadConverter;
import io.temporal.serviceclient.RpcRetryOptions;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.worker.Worker;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerFactoryOptions;
import io.temporal.worker.WorkerOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sluice's connection to Temporal. Making one needs no server: it connects when first used. Thread-safe. */
public final class Temporal implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Temporal.class);
    private static final int ACTIVITY_SLOTS = 1000;
    private static final Duration HEARTBEAT_THROTTLE = Duration.ofSeconds(2);
    private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);
    /** How recent a poll must be. An idle worker polls each minute, but Temporal lists a dead one for five. */
    private static final Duration MAX_POLL_AGE = Duration.ofSeconds(90);

    private static final Duration DRAIN = Duration.ofSeconds(3);

    private final WorkflowServiceStubs service;
    private final WorkflowClient client;
    private final ServiceProbe probe = new ServiceProbe("Temporal", this::ping);
    private final Set<Class<?>> workflows = new LinkedHashSet<>();
    private final Set<Object> activities = new LinkedHashSet<>();
    // A factory takes no more workers once it has started, so each queue has its own.
    private final Map<String, WorkerFactory> factories = new ConcurrentHashMap<>();
    private final List<Scheduler.Task> workerStarts = new ArrayList<>();
    private boolean stopped;

    public Temporal(String address, String namespace) {
        this(address, namespace, Settings.TemporalAccess.PLAIN);
    }

    public Temporal(String address, String namespace, Settings.TemporalAccess access) {
        this.service = WorkflowServiceStubs.newServiceStubs(TemporalChannelOptions.to(address, access)
                .addGrpcClientInterceptor(new TemporalCircuitBreaker(probe))
                .setConnectionBackoffResetFrequency(RETRY_PAUSE)
                .setRpcRetryOptions(RpcRetryOptions.newBuilder()
                        .setExpiration(Duration.ofSeconds(10))
                        .setMaximumInterval(RETRY_PAUSE)
                        .validateBuildWithDefaults())
                .build());
        this.client = WorkflowClient.newInstance(
                service,
                WorkflowClientOptions.newBuilder()
                        .setNamespace(namespace)
                        .setDataConverter(payloads())
                        .build());
    }

    /** How arguments, results and heartbeats are written to history. Unknown fields are ignored on reading. */
    public static DataConverter payloads() {
        return DefaultDataConverter.newDefaultInstance()
                .withPayloadConverterOverrides(new JacksonJsonPayloadConverter(Json.MAPPER));
    }

    /** A call gives up after about ten seconds while Temporal is down. */
    public WorkflowClient client() {
        return client;
    }

    public ServiceProbe probe() {
        return probe;
    }

    /** Adds a workflow and its activities to every worker. Must be called before the first {@link #serve}. */
    public synchronized void register(Class<?> workflowImpl, Object activities) {
        if (!factories.isEmpty()) {
            throw new IllegalStateException(workflowImpl.getSimpleName() + " was registered after work began.");
        }
        workflows.add(workflowImpl);
        this.activities.add(activities);
    }

    /** Starts a worker for the task queue, as soon as Temporal answers. Returns at once. Idempotent. */
    public void serve(String queue, Scheduler scheduler) {
        if (!factories.containsKey(queue)) {
            addWorker(queue, scheduler);
        }
    }

    /** How many workers have polled this task queue lately; empty if Temporal does not answer at once. */
    public OptionalInt workersOn(String queue) {
        long since = Instant.now().minus(MAX_POLL_AGE).getEpochSecond();
        try {
            return OptionalInt.of((int) service
                    .blockingStub()
                    .withDeadlineAfter(DRAIN.toMillis(), TimeUnit.MILLISECONDS)
                    .describeTaskQueue(DescribeTaskQueueRequest.newBuilder()
                            .setNamespace(client.getOptions().getNamespace())
                            .setTaskQueue(TaskQueue.newBuilder().setName(queue))
                            .setTaskQueueType(TaskQueueType.TASK_QUEUE_TYPE_ACTIVITY)
                            .build())
                    .getPollersList()
                    .stream()
                    .filter(poller -> poller.getLastAccessTime().getSeconds() >= since)
                    .count());
        } catch (StatusRuntimeException e) {
            return OptionalInt.empty();
        }
    }

    /** Ends a workflow at once, which interrupts its activity. Does nothing if it is not running. */
    public void terminate(String workflowId, String reason) {
        try {
            client.newUntypedWorkflowStub(workflowId).terminate(reason);
        } catch (WorkflowNotFoundException e) {
            LOG.debug("The workflow {} is not running", workflowId);
        }
    }

    /** Lets short activities finish and interrupts the rest, which resume after the next start. Idempotent. */
    public void stopWorkers() {
        synchronized (this) {
            if (stopped) {
                return;
            }
            stopped = true;
            workerStarts.forEach(Scheduler.Task::close);
        }
        shutDownWorkers(WorkerFactory::shutdown, DRAIN);
        shutDownWorkers(WorkerFactory::shutdownNow, RETRY_PAUSE);
    }

    @Override
    public void close() {
        stopWorkers();
        service.shutdownNow();
    }

    /** An error response also shows that Temporal responds. */
    private boolean ping() {
        try {
            service.healthCheck();
            return true;
        } catch (StatusRuntimeException e) {
            Status.Code code = e.getStatus().getCode();
            return code != Status.Code.UNAVAILABLE && code != Status.Code.DEADLINE_EXCEEDED;
        }
    }

    private synchronized void addWorker(String queue, Scheduler scheduler) {
        if (stopped || factories.containsKey(queue)) {
            return;
        }
        WorkerFactory factory = WorkerFactory.newInstance(
                client,
                WorkerFactoryOptions.newBuilder()
                        .setUsingVirtualWorkflowThreads(true)
                        .build());
        Worker worker = factory.newWorker(
                queue,
                WorkerOptions.newBuilder()
                        .setUsingVirtualThreads(true)
                        .setMaxConcurrentActivityExecutionSize(ACTIVITY_SLOTS)
                        .setMaxHeartbeatThrottleInterval(HEARTBEAT_THROTTLE)
                        .setDefaultHeartbeatThrottleInterval(HEARTBEAT_THROTTLE)
                        // After a crash, this is how long a workflow waits for the worker that no longer exists.
                        .setStickyQueueScheduleToStartTimeout(Duration.ofSeconds(2))
                        // The default of one second mistakes class loading on a busy machine for a deadlock.
                        .setDefaultDeadlockDetectionTimeout(
                                Duration.ofSeconds(8).toMillis())
                        .build());
        worker.registerWorkflowImplementationTypes(workflows.toArray(Class<?>[]::new));
        worker.registerActivitiesImplementations(activities.toArray());
        factories.put(queue, factory);
        workerStarts.add(scheduler.untilDone("start the worker for " + queue, RETRY_PAUSE, factory::start));
    }

    private void shutDownWorkers(Consumer<WorkerFactory> shutdown, Duration timeout) {
        long deadline = System.nanoTime() + timeout.toNanos();
        factories.values().forEach(shutdown);
        for (WorkerFactory factory : factories.values()) {
            factory.awaitTermination(Math.max(0, deadline - System.nanoTime()), TimeUnit.NANOSECONDS);
        }
    }
}
