package dev.sluice.runtime.source.files.load;

import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.runtime.failure.correction.CorrectionStore;
import dev.sluice.runtime.source.files.run.Checkpoint;
import dev.sluice.runtime.source.files.run.Repeat;
import dev.sluice.runtime.source.files.run.RepeatStore;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunOutcome;
import dev.sluice.runtime.source.files.undo.LoadPlace;
import dev.sluice.runtime.source.files.undo.LoadRemover;
import dev.sluice.runtime.work.Attempt;
import dev.sluice.runtime.work.Batch;
import dev.sluice.runtime.work.BatchPolicy;
import dev.sluice.runtime.work.BatchResult;
import dev.sluice.runtime.work.BatchRunner;
import dev.sluice.runtime.work.FailureRecorder;
import dev.sluice.runtime.work.Message;
import dev.sluice.runtime.work.MessageResult;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The load of a repeat or a replacement: the run's rows with people's corrections in place, and then the corrections left over. */
final class RepeatLoad implements FailureRecorder {
    private final CorrectionStore corrections;
    private final RunLoader loader;
    private final RunLease lease;
    private final Run run;
    private final BatchRunner runner;
    private final boolean hasCorrections;
    private final Predicate<MessageId> readBefore;

    private final KeptRowPairing keptRows = new KeptRowPairing();

    RepeatLoad(CorrectionStore corrections, RunLoader loader) {
        this.corrections = corrections;
        this.loader = loader;
        this.lease = loader.lease();
        this.run = lease.run();
        this.runner = loader.services().runner();
        this.hasCorrections = corrections.anyOf(List.of(run.id()));
        Repeat.Before before = run.repeat().before();
        this.readBefore = before == null
                ? _ -> false
                : RowIds.upTo(before.progress(), run, loader.services().store());
    }

    /** Returns with the run in its last phase. The arguments are those of {@link KeptRowPairing#pair}. */
    void loadAll(List<LoadRemover.Removal> removals, List<LoadPlace> now)
            throws IOException, EarlyStop, InterruptedException {
        keptRows.pair(
                removals,
                now,
                loader,
                rows -> hasCorrections
                        ? corrections.preview(
                                List.of(run.id()), rows, loader.pipeline().pipeline())
                        : rows);
        RunOutcome outcome =
                loader.loadAll(new BatchRunner(keptRows.skipping(runner.targets()), this, this::count, runner.loads()));
        if (!outcome.status().hasEnded() || outcome.status() == Status.CANCELLED) {
            throw new EarlyStop(outcome);
        }
        if (lease.progress().files().broken() > run.repeat().checked().files().broken()) {
            // A file has gone since the check, so the earlier rows that are left must stay.
            throw new EarlyStop(
                    new RunOutcome(Status.PARTIAL, null, outcome.reason() + " Rows of the earlier load may remain."));
        }
        deliverUnusedCorrections();
    }

    @Override
    public List<Message> attachHistory(PipelineIds pipeline, List<Message> rows) {
        List<Message> known = runner.failures().attachHistory(pipeline, rows);
        return hasCorrections
                ? corrections.apply(run.id(), loadId(), known, loader.pipeline().pipeline())
                : known;
    }

    @Override
    public void record(Attempt attempt, List<MessageResult> batch) {
        runner.failures().record(attempt, batch);
    }

    /** A row that was read before counts again only if it had failed and now passes, as it would in a replay. */
    private void count(Attempt attempt, BatchResult batch, Instant at) {
        Set<MessageId> mended = batch.exceptions().stream()
                .filter(result -> result.failures().isEmpty() && result.isRecorded())
                .map(result -> result.message().metadata().messageId())
                .collect(Collectors.toSet());
        runner.traffic()
                .count(attempt, batch.filter(i -> !readBefore.test(batch.id(i)) || mended.contains(batch.id(i))), at);
    }

    private void deliverUnusedCorrections() throws EarlyStop {
        var policy = new BatchPolicy(
                new Attempt(loader.pipeline(), FileWorkflow.NAME, run.workflowId(), run.attemptId()),
                loader.services().rules().outageTimeout(),
                false,
                lease::checkNotStale);
        var uncounted = new BatchRunner(runner.targets(), runner.failures(), (_, _, _) -> {}, runner.loads());
        Checkpoint progress = lease.progress();
        long kept = 0;
        for (String after = hasCorrections ? "" : null; after != null; ) {
            CorrectionStore.Unused unused = corrections.unused(run.id(), loadId(), after);
            BatchResult result = uncounted.process(new Batch.OfMessages(unused.records(), true), policy);
            uncounted.logAndCount(result, policy);
            if (result.outage().isPresent()) {
                throw new EarlyStop(RunOutcome.heldByOutage(loader.pipeline()
                        .pipeline()
                        .sensitive()
                        .hide(result.outage().get())));
            }
            progress = progress.plus(result.effects());
            kept += unused.records().stream()
                    .filter(record -> !readBefore.test(record.metadata().messageId()))
                    .count();
            after = unused.last();
        }
        Checkpoint loaded = progress;
        List<String> notes = kept == 0
                ? List.of()
                : List.of(String.format(
                        Locale.ROOT,
                        "Records that a person had corrected were kept, although the file has no row for them: %,d.",
                        kept));
        lease.change(
                now -> new RepeatStore(loader.services().store()).beginFinish(now, loaded, notes, keptRows.unpaired()));
    }

    private String loadId() {
        return run.loads().loadId(run.id());
    }
}
