package dev.sluice.runtime.source.files.load;

import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.format.FailureExport;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.runtime.failure.correction.CorrectionPairing;
import dev.sluice.runtime.failure.correction.CorrectionStore;
import dev.sluice.runtime.source.files.run.Repeat;
import dev.sluice.runtime.source.files.run.RepeatRules;
import dev.sluice.runtime.source.files.run.RepeatStore;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunLoads;
import dev.sluice.runtime.source.files.run.RunOutcome;
import dev.sluice.runtime.source.files.run.RunStore;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.work.Attempt;
import dev.sluice.runtime.work.BatchRunner;
import dev.sluice.runtime.work.FailureRecorder;
import dev.sluice.runtime.work.Message;
import dev.sluice.runtime.work.MessageResult;
import dev.sluice.runtime.work.RecordCounts;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.FailableSupplier;

/**
 * The first phase of a repeat or a replacement. It reads the files as a load does, with targets that only check what they are
 * given and with no failure logged. If nothing holds the run, it takes the place of the earlier load.
 */
final class RepeatCheck implements FailureRecorder {
    private static final String UNCHANGED = " Nothing has been changed.";

    private static final int MOST_NAMED = 10;
    private static final Duration OUTAGE_PAUSE = Duration.ofSeconds(1);

    private final RepeatRunner.Services services;
    private final RunLoader loader;
    private final RunLease lease;
    private final Run run;
    private final Pipeline pipeline;
    private final RunStore runs;
    private final BatchRunner runner;
    private final Optional<String> permanent;
    private final List<String> correctedRuns;
    private final Consumer<List<Message>> noteSent;
    private final ConcurrentSkipListMap<Long, String> firstFailure = new ConcurrentSkipListMap<>();

    RepeatCheck(RepeatRunner.Services services, RunLoader loader) {
        this.services = services;
        this.loader = loader;
        this.lease = loader.lease();
        this.run = lease.run();
        this.pipeline = loader.pipeline().pipeline();
        this.runs = loader.services().store();
        this.runner = loader.services().runner();
        Repeat.Before before = run.repeat().before();
        this.permanent = before == null ? Optional.empty() : services.rules().whyPermanent(run);
        List<String> lineage = Stream.concat(
                        Stream.concat(Stream.of(run.id()), run.repeat().toReplace().stream()),
                        run.repeat().inherits().stream())
                .toList();
        this.correctedRuns = services.failures().corrections().anyOf(lineage) ? lineage : List.of();
        this.noteSent = before != null && run.loads().gap() == RunLoads.Gap.EARLIER_RELEASE
                ? services.sent()
                        .ofEarlierRelease(
                                run,
                                services.rules().version(run, before.execution()),
                                RowIds.upTo(before.progress(), run, runs))
                : _ -> {};
    }

    /** Returns with the run in its next phase. */
    void pass() throws IOException, EarlyStop, InterruptedException {
        Optional<String> toReplace = run.repeat().toReplace();
        if (toReplace.isPresent()) {
            var _ = replaceable(toReplace.get());
        }
        var partitions = new PartitionCheck(loader);
        if (lease.progress().hasBegun()) {
            partitions.readAll();
        }
        TargetWriter.Opener checking = (version, target) -> (deliveries, _) -> {
            deliveries.forEach(delivery -> partitions.count(delivery.deliveryId(), delivery.data()));
            return runner.targets().open(version, target).check(deliveries);
        };
        RunOutcome outcome = loader.loadAll(new BatchRunner(checking, this, (_, _, _) -> {}, (_, batch) -> batch));
        if (outcome.hold() == Hold.FAILURES) {
            throw heldByFailures();
        }
        if (!outcome.status().hasEnded() || outcome.status() == Status.CANCELLED) {
            throw new EarlyStop(outcome);
        }
        partitions.holdIfTooMany();
        lease.refresh();
        lease.stopIfDue();
        if (toReplace.isPresent()) {
            replace(toReplace.get(), outcome);
        } else {
            repeat(Objects.requireNonNull(run.repeat().before()), outcome);
        }
    }

    /** Where the earlier deliveries will be taken back, what became of a row then does not count. */
    @Override
    public List<Message> attachHistory(PipelineIds ids, List<Message> rows) {
        boolean export = rows.stream().anyMatch(row -> row.content().original().has(FailureExport.ID_COLUMN));
        List<Message> known =
                export || permanent.isPresent() ? runner.failures().attachHistory(ids, rows) : rows;
        noteSent.accept(known);
        return correctedRuns.isEmpty()
                ? known
                : services.failures().corrections().preview(correctedRuns, known, pipeline);
    }

    @Override
    public void record(Attempt attempt, List<MessageResult> batch) {
        batch.stream()
                .filter(result -> !result.failures().isEmpty())
                .findFirst()
                .ifPresent(result -> {
                    Message row = result.message();
                    firstFailure.put(
                            Objects.requireNonNullElse(row.metadata().line(), 0L),
                            row.sensitive(pipeline)
                                    .hide(result.failures().getFirst().problem())
                                    .message());
                    firstFailure.tailMap(firstFailure.firstKey(), false).clear();
                });
    }

    private void repeat(Repeat.Before before, RunOutcome outcome) throws IOException, EarlyStop, InterruptedException {
        RepeatRules rules = services.rules();
        Function<Optional<String>, Optional<String>> whyUnsafe =
                why -> rules.whyUnsafe(run, before, run.optionsWithAnswers(), pipeline, why);
        // Asking the targets takes long, and matters only if the run's rows get other ids.
        boolean otherIds = whyUnsafe.apply(Optional.of("")).isPresent();
        Optional<String> unsafe = otherIds ? whyUnsafe.apply(whyPermanent(run)) : Optional.empty();
        if (unsafe.isPresent()) {
            throw new EarlyStop(RunOutcome.held(Hold.AMBIGUITY, unsafe.get() + UNCHANGED + " Cancel the repeat."));
        }
        RecordCounts earlier = before.status() == Status.UNDONE
                ? RecordCounts.NONE
                : before.progress().counts();
        if (outcome.reason() != null && lease.progress().counts().read() < earlier.read()) {
            throw new EarlyStop(RunOutcome.held(
                    Hold.AMBIGUITY,
                    outcome.reason() + UNCHANGED + " Resume the run with other file options, or cancel the repeat."));
        }
        if (permanent.isEmpty()) {
            holdIfWorse(earlier);
        }
        boolean otherRows =
                permanent.isEmpty() && !rules.findsSameRows(run, before, run.optionsWithAnswers(), pipeline);
        List<String> notes = permanent
                .map(why -> "The earlier load cannot be taken back, because " + why
                        + ". Records that a target has had are skipped and stay as they were.")
                .stream()
                .toList();
        if (otherRows) {
            pairCorrections(run);
        }
        List<Repeat.Stayed> outOfReach =
                permanent.isEmpty() ? ask(() -> services.reporter().outOfReach(run)) : List.of();
        lease.change(now ->
                new RepeatStore(runs).passCheck(now, otherRows, otherIds, permanent.isEmpty(), notes, outOfReach));
    }

    private void replace(String runId, RunOutcome outcome) throws IOException, EarlyStop, InterruptedException {
        if (outcome.reason() != null) {
            throw rejected(outcome.reason() + " The run " + runId + " stays as it is.");
        }
        while (lease.isChecking()) {
            Run replaced = replaceable(runId);
            holdIfWorse(replaced.progress().counts());
            Optional<String> why = whyPermanent(replaced);
            requireReplaceable(replaced, why);
            pairCorrections(replaced);
            List<String> notes = why
                    .map(cause -> "The run " + runId + " cannot be taken back, because " + cause
                            + ". Its rows stay unless this run writes their keys.")
                    .stream()
                    .toList();
            lease.change(now -> new RepeatStore(runs)
                    .takePlace(now, replaced, why.isEmpty(), notes)
                    .or(() -> runs.reread(now)));
        }
    }

    /** Holds the run if a target without keys might get a corrected record in two forms, until a person has chosen. */
    private void pairCorrections(Run earlier) throws IOException, EarlyStop {
        CorrectionStore store = services.failures().corrections();
        List<String> from = Stream.concat(earlier.repeat().inherits().stream(), Stream.of(earlier.id()))
                .toList();
        if (!store.anyOf(from)) {
            return;
        }
        var pairing = new CorrectionPairing(store, from);
        new RowScan(loader).readAll(rows -> rows.forEach(pairing::offer));
        List<CorrectionPairing.Doubt> doubts = pairing.doubts();
        RunApi.CorrectionChoice choice = run.repeat().corrections();
        if (choice == null && !doubts.isEmpty() && !RepeatRules.isKeyed(pipeline)) {
            throw new EarlyStop(RunOutcome.held(Hold.CORRECTIONS, describe(doubts)));
        }
        pairing.saveFor(run.id(), pipeline, choice == RunApi.CorrectionChoice.DROP);
    }

    private static String describe(List<CorrectionPairing.Doubt> doubts) {
        return String.format(
                Locale.ROOT,
                "Records that a person has corrected may be in the file in another form, and would then be loaded twice: %,d. They are %s%s.%s",
                doubts.size(),
                doubts.stream()
                        .limit(MOST_NAMED)
                        .map(doubt -> doubt.corrected()
                                + (doubt.likeliest() == null ? "" : " (like " + doubt.likeliest() + ")"))
                        .collect(Collectors.joining(", ")),
                doubts.size() > MOST_NAMED ? " and more" : "",
                UNCHANGED);
    }

    private Run replaceable(String runId) throws EarlyStop {
        Run replaced = runs.find(runId).orElseThrow(() -> rejected("There is no run " + runId + " to replace."));
        requireReplaceable(replaced, services.rules().whyPermanent(replaced));
        return replaced;
    }

    private void requireReplaceable(Run replaced, Optional<String> whyPermanent) throws EarlyStop {
        Optional<String> refusal = services.rules().whyIrreplaceable(replaced, loader.pipeline(), whyPermanent);
        if (refusal.isPresent()) {
            throw rejected(refusal.get());
        }
    }

    /** Also asks the targets, which may have been unable to keep notes, or have lost them. */
    private Optional<String> whyPermanent(Run earlier) throws EarlyStop, InterruptedException {
        Optional<String> known = services.rules().whyPermanent(earlier);
        return known.isPresent()
                ? known
                : ask(() -> services.reporter().targetOutOfReach(earlier))
                        .map(target -> "the target " + target + " has no notes of them (see: sluice runs undo "
                                + earlier.id() + " --preview)");
    }

    /** Waits for a target that is down as long as a delivery would. */
    private <T> T ask(FailableSupplier<T, InterruptedException> targets) throws EarlyStop, InterruptedException {
        Instant deadline = Instant.now().plus(services.remover().outageTimeout());
        while (true) {
            try {
                return targets.get();
            } catch (ProblemException e) {
                if (e.problem().type() != Problem.Type.TARGET_UNAVAILABLE
                        || Instant.now().isAfter(deadline)) {
                    throw e;
                }
                lease.refresh();
                lease.stopIfDue();
                Thread.sleep(OUTAGE_PAUSE);
            }
        }
    }

    /** A small file, or a run that was resumed from another hold, passes the failure limits even if it would only remove rows. */
    private void holdIfWorse(RecordCounts earlier) throws EarlyStop {
        RecordCounts now = lease.progress().counts();
        if (run.repeat().failuresAccepted() || earlier.delivered() == 0) {
            return;
        }
        if (now.read() == 0) {
            throw new EarlyStop(RunOutcome.held(
                    Hold.FAILURES,
                    "No records were found." + UNCHANGED
                            + " Resume the run to remove the earlier ones, or cancel it."));
        }
        if (now.failed() == now.read()
                || (now.failed() > earlier.failed()
                        && loader.services().rules().tooManyFailures(now).isPresent())) {
            throw heldByFailures();
        }
    }

    private EarlyStop heldByFailures() {
        RecordCounts counts = lease.progress().counts();
        Map.Entry<Long, String> first = firstFailure.firstEntry();
        return new EarlyStop(RunOutcome.held(
                Hold.FAILURES,
                String.format(
                        Locale.ROOT,
                        "%,d of the %,d records checked would fail%s.%s Correct the pipeline and resume the run, resume it to load the records that pass, or cancel it.",
                        counts.failed(),
                        counts.read(),
                        first == null
                                ? ""
                                : ", as on line " + first.getKey() + ": "
                                        + first.getValue().replaceFirst("\\.$", ""),
                        UNCHANGED)));
    }

    private static EarlyStop rejected(String reason) {
        return new EarlyStop(new RunOutcome(Status.REJECTED, null, reason));
    }
}
