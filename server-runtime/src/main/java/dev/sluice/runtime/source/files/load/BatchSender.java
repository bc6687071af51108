package dev.sluice.runtime.source.files.load;

import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.target.Capability;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.source.files.run.FileResult;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunOutcome;
import dev.sluice.runtime.work.Attempt;
import dev.sluice.runtime.work.BatchPolicy;
import dev.sluice.runtime.work.BatchResult;
import dev.sluice.runtime.work.InFlightBatches;
import dev.sluice.runtime.work.InFlightBatches.State;
import dev.sluice.runtime.work.RecordCounts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/**
 * Sends the batches of one file, and moves the run's checkpoint as they finish. It decides when the next batch may go,
 * and when the run must stop. {@link InFlightBatches} keeps the order of their steps.
 */
final class BatchSender implements InFlightBatches.Steps<RowBatch>, AutoCloseable {
    /** A database takes this many batches as one, which saves most of its round trips and of the checkpoint's syncs. */
    static final int MAX_JOINED = 5;

    /** A crash repeats all batches in flight. A database ignores repeats, so it may have more than other targets. */
    static final int IN_FLIGHT_FOR_DATABASES = 5;

    private static final int IN_FLIGHT = 3;
    private static final int MANY_FAILURES = 500;
    private static final Duration CHECK_INTERVAL = Duration.ofSeconds(2);

    /** A target that has not answered for this long is taken to be down. */
    private static final Duration SLOW_TARGET = Duration.ofSeconds(20);

    private final RunLoader.Services services;
    private final RunLease lease;
    private final BatchPolicy policy;
    private final int maxJoined;
    private final boolean addsColumns;
    private final InFlightBatches<RowBatch> inFlight;
    private final List<RowBatch> unsent = new ArrayList<>();
    private FileResult file;
    private volatile boolean targetDown;

    /** Failures are slow to log, and a cancel leaves those under way uncounted. So few batches go while many rows fail. */
    private boolean failing;

    BatchSender(RunLoader.Services services, RunLease lease, LivePipeline pipeline, FileResult file) {
        Run run = lease.run();
        this.services = services;
        this.lease = lease;
        this.file = file;
        failing = !run.execution().limited() || file.counts().failed() > MANY_FAILURES;
        policy = new BatchPolicy(
                new Attempt(pipeline, FileWorkflow.NAME, run.workflowId(), run.attemptId()),
                services.rules().outageTimeout(),
                false,
                lease::checkNotStale,
                () -> targetDown = true,
                lease.isFirstTry() || lease.isChecking()
                        ? Map.of()
                        : services.partialDeliveries().of(run.id()),
                ConcurrentHashMap.newKeySet());
        addsColumns =
                pipeline.pipeline().targets().values().stream().anyMatch(target -> target.can(Capability.ADDS_COLUMNS));
        // Objects are named by their batch, and other targets would see more repeats after a crash.
        maxJoined = goesToDatabasesAlone(pipeline) ? MAX_JOINED : 1;
        inFlight = new InFlightBatches<>(this, goesToDatabasesAlone(pipeline) ? IN_FLIGHT_FOR_DATABASES : IN_FLIGHT);
    }

    /** Such targets ignore a repeated record, whichever batch it comes in. */
    static boolean goesToDatabasesAlone(LivePipeline pipeline) {
        return pipeline.pipeline().targets().values().stream()
                .allMatch(target -> target.can(Capability.IGNORES_REPEATS) && !target.can(Capability.WRITES_OBJECTS));
    }

    /** Blocks only when enough is read for the next send, so that the targets do not then wait for the reader. */
    void add(RowBatch batch) throws EarlyStop, InterruptedException {
        inFlight.advance(Duration.ZERO);
        if (batch.corrections() || RowBatch.weightOf(unsent) + batch.weight() > RowBatcher.MAX_BYTES) {
            flush();
        }
        unsent.add(batch);
        if (batch.corrections() || unsent.size() >= maxJoined) {
            send();
        }
    }

    /** Waits for every batch, and gives the file's result with all of them counted. */
    FileResult finish() throws EarlyStop, InterruptedException {
        flush();
        await(inFlight::isEmpty);
        lease.stopIfDue();
        return file;
    }

    @Override
    public void close() {
        inFlight.close();
    }

    @Override
    public BatchResult deliver(RowBatch batch) {
        return services.runner().process(batch, policy);
    }

    @Override
    public void log(BatchResult result) {
        services.runner().logAndCount(result, policy);
    }

    @Override
    public void checkpoint(RowBatch batch, BatchResult result) {
        RecordCounts counts = result.counts();
        lease.advance(lease.progress()
                .afterRows(
                        file, counts, result.effects(), batch.rows().getLast().line(), batch.bytesRead()));
        file = file.plus(counts);
        targetDown = false;
        failing = counts.failed() > MANY_FAILURES;
        services.partialDeliveries()
                .delete(lease.run().id(), result, policy.partialDeliveries().keySet());
    }

    private void flush() throws EarlyStop, InterruptedException {
        while (!unsent.isEmpty()) {
            send();
        }
    }

    /** Sends the unsent batches as one. Near a failure limit it sends only the first of them. */
    private void send() throws EarlyStop, InterruptedException {
        await(this::maySend);
        Optional<RunOutcome> stop = lease.reasonToStop();
        if (stop.isPresent()) {
            await(inFlight::isEmpty);
            throw new EarlyStop(stop.get());
        }
        List<RowBatch> parts = unsent.subList(0, failing ? 1 : Math.max(1, withinLimits()));
        inFlight.submit(RowBatch.joined(parts));
        parts.clear();
    }

    private boolean maySend() {
        // A field's first value decides its column, so no batch may overtake one that can bring a new field.
        // A table's first batch has all its fields. In JSON and XML, any record may have more.
        if (addsColumns
                && (file.counts().read() == 0
                        || unsent.getFirst().file().entry().layout().header().isEmpty())) {
            return inFlight.isEmpty();
        }
        // Two rows may name one failure, so corrections must see what all batches before them have resolved.
        return inFlight.isEmpty()
                || (inFlight.hasRoom()
                        && !(failing
                                && inFlight.worstCase().failed()
                                        > unsent.getFirst().size())
                        && !unsent.getFirst().corrections()
                        && withinLimits() >= (inFlight.count(State.DELIVERING) > 0 ? unsent.size() : 1));
    }

    /** How many unsent batches could go before a failure limit held the run, if every record not yet delivered failed. */
    private int withinLimits() {
        RecordCounts worst = inFlight.worstCase();
        int batches = 0;
        while (batches < unsent.size() && !lease.wouldBeHeldBy(worst)) {
            worst = worst.plus(
                    RecordCounts.of(Verdict.FAILED, unsent.get(batches++).size()));
        }
        return batches;
    }

    private void keepPartialDeliveries() {
        inFlight.results().stream()
                .filter(_ -> !lease.isChecking())
                .forEach(result -> services.partialDeliveries().add(lease.run().id(), result));
    }

    private void await(BooleanSupplier condition) throws EarlyStop, InterruptedException {
        Duration silent = Duration.ZERO;
        while (!condition.getAsBoolean()) {
            Optional<RunOutcome> stop = inFlight.outage()
                    .map(policy.attempt().pipeline().pipeline().sensitive()::hide)
                    .map(RunOutcome::heldByOutage);
            if (stop.isEmpty() && silent.isPositive() && inFlight.count(State.LOGGING) == 0) {
                // A batch may wait minutes for a target, and a person who stops the run should not.
                stop = lease.reasonToAbandon(targetDown || silent.compareTo(SLOW_TARGET) >= 0);
                lease.refresh();
            }
            if (stop.isPresent()) {
                keepPartialDeliveries();
                throw new EarlyStop(stop.get());
            }
            try {
                silent = inFlight.advance(CHECK_INTERVAL) ? Duration.ZERO : silent.plus(CHECK_INTERVAL);
            } catch (InterruptedException e) {
                keepPartialDeliveries();
                throw e;
            }
        }
    }
}
