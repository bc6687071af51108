package dev.sluice.runtime.work;

import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.model.record.Problem;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The state machine for a sequence of batches of which several are under way at once.
 *
 * <pre>
 * DELIVERING ──► DELIVERED ──► LOGGING ──► LOGGED ──► checkpointed and removed
 *     │                           │
 *     ├──► OUTAGE                 │
 *     └──► FAILED ◄───────────────┘
 * </pre>
 *
 * <p>Batches are delivered concurrently, and logged concurrently. A batch is logged only when all before it are
 * delivered, and checkpointed only after all before it. So the checkpoint never passes an unfinished record, and nothing
 * behind an outage is logged or counted. Only the owner's thread changes states. Closing abandons what is under way.
 */
public final class InFlightBatches<B extends Batch> implements AutoCloseable {
    /** Each takes one connection to its target. */
    private static final int MAX_DELIVERING = 3;

    private final Steps<B> steps;
    private final int capacity;
    private final Deque<Entry> entries = new ArrayDeque<>();
    private final BlockingQueue<Runnable> transitions = new LinkedBlockingQueue<>();
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();

    public enum State {
        DELIVERING,
        DELIVERED,
        LOGGING,
        LOGGED,
        OUTAGE,
        FAILED
    }

    /** What is done with each batch. {@code checkpoint} runs on the owner's thread, and the others in the background. */
    public interface Steps<B> {
        BatchResult deliver(B batch);

        void log(BatchResult result);

        void checkpoint(B batch, BatchResult result);
    }

    private final class Entry {
        private final B batch;
        private State state = State.DELIVERING;
        private @Nullable BatchResult result;
        private @Nullable Throwable failure;

        Entry(B batch) {
            this.batch = batch;
        }
    }

    /** {@code capacity} is how many batches may be past the checkpoint. All of those are sent again after a crash. */
    public InFlightBatches(Steps<B> steps, int capacity) {
        this.steps = steps;
        this.capacity = capacity;
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    public long count(State state) {
        return entries.stream().filter(entry -> entry.state == state).count();
    }

    public boolean hasRoom() {
        return entries.size() < capacity
                && count(State.DELIVERING) < MAX_DELIVERING
                && count(State.OUTAGE) + count(State.FAILED) == 0;
    }

    /** Call it only while {@link #hasRoom}. */
    public void submit(B batch) {
        var entry = new Entry(batch);
        entries.add(entry);
        start(
                entry,
                () -> steps.deliver(batch),
                result -> result.outage().isPresent() ? State.OUTAGE : State.DELIVERED);
    }

    /**
     * Waits for a step to end, and makes every transition that is then due. False if none ended in time. A step's
     * exception is thrown here, once all batches before its own are checkpointed.
     */
    public boolean advance(Duration timeout) throws InterruptedException {
        Runnable first = transitions.poll(timeout.toNanos(), TimeUnit.NANOSECONDS);
        for (Runnable next = first; next != null; next = transitions.poll()) {
            next.run();
        }
        startLogging();
        while (!entries.isEmpty() && entries.element().state == State.LOGGED) {
            Entry done = entries.remove();
            steps.checkpoint(done.batch, Objects.requireNonNull(done.result));
        }
        Throwable failure = entries.isEmpty() ? null : entries.element().failure;
        if (failure != null) {
            throw failure instanceof RuntimeException unchecked ? unchecked : new CompletionException(failure);
        }
        return first != null;
    }

    /** The outage that ends the sequence. Present once all batches before it are checkpointed and all after it are back. */
    public Optional<Problem> outage() {
        return entries.isEmpty() || entries.element().state != State.OUTAGE || count(State.DELIVERING) > 0
                ? Optional.empty()
                : results().getFirst().outage();
    }

    /** The results so far of the batches that are not checkpointed. */
    public List<BatchResult> results() {
        return entries.stream()
                .flatMap(entry -> Stream.ofNullable(entry.result))
                .toList();
    }

    /** What those batches add to the checkpoint if every record that is still being delivered fails. */
    public RecordCounts worstCase() {
        return entries.stream()
                .map(entry -> entry.result == null
                        ? RecordCounts.of(Verdict.FAILED, entry.batch.size())
                        : entry.result.counts())
                .reduce(RecordCounts.NONE, RecordCounts::plus);
    }

    @Override
    public void close() {
        threads.shutdownNow();
        threads.close();
    }

    private void startLogging() {
        for (Entry entry : entries) {
            if (entry.state == State.DELIVERED) {
                BatchResult result = Objects.requireNonNull(entry.result);
                entry.state = State.LOGGING;
                start(
                        entry,
                        () -> {
                            steps.log(result);
                            return result;
                        },
                        _ -> State.LOGGED);
            } else if (entry.state != State.LOGGING && entry.state != State.LOGGED) {
                return;
            }
        }
    }

    private void start(Entry entry, Supplier<BatchResult> step, Function<BatchResult, State> next) {
        var _ = CompletableFuture.supplyAsync(step, threads)
                .whenComplete((result, thrown) -> transitions.add(() -> {
                    entry.result = result;
                    entry.failure = thrown instanceof CompletionException ? thrown.getCause() : thrown;
                    entry.state = thrown == null ? next.apply(result) : State.FAILED;
                }));
    }
}
