package dev.sluice.runtime.work;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.engine.Arrival;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs a batch through the engine and delivers what comes out. It logs nothing: callers differ in what an outage means. */
public final class BatchProcessor {
    private final TargetWriter.Opener destinations;

    public BatchProcessor(TargetWriter.Opener destinations) {
        this.destinations = destinations;
    }

    /**
     * One result for each message, in their order. Thread-safe. An interrupt ends it with a {@code
     * CancellationException}.
     *
     * @param messages no two with the same id
     * @param patience how long to keep trying a target that is down; zero for one try
     */
    public List<MessageResult> process(LivePipeline pipeline, List<Message> messages, Duration patience) {
        List<List<Outcome>> outcomes = new ArrayList<>(messages.size());
        Map<String, List<Delivery>> byTarget = new HashMap<>();
        for (Message message : messages) {
            List<Outcome> paths = message.outcomes(pipeline.pipeline());
            outcomes.add(paths);
            for (Outcome path : paths) {
                if (path instanceof Outcome.Emitted(Arrival arrival, ObjectNode data)
                        && !message.historyOrNone().hasDelivered(arrival)) {
                    byTarget.computeIfAbsent(arrival.target(), _ -> new ArrayList<>())
                            .add(delivery(pipeline.pipeline(), arrival, message, data));
                }
            }
        }
        Map<DeliveryId, Problem> setbacks = deliver(pipeline, byTarget, patience);
        List<MessageResult> results = new ArrayList<>(messages.size());
        for (int i = 0; i < messages.size(); i++) {
            results.add(result(messages.get(i), outcomes.get(i), setbacks));
        }
        return results;
    }

    private static Delivery delivery(Pipeline pipeline, Arrival arrival, Message message, ObjectNode data) {
        return new Delivery(
                arrival.id(), message.metadata(), pipeline.payload(arrival.target(), data, message.metadata()));
    }

    /** Targets are served side by side, so one that is down does not keep the batch from the others. */
    private Map<DeliveryId, Problem> deliver(
            LivePipeline pipeline, Map<String, List<Delivery>> byTarget, Duration patience) {
        List<Callable<List<DeliveryFailure>>> errands = new ArrayList<>();
        byTarget.forEach((target, deliveries) -> errands.add(
                () -> RetryingDelivery.deliver(() -> destinations.open(pipeline, target), deliveries, patience)));
        Map<DeliveryId, Problem> problems = new HashMap<>();
        try (ExecutorService couriers = Executors.newVirtualThreadPerTaskExecutor()) {
            for (Future<List<DeliveryFailure>> errand : couriers.invokeAll(errands)) {
                errand.get().forEach(setback -> problems.put(setback.delivery().deliveryId(), setback.problem()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The batch was interrupted.");
        } catch (ExecutionException e) {
            throw new CompletionException(e.getCause());
        }
        return problems;
    }

    private static MessageResult result(Message message, List<Outcome> paths, Map<DeliveryId, Problem> setbacks) {
        if (message.content() instanceof Message.Resolved settled) {
            return new MessageResult(message, settled.verdict(), List.of(), List.of(), message.historyOrNone());
        }
        // As nearly every record is, and it is held in memory until its batch is counted.
        if (setbacks.isEmpty()
                && message.history() == null
                && paths.size() == 1
                && paths.getFirst() instanceof Outcome.Emitted(Arrival arrival, var _)) {
            return new MessageResult(
                    message,
                    Verdict.DELIVERED,
                    List.of(),
                    List.of(arrival.route()),
                    new DeliveryHistory(List.of(arrival), List.of()));
        }
        List<Outcome.Failed> failures = new ArrayList<>();
        List<List<String>> routes = new ArrayList<>(paths.size());
        List<Arrival> delivered = new ArrayList<>();
        List<Arrival> undelivered = new ArrayList<>();
        for (Outcome path : paths) {
            if (path instanceof Outcome.Failed failed) {
                failures.add(failed);
            } else if (path instanceof Outcome.Filtered(List<String> route)) {
                routes.add(route);
            } else if (path instanceof Outcome.Emitted(Arrival arrival, ObjectNode data)) {
                Problem problem = setbacks.get(arrival.id());
                if (problem == null) {
                    routes.add(arrival.route());
                    delivered.add(arrival);
                } else {
                    undelivered.add(arrival);
                    failures.add(new Outcome.Failed(Stage.DELIVER, arrival.route(), null, data, problem));
                }
            }
        }
        var now = new DeliveryHistory(delivered, undelivered);
        DeliveryHistory earlier = message.history();
        return new MessageResult(
                message,
                failures.isEmpty() ? Verdict.of(paths) : Verdict.FAILED,
                failures,
                routes,
                earlier == null ? now : earlier.followedBy(now));
    }
}
