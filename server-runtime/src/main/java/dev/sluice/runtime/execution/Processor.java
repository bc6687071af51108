package dev.sluice.runtime.execution;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.destination.Target;
import dev.sluice.domain.engine.Arrival;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.record.Problem;
import dev.sluice.runtime.execution.Destination.Delivery;
import dev.sluice.runtime.execution.Destination.Setback;
import dev.sluice.runtime.pipeline.LivePipeline;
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
public final class Processor {
    private final Destination.Opener destinations;

    public Processor(Destination.Opener destinations) {
        this.destinations = destinations;
    }

    /**
     * One result for each message, in their order. Thread-safe. An interrupt ends it with a {@code
     * CancellationException}.
     *
     * @param messages no two with the same id
     * @param patience how long to keep trying a target that is down; zero for one try
     */
    public List<Processed> process(LivePipeline pipeline, List<Message> messages, Duration patience) {
        List<List<Outcome>> outcomes = new ArrayList<>(messages.size());
        Map<String, List<Delivery>> byTarget = new HashMap<>();
        for (Message message : messages) {
            List<Outcome> paths = message.outcomes(pipeline.pipeline());
            outcomes.add(paths);
            for (Outcome path : paths) {
                if (path instanceof Outcome.Emitted(Arrival arrival, ObjectNode data)
                        && !message.past().hasDelivered(arrival)) {
                    byTarget.computeIfAbsent(arrival.target(), _ -> new ArrayList<>())
                            .add(delivery(pipeline.pipeline().target(arrival.target()), arrival, message, data));
                }
            }
        }
        Map<String, Problem> setbacks = deliver(pipeline, byTarget, patience);
        List<Processed> results = new ArrayList<>(messages.size());
        for (int i = 0; i < messages.size(); i++) {
            results.add(result(messages.get(i), outcomes.get(i), setbacks));
        }
        return results;
    }

    private static Delivery delivery(Target target, Arrival arrival, Message message, ObjectNode data) {
        if (!target.includeMetadata()) {
            return new Delivery(arrival.id(), message.metadata(), data);
        }
        ObjectNode withMetadata = Json.object().setAll(data);
        withMetadata.set("_meta", Json.tree(message.metadata()));
        return new Delivery(arrival.id(), message.metadata(), withMetadata);
    }

    /** Targets are served side by side, so one that is down does not keep the batch from the others. */
    private Map<String, Problem> deliver(
            LivePipeline pipeline, Map<String, List<Delivery>> byTarget, Duration patience) {
        List<Callable<List<Setback>>> errands = new ArrayList<>();
        byTarget.forEach((target, deliveries) ->
                errands.add(() -> Courier.deliver(() -> destinations.open(pipeline, target), deliveries, patience)));
        Map<String, Problem> problems = new HashMap<>();
        try (ExecutorService couriers = Executors.newVirtualThreadPerTaskExecutor()) {
            for (Future<List<Setback>> errand : couriers.invokeAll(errands)) {
                errand.get().forEach(setback -> problems.put(setback.delivery().id(), setback.problem()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The batch was interrupted.");
        } catch (ExecutionException e) {
            throw new CompletionException(e.getCause());
        }
        return problems;
    }

    private static Processed result(Message message, List<Outcome> paths, Map<String, Problem> setbacks) {
        if (message.content() instanceof Message.Settled settled) {
            return new Processed(message, settled.verdict(), List.of(), List.of(), message.past());
        }
        // As nearly every record is, and it is held in memory until its batch is counted.
        if (setbacks.isEmpty()
                && message.history() == null
                && paths.size() == 1
                && paths.getFirst() instanceof Outcome.Emitted(Arrival arrival, var _)) {
            return new Processed(
                    message,
                    Verdict.DELIVERED,
                    List.of(),
                    List.of(arrival.route()),
                    new History(List.of(arrival), List.of()));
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
        var now = new History(delivered, undelivered);
        History earlier = message.history();
        return new Processed(
                message,
                failures.isEmpty() ? Verdict.of(paths) : Verdict.FAILED,
                failures,
                routes,
                earlier == null ? now : earlier.then(now));
    }
}
