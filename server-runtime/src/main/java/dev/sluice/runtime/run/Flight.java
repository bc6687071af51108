package dev.sluice.runtime.run;

import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.destination.Target;
import dev.sluice.domain.read.FailureExport;
import dev.sluice.domain.record.Problem;
import dev.sluice.runtime.execution.Attempt;
import dev.sluice.runtime.execution.History;
import dev.sluice.runtime.execution.Message;
import dev.sluice.runtime.execution.Processed;
import dev.sluice.runtime.pipeline.LivePipeline;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;

/**
 * The few batches of one file that are on their way at once. They are delivered side by side, but logged and counted in
 * their order, so that the checkpoint never passes a row that is not done. Closing it abandons those still under way.
 */
final class Flight implements AutoCloseable {
    /** A database takes this many as one, which spares it and the checkpoint most of their round trips and syncs. */
    static final int MOST_JOINED = 5;

    private static final int BATCHES = 3;
    private static final Duration LOOK_UP_EVERY = Duration.ofSeconds(2);

    private final Loading.Tools tools;

    private final Lease lease;
    private final LivePipeline pipeline;
    private final Attempt attempt;
    private final ExecutorService couriers = Executors.newVirtualThreadPerTaskExecutor();
    private final Deque<Sent> sent = new ArrayDeque<>();
    private final Map<String, History> halfDelivered;
    private final int mostJoined;
    private final List<Batcher.Batch> boarding = new ArrayList<>();
    private boolean boardingMayBeLogged;
    private FileLine line;
    private long rowsUncounted;

    private record Sent(Batcher.Batch batch, Future<List<Processed>> results) {}

    Flight(Loading.Tools tools, Lease lease, LivePipeline pipeline, FileLine line) {
        this.tools = tools;
        this.lease = lease;
        this.pipeline = pipeline;
        this.line = line;
        this.halfDelivered = lease.isFirstTry()
                ? Map.of()
                : tools.halfDelivered().of(lease.run().id());
        // Objects are named by their batch, and other targets would see more repeats after a crash.
        this.mostJoined = goesToDatabasesAlone(pipeline) ? MOST_JOINED : 1;
        this.attempt = new Attempt(
                pipeline,
                FileWorkflow.NAME,
                lease.run().workflowId(),
                lease.run().attemptId());
    }

    /** Such targets take no notice of a repeat, however its batches are cut. */
    static boolean goesToDatabasesAlone(LivePipeline pipeline) {
        return pipeline.pipeline().targets().values().stream()
                .allMatch(target -> target instanceof Target.Mongo || target instanceof Target.Postgres);
    }

    /** Waits for room first. */
    void send(Batcher.Batch batch) throws Ending.Early {
        // Two rows may name one failure, so a batch of corrections must see what those before it have resolved.
        boolean corrections = hasCorrections(batch);
        if (Batcher.Batch.weightOf(boarding) + batch.weight() > Batcher.MOST_BYTES) {
            depart();
        }
        while (rowsUncounted > 0 && (corrections || lease.couldBeHeldBy(rowsUncounted))) {
            if (sent.isEmpty()) {
                depart();
            }
            countOldest();
        }
        boarding.add(batch);
        boardingMayBeLogged |= lease.nextBatchMayBeLogged() || corrections;
        rowsUncounted += batch.messages().size();
        if (corrections || boarding.size() == mostJoined) {
            depart();
        }
    }

    /** Waits for every batch, and gives the file's line with all of them counted. */
    FileLine land() throws Ending.Early {
        depart();
        countAll();
        lease.requireClearWay();
        return line;
    }

    @Override
    public void close() {
        couriers.shutdownNow();
        couriers.close();
    }

    private static boolean hasCorrections(Batcher.Batch batch) {
        return batch.messages().stream()
                .anyMatch(message -> message.content().original().has(FailureExport.ID_COLUMN));
    }

    private void depart() throws Ending.Early {
        if (boarding.isEmpty()) {
            return;
        }
        if (sent.size() == BATCHES) {
            countOldest();
        }
        Optional<Ending> obstacle = lease.obstacle();
        if (obstacle.isPresent()) {
            countAll();
            throw new Ending.Early(obstacle.get());
        }
        Batcher.Batch batch = Batcher.Batch.joined(boarding);
        boolean recall = boardingMayBeLogged;
        boarding.clear();
        boardingMayBeLogged = false;
        sent.add(new Sent(
                batch,
                couriers.submit(() -> process(
                        recall ? tools.failures().recall(pipeline.ids(), batch.messages()) : batch.messages()))));
    }

    /** A message's history also says that it has failed before, so the results name the messages as they came. */
    private List<Processed> process(List<Message> messages) {
        List<Processed> results = tools.processor()
                .process(
                        pipeline,
                        messages.stream().map(this::resumed).toList(),
                        tools.rules().patience());
        return halfDelivered.isEmpty()
                ? results
                : IntStream.range(0, results.size())
                        .mapToObj(i -> results.get(i).withMessage(messages.get(i)))
                        .toList();
    }

    private Message resumed(Message message) {
        History taken = halfDelivered.get(message.id());
        return taken == null
                ? message
                : message.withHistory(Objects.requireNonNullElse(message.history(), History.NONE)
                        .then(taken));
    }

    private void countAll() throws Ending.Early {
        while (!sent.isEmpty()) {
            countOldest();
        }
    }

    private void countOldest() throws Ending.Early {
        Sent oldest = sent.remove();
        List<Processed> results = await(oldest.results());
        Optional<Problem> outage = results.stream()
                .filter(result -> !result.failures().isEmpty())
                .flatMap(result -> result.outage().stream())
                .findFirst();
        if (outage.isPresent()) {
            tools.halfDelivered().remember(lease.run().id(), results);
            while (!sent.isEmpty()) {
                tools.halfDelivered()
                        .remember(lease.run().id(), await(sent.remove().results()));
            }
            throw new Ending.Early(Ending.held(
                    Hold.OUTAGE,
                    "A target is unavailable: " + outage.get().message().replaceFirst("\\.$", "")
                            + ". Nothing is lost. Resume the run when the target is back."));
        }
        Counts counts = Counts.of(results);
        if (counts.failed() > 0) {
            // An activity that has been replaced must not write logs either.
            lease.refresh();
        }
        tools.failures().settle(attempt, results);
        lease.advance(lease.progress()
                .afterRows(
                        line, counts, oldest.batch().lastLine(), oldest.batch().bytesRead()));
        if (!halfDelivered.isEmpty()) {
            tools.halfDelivered()
                    .forget(
                            lease.run().id(),
                            results.stream()
                                    .map(result -> result.message().id())
                                    .filter(halfDelivered::containsKey)
                                    .toList());
        }
        line = line.plus(counts);
        rowsUncounted -= results.size();
    }

    /** A batch may wait minutes for a target, and a person who stops the run should not. */
    private List<Processed> await(Future<List<Processed>> results) throws Ending.Early {
        while (true) {
            try {
                return results.get(LOOK_UP_EVERY.toMillis(), TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                Optional<Ending> knownBefore = lease.interruption();
                if (knownBefore.isPresent()) {
                    throw new Ending.Early(knownBefore.get());
                }
                lease.refresh();
            } catch (ExecutionException e) {
                throw new CompletionException(e.getCause());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException("The run was interrupted, and will go on from its checkpoint.");
            }
        }
    }
}
