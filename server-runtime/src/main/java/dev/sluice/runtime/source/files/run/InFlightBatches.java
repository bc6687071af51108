package dev.sluice.runtime.source.files.run;

import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.target.Capability;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.work.Attempt;
import dev.sluice.runtime.work.DeliveryHistory;
import dev.sluice.runtime.work.Message;
import dev.sluice.runtime.work.MessageResult;
import dev.sluice.runtime.work.RecordCounts;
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
 * The few batches of one file that are on their way at once. They are delivered side by side, and entered in the
 * {@link CheckpointWriter} in their order. Closing it abandons those still under way.
 */
final class InFlightBatches implements AutoCloseable {
    /** A database takes this many as one, which spares it and the checkpoint most of their round trips and syncs. */
    static final int MOST_JOINED = 5;

    /** At a target at once, each with a connection. */
    private static final int BATCHES = 3;

    /** With those that are being logged. All of them are sent again after a crash, which a database does not mind. */
    private static final int BATCHES_FOR_DATABASES = 5;

    private static final Duration LOOK_UP_EVERY = Duration.ofSeconds(2);

    private final RunLoader.Services tools;
    private final RunLease lease;
    private final LivePipeline pipeline;
    private final CheckpointWriter books;
    private final ExecutorService couriers = Executors.newVirtualThreadPerTaskExecutor();
    private final Deque<Sent> sent = new ArrayDeque<>();
    private final Map<String, DeliveryHistory> halfDelivered;
    private final int mostJoined;
    private final int mostUncounted;
    private final List<RowBatcher.Batch> readAhead = new ArrayList<>();
    private final List<RowBatcher.Batch> boarding = new ArrayList<>();
    private boolean boardingMayBeLogged;

    /** Those that are boarding or sent, so that any of them may yet fail. */
    private long rowsInDoubt;

    private record Sent(RowBatcher.Batch batch, Future<List<MessageResult>> results) {}

    InFlightBatches(RunLoader.Services tools, RunLease lease, LivePipeline pipeline, FileResult line) {
        this.tools = tools;
        this.lease = lease;
        this.pipeline = pipeline;
        this.halfDelivered = lease.isFirstTry()
                ? Map.of()
                : tools.halfDelivered().of(lease.run().id());
        // Objects are named by their batch, and other targets would see more repeats after a crash.
        this.mostJoined = goesToDatabasesAlone(pipeline) ? MOST_JOINED : 1;
        this.mostUncounted = goesToDatabasesAlone(pipeline) ? BATCHES_FOR_DATABASES : BATCHES;
        var attempt = new Attempt(
                pipeline,
                FileWorkflow.NAME,
                lease.run().workflowId(),
                lease.run().attemptId());
        this.books = new CheckpointWriter(tools, lease, attempt, line, halfDelivered.keySet());
    }

    /** Such targets take no notice of a repeat, however its batches are cut. */
    static boolean goesToDatabasesAlone(LivePipeline pipeline) {
        return pipeline.pipeline().targets().values().stream()
                .allMatch(target -> target.can(Capability.IGNORES_REPEATS) && !target.can(Capability.WRITES_OBJECTS));
    }

    /** Waits for room only when enough is read to fill it, so that the targets do not then wait for the reader. */
    void send(RowBatcher.Batch batch) throws RunOutcome.EarlyStop {
        books.countLogged();
        readAhead.add(batch);
        if (boarding.size() + readAhead.size() >= mostJoined
                || RowBatcher.Batch.weightOf(boarding) + RowBatcher.Batch.weightOf(readAhead) > RowBatcher.MOST_BYTES) {
            boardAll();
        }
    }

    /** Waits for every batch, and gives the file's line with all of them counted. */
    FileResult land() throws RunOutcome.EarlyStop {
        boardAll();
        depart();
        FileResult line = countAll();
        lease.requireClearWay();
        return line;
    }

    @Override
    public void close() {
        couriers.shutdownNow();
        books.close();
        couriers.close();
    }

    private void boardAll() throws RunOutcome.EarlyStop {
        while (!readAhead.isEmpty()) {
            board(readAhead.removeFirst());
        }
    }

    private void board(RowBatcher.Batch batch) throws RunOutcome.EarlyStop {
        // Two rows may name one failure, so a batch of corrections must see what those before it have resolved.
        boolean corrections = batch.corrections();
        if (RowBatcher.Batch.weightOf(boarding) + batch.weight() > RowBatcher.MOST_BYTES) {
            depart();
        }
        while (canEnterOldest()) {
            enterOldest();
        }
        while ((rowsInDoubt > 0 || books.open() > 0)
                && (corrections || lease.couldBeHeldBy(books.uncounted().plus(new RecordCounts(0, 0, rowsInDoubt))))) {
            if (sent.isEmpty() && !boarding.isEmpty()) {
                depart();
            } else if (sent.isEmpty()) {
                books.countOldest();
            } else {
                enterOldest();
            }
        }
        boarding.add(batch);
        boardingMayBeLogged |= lease.nextBatchMayBeLogged() || corrections;
        rowsInDoubt += batch.messages().size();
        if (corrections || boarding.size() == mostJoined) {
            depart();
        }
    }

    private void depart() throws RunOutcome.EarlyStop {
        if (boarding.isEmpty()) {
            return;
        }
        if (sent.size() == BATCHES) {
            enterOldest();
        }
        while (sent.size() + books.open() == mostUncounted) {
            moveOn();
        }
        Optional<RunOutcome> obstacle = lease.obstacle();
        if (obstacle.isPresent()) {
            countAll();
            throw new RunOutcome.EarlyStop(obstacle.get());
        }
        RowBatcher.Batch batch = RowBatcher.Batch.joined(boarding);
        boolean recall = boardingMayBeLogged;
        boarding.clear();
        boardingMayBeLogged = false;
        sent.add(new Sent(
                batch,
                couriers.submit(() -> process(
                        recall
                                ? tools.failures().attachHistory(pipeline.ids(), batch.messages())
                                : batch.messages()))));
    }

    /** A message's history also says that it has failed before, so the results name the messages as they came. */
    private List<MessageResult> process(List<Message> messages) {
        Duration patience = tools.rules().outageTimeout();
        if (halfDelivered.isEmpty()) {
            return tools.processor().process(pipeline, messages, patience);
        }
        List<MessageResult> results = tools.processor()
                .process(pipeline, messages.stream().map(this::resumed).toList(), patience);
        return IntStream.range(0, results.size())
                .mapToObj(i -> results.get(i).withMessage(messages.get(i)))
                .toList();
    }

    private Message resumed(Message message) {
        DeliveryHistory taken = halfDelivered.get(message.id());
        return taken == null
                ? message
                : message.withHistory(Objects.requireNonNullElse(message.history(), DeliveryHistory.NONE)
                        .followedBy(taken));
    }

    private FileResult countAll() throws RunOutcome.EarlyStop {
        while (!sent.isEmpty()) {
            enterOldest();
        }
        return books.countAll();
    }

    /** Waits for the one batch that is likely to be done first. */
    private void moveOn() throws RunOutcome.EarlyStop {
        if (books.open() == 0 || canEnterOldest()) {
            enterOldest();
        } else {
            books.countOldest();
        }
    }

    private boolean canEnterOldest() {
        return !sent.isEmpty() && sent.element().results().isDone() && books.open() < CheckpointWriter.MOST_OPEN;
    }

    private void enterOldest() throws RunOutcome.EarlyStop {
        Sent oldest = sent.remove();
        List<MessageResult> results = await(oldest.results());
        Optional<Problem> outage = results.stream()
                .filter(result -> !result.failures().isEmpty())
                .flatMap(result -> result.outage().stream())
                .findFirst();
        if (outage.isPresent()) {
            books.countAll();
            tools.halfDelivered().remember(lease.run().id(), results);
            while (!sent.isEmpty()) {
                tools.halfDelivered()
                        .remember(lease.run().id(), await(sent.remove().results()));
            }
            throw new RunOutcome.EarlyStop(RunOutcome.held(
                    Hold.OUTAGE,
                    "A target is unavailable: " + outage.get().message().replaceFirst("\\.$", "")
                            + ". Nothing is lost. Resume the run when the target is back."));
        }
        books.enter(oldest.batch(), results);
        rowsInDoubt -= results.size();
    }

    /** A batch may wait minutes for a target, and a person who stops the run should not. */
    private List<MessageResult> await(Future<List<MessageResult>> results) throws RunOutcome.EarlyStop {
        while (true) {
            try {
                return results.get(LOOK_UP_EVERY.toMillis(), TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                books.countAll();
                Optional<RunOutcome> knownBefore = lease.interruption();
                if (knownBefore.isPresent()) {
                    throw new RunOutcome.EarlyStop(knownBefore.get());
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
