package dev.sluice.runtime.source.files.run;

import dev.sluice.runtime.work.Attempt;
import dev.sluice.runtime.work.Message;
import dev.sluice.runtime.work.MessageResult;
import dev.sluice.runtime.work.RecordCounts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Logs the failures of one file's delivered batches while the file is read on, and counts the batches in their order, so
 * that the checkpoint never passes a row that is not done. For one thread. Closing it abandons what is not yet counted.
 */
final class CheckpointWriter implements AutoCloseable {
    /** While the index takes one batch's failures, the bucket takes the next ones'. */
    static final int MOST_OPEN = 3;

    private final RunLoader.Services tools;
    private final RunLease lease;
    private final Attempt attempt;
    private final Set<String> halfDelivered;
    private final ExecutorService clerks = Executors.newVirtualThreadPerTaskExecutor();
    private final Deque<Open> open = new ArrayDeque<>();
    private FileResult line;

    private record Open(RowBatcher.Batch batch, RecordCounts counts, Future<?> logged) {}

    /** {@code halfDelivered} are the ids of messages that an earlier try brought to some of their targets. */
    CheckpointWriter(
            RunLoader.Services tools, RunLease lease, Attempt attempt, FileResult line, Set<String> halfDelivered) {
        this.tools = tools;
        this.lease = lease;
        this.attempt = attempt;
        this.line = line;
        this.halfDelivered = halfDelivered;
    }

    /** Waits for room first. */
    void enter(RowBatcher.Batch batch, List<MessageResult> results) {
        if (open.size() == MOST_OPEN) {
            countOldest();
        }
        RecordCounts counts = RecordCounts.of(results);
        if (counts.failed() > 0) {
            // An activity that has been replaced must not write logs either.
            lease.refresh();
        }
        open.add(new Open(batch, counts, clerks.submit(() -> tools.failures().record(attempt, results))));
    }

    /** How many batches are entered and not yet counted. */
    int open() {
        return open.size();
    }

    /** What those batches will add to the checkpoint. */
    RecordCounts uncounted() {
        return open.stream().map(Open::counts).reduce(RecordCounts.NONE, RecordCounts::plus);
    }

    /** Waits for none. */
    void countLogged() {
        while (!open.isEmpty() && open.element().logged().isDone()) {
            countOldest();
        }
    }

    /** Gives the file's line with every batch counted. */
    FileResult countAll() {
        while (!open.isEmpty()) {
            countOldest();
        }
        return line;
    }

    void countOldest() {
        Open oldest = open.remove();
        await(oldest.logged());
        RowBatcher.Batch batch = oldest.batch();
        lease.advance(lease.progress().afterRows(line, oldest.counts(), batch.lastLine(), batch.bytesRead()));
        if (!halfDelivered.isEmpty()) {
            tools.halfDelivered()
                    .forget(
                            lease.run().id(),
                            batch.messages().stream()
                                    .map(Message::id)
                                    .filter(halfDelivered::contains)
                                    .toList());
        }
        line = line.plus(oldest.counts());
    }

    @Override
    public void close() {
        clerks.shutdownNow();
        clerks.close();
    }

    private static void await(Future<?> logged) {
        try {
            logged.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException known ? known : new CompletionException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The run was interrupted, and will go on from its checkpoint.");
        }
    }
}
