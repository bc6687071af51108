package dev.sluice.runtime.work;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.engine.Arrival;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.target.spi.EffectListener;
import dev.sluice.runtime.target.spi.EffectListener.Effect;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs a batch through the engine and delivers what comes out. It logs nothing. Thread-safe. */
record BatchProcessor(TargetWriter.Opener targets, BatchPolicy policy) {

    /** What targets said of the deliveries that did not simply add a row. */
    private record Reports(Map<DeliveryId, DeliveryFailure> problems, Map<DeliveryId, Effect> effects) {
        static final Reports NONE = new Reports(Map.of(), Map.of());

        boolean isEmpty() {
            return problems.isEmpty() && effects.isEmpty();
        }

        boolean hasProblem(Outcome path) {
            return path instanceof Outcome.Emitted emitted
                    && problems.containsKey(emitted.arrival().id());
        }

        Effect effect(Outcome path) {
            return path instanceof Outcome.Emitted emitted
                    ? effects.getOrDefault(emitted.arrival().id(), Effect.INSERTED)
                    : Effect.INSERTED;
        }
    }

    /** Records that take the same routes, with the same effects, share one result. */
    private record Group(List<List<String>> routes, List<Effect> effects) {}

    BatchResult process(Batch batch) {
        Pipeline pipeline = policy.attempt().pipeline().pipeline();
        List<List<Outcome>> outcomes = new ArrayList<>(batch.size());
        List<MessageResult> results = new ArrayList<>(batch.size());
        Map<List<List<String>>, MessageResult> byRoutes = new HashMap<>();
        Map<String, List<Delivery>> byTarget = new HashMap<>();
        for (int i = 0; i < batch.size(); i++) {
            Message message = batch.message(i);
            Message resumed = resumed(message);
            List<Outcome> paths = resumed.outcomes(pipeline);
            outcomes.add(paths);
            // These results assume that every delivery adds a row, and are corrected below.
            results.add(
                    resumed.isNew() && Verdict.of(paths) != Verdict.FAILED
                            ? byRoutes.computeIfAbsent(routes(paths), _ -> result(message, paths, Reports.NONE))
                            : result(message, paths, Reports.NONE));
            for (Outcome path : paths) {
                if (path instanceof Outcome.Emitted(Arrival arrival, ObjectNode data)
                        && !resumed.historyOrNone().hasDelivered(arrival)) {
                    ObjectNode payload = pipeline.payload(arrival.target(), data, message.metadata());
                    byTarget.computeIfAbsent(arrival.target(), _ -> new ArrayList<>())
                            .add(new Delivery(
                                    arrival.id(),
                                    message.metadata(),
                                    payload,
                                    message.historyOrNone().isRevised(arrival, payload),
                                    message.columnFormats(),
                                    batch.load(i)));
                }
            }
        }
        Reports reports = deliver(byTarget);
        if (!reports.isEmpty()) {
            correct(batch, outcomes, results, reports);
        }
        return new BatchResult(batch::id, results);
    }

    private void correct(Batch batch, List<List<Outcome>> outcomes, List<MessageResult> results, Reports reports) {
        Map<Group, MessageResult> groups = new HashMap<>();
        for (int i = 0; i < batch.size(); i++) {
            int index = i;
            List<Outcome> paths = outcomes.get(i);
            MessageResult assumed = results.get(i);
            boolean alone = assumed.isException()
                    || (!policy.partialDeliveries().isEmpty()
                            && policy.partialDeliveries().containsKey(batch.id(i)));
            List<Effect> effects = new ArrayList<>(paths.size());
            for (Outcome path : paths) {
                alone |= reports.hasProblem(path);
                effects.add(reports.effect(path));
            }
            results.set(
                    i,
                    alone
                            ? result(batch.message(i), paths, reports)
                            : groups.computeIfAbsent(
                                    new Group(assumed.routes(), effects),
                                    _ -> result(batch.message(index), paths, reports)));
        }
    }

    /** The message with its partial deliveries. Its result names it without them, as a history means a past failure. */
    private Message resumed(Message message) {
        DeliveryHistory partial =
                policy.partialDeliveries().get(message.metadata().messageId());
        return partial == null
                ? message
                : message.withHistory(message.historyOrNone().followedBy(partial));
    }

    private static List<List<String>> routes(List<Outcome> paths) {
        return paths.size() == 1
                ? List.of(paths.getFirst().route())
                : paths.stream().map(Outcome::route).toList();
    }

    /** Delivers to all targets concurrently, so that one that is down does not delay the others. */
    private Reports deliver(Map<String, List<Delivery>> byTarget) {
        LivePipeline pipeline = policy.attempt().pipeline();
        Map<DeliveryId, Effect> effects = new ConcurrentHashMap<>();
        EffectListener listener = (delivery, effect) -> effects.put(delivery.deliveryId(), effect);
        List<Callable<List<DeliveryFailure>>> tasks = new ArrayList<>();
        byTarget.forEach((target, deliveries) -> tasks.add(
                () -> RetryingDelivery.deliver(() -> targets.open(pipeline, target), deliveries, policy, listener)));
        Map<DeliveryId, DeliveryFailure> problems = new HashMap<>();
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (Future<List<DeliveryFailure>> task : threads.invokeAll(tasks)) {
                task.get().forEach(failure -> problems.put(failure.delivery().deliveryId(), failure));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The batch was interrupted.");
        } catch (ExecutionException e) {
            throw new CompletionException(e.getCause());
        }
        return new Reports(problems, effects);
    }

    private MessageResult result(Message message, List<Outcome> paths, Reports reports) {
        DeliveryHistory earlier = resumed(message).historyOrNone();
        if (message.content() instanceof Message.Resolved resolved) {
            return new MessageResult(message, resolved.verdict(), List.of(), List.of(), earlier);
        }
        List<Outcome.Failed> failures = new ArrayList<>();
        List<List<String>> routes = new ArrayList<>();
        var now = new DeliveryHistory(new ArrayList<>(), new ArrayList<>(), new HashMap<>(), new HashMap<>());
        for (Outcome path : paths) {
            switch (path) {
                case Outcome.Failed failed -> failures.add(failed);
                case Outcome.Filtered _ -> routes.add(path.route());
                case Outcome.Emitted(Arrival arrival, ObjectNode data) -> {
                    DeliveryFailure failure = reports.problems().get(arrival.id());
                    if (failure == null) {
                        routes.add(arrival.route());
                        now.addDelivered(arrival, reports.effect(path));
                    } else {
                        now.addUndelivered(arrival, failure.delivery());
                        failures.add(new Outcome.Failed(Stage.DELIVER, arrival.route(), null, data, failure.problem()));
                    }
                }
            }
        }
        Verdict verdict = failures.isEmpty() ? Verdict.of(paths) : Verdict.FAILED;
        return new MessageResult(message, verdict, failures, routes, earlier.followedBy(now));
    }
}
