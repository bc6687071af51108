package dev.sluice.runtime.source.files.load;

import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.RunApi.Phase;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.failure.RunFailures;
import dev.sluice.runtime.failure.correction.CorrectionStore;
import dev.sluice.runtime.source.files.run.Repeat;
import dev.sluice.runtime.source.files.run.RepeatRules;
import dev.sluice.runtime.source.files.run.RepeatStore;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunLoads;
import dev.sluice.runtime.source.files.run.RunOutcome;
import dev.sluice.runtime.source.files.run.RunStore;
import dev.sluice.runtime.source.files.undo.LoadPlace;
import dev.sluice.runtime.source.files.undo.LoadRemover;
import dev.sluice.runtime.source.files.undo.LoadStore;
import dev.sluice.runtime.source.files.undo.UndoReporter;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Takes a repeat or a replacement through its {@link Phase}s, from the stored one on. Each phase can be broken off and done
 * again. The new load begins only when no replay is delivering under an earlier one, and the earlier rows are gone from
 * every target that would take the new ones for repeats.
 */
public final class RepeatRunner {
    private static final Duration REPLAY_PAUSE = Duration.ofMillis(100);

    private final Services services;
    private final RunLoader loader;
    private final RunLease lease;
    private final LivePipeline pipeline;
    private final RunStore runs;
    private final RepeatStore store;

    /** What a repeat needs besides what a load does. */
    public record Services(
            RepeatRules rules,
            LoadRemover remover,
            UndoReporter reporter,
            LoadStore loads,
            RunFailures failures,
            SentLog sent) {}

    RepeatRunner(Services services, RunLoader loader) {
        this.services = services;
        this.loader = loader;
        this.lease = loader.lease();
        this.pipeline = loader.pipeline();
        this.runs = loader.services().store();
        this.store = new RepeatStore(runs);
    }

    RunOutcome run() throws IOException {
        try {
            // A run that is resumed may have another version of the pipeline than the one that was checked.
            boolean checkedNow = repeat().phase() == Phase.CHECK;
            if (checkedNow) {
                new RepeatCheck(services, loader).pass();
            }
            while (repeat().phase() == Phase.CLEAR) {
                clear();
            }
            if (repeat().phase() == Phase.LOAD) {
                if (!checkedNow) {
                    new PartitionCheck(loader).readAll();
                }
                List<LoadRemover.Removal> cleared = repeat().takesBack() && repeat().otherIds()
                        ? takeBack(superseded(), place -> !place.isKeyed())
                        : List.of();
                new RepeatLoad(services.failures().corrections(), loader)
                        .loadAll(cleared, services.remover().places(pipeline));
            }
            finish();
            return RunOutcome.ofRepeated(lease.run());
        } catch (EarlyStop early) {
            return early.outcome;
        } catch (ProblemException e) {
            return held(pipeline.pipeline().sensitive().hide(e.problem()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The run was interrupted, and will go on in its phase.");
        }
    }

    private void clear() throws EarlyStop, InterruptedException {
        String id = lease.run().id();
        for (String earlier : repeat().inherits()) {
            if (!earlier.equals(id)) {
                takeOver(earlier, "The run " + id + " has replaced the run " + earlier + ".");
            }
        }
        List<String> notes = List.of();
        if (repeat().takesBack()) {
            inheritFromUndo();
            lease.refresh();
            List<RunLoads.Entry> earlier = lease.run().loads().notTakenBack();
            await(() -> !services.loads().isAnyExportAtWork(id, earlier)
                    && services.failures().archive(pipeline.ids(), id, "The run " + id + " was run again."));
            notes = unnoted(takeBack(earlier, place -> !isUpdatedInPlace(place)));
            forgetDeliveries();
            lease.refresh();
            if (!earlier.containsAll(lease.run().loads().live())) {
                // A replay or a corrected export has added a load meanwhile, so the phase is done again.
                return;
            }
        }
        CorrectionStore corrections = services.failures().corrections();
        for (String from :
                Stream.concat(repeat().inherits().stream(), Stream.of(id)).toList()) {
            corrections.exportsOf(from).stream()
                    .filter(export -> runs.find(export)
                            .filter(run -> run.status() == Status.UNDONE)
                            .isPresent())
                    .forEach(export -> corrections.deleteMadeBy(pipeline.id(), export));
        }
        for (String from : repeat().inherits()) {
            corrections.inherit(id, from, lease.run().loads().loadId(id));
        }
        List<String> kept = notes;
        lease.change(run -> store.beginLoad(run, kept));
    }

    /** Archives the failures of a replaced run, and adds what replays delivered of them meanwhile to the loads to take back. */
    private void takeOver(String runId, String note) throws EarlyStop, InterruptedException {
        Run replaced = runs.find(runId).orElseThrow();
        if (replaced.repeat().replacedBy() == null) {
            return;
        }
        await(() -> !services.loads()
                        .isAnyExportAtWork(lease.run().id(), replaced.loads().live())
                && services.failures().archive(pipeline.ids(), runId, note));
        if (repeat().takesBack()) {
            lease.change(run -> store.addReplaced(
                    run, runs.find(runId).orElseThrow().loads().live()));
        }
    }

    /** Lets the records that have failed before be delivered anew, like all others. */
    private void forgetDeliveries() throws EarlyStop, InterruptedException {
        Run run = lease.run();
        RunFailures failures = services.failures();
        loader.services().partialDeliveries().deleteAll(run.id());
        for (int number = 0; runs.object(run, number).isPresent(); number++) {
            String prefix = RowIds.prefix(run, runs.object(run, number).orElseThrow());
            await(() -> failures.startOver(pipeline.ids(), prefix, lease::checkNotStale));
        }
        await(() -> failures.startCorrectionsOver(pipeline.ids(), run.id(), lease::checkNotStale));
        for (String export :
                Stream.concat(repeat().inherits().stream(), Stream.of(run.id())).toList()) {
            await(() -> failures.reopenCorrectedBy(pipeline.ids(), export, lease::checkNotStale));
        }
    }

    private void finish() throws EarlyStop, InterruptedException {
        if (repeat().takesBack()) {
            List<RunLoads.Entry> earlier = superseded();
            // The places that were cleared only give their counts again.
            List<LoadRemover.Removal> removals = takeBack(earlier, _ -> true);
            List<LoadRemover.Removal> withKept = removals.stream()
                    .filter(removal -> removal.result().kept() > 0)
                    .toList();
            List<Repeat.Stayed> stayed = withKept.stream()
                    .map(removal -> new Repeat.Stayed(
                            removal.place().isKeyed() ? Repeat.Stayed.Cause.KEPT_KEYED : Repeat.Stayed.Cause.KEPT,
                            removal.place().log().place(),
                            removal.result().kept()))
                    .toList();
            lease.change(run -> store.addStayed(run, stayed, unnoted(removals)));
            inheritKept(withKept.stream().map(LoadRemover.Removal::place).toList());
            services.loads().markTakenBack(lease.run().id(), earlier);
        }
    }

    /** The loads that the new one takes the place of. Its heir is there only if the last phase is being done again. */
    private List<RunLoads.Entry> superseded() {
        Run run = lease.run();
        return run.loads().superseded(run.id()).stream()
                .filter(load -> !load.id().equals(run.loads().heirId(run.id())))
                .toList();
    }

    /** A run that is loaded anew after an undo answers again for the rows that the undo kept. */
    private void inheritFromUndo() throws InterruptedException {
        RunLoads.Undo undo = lease.run().loads().undo();
        Repeat.Before before = repeat().before();
        if (undo != null
                && before != null
                && before.status() == Status.UNDONE
                && undo.view().kept() > 0) {
            inheritKept(services.remover().places(pipeline.id(), undo.loads()));
        }
    }

    /** Makes the rows that were kept in places without keys the run's own, so that no later load doubles them unawares. */
    private void inheritKept(List<LoadPlace> places) throws InterruptedException {
        String heir = lease.run().loads().heirId(lease.run().id());
        for (LoadPlace place : places) {
            if (!place.isKeyed()) {
                lease.change(run -> store.addHeir(run, new RunLoads.Entry(heir, place.version())));
                place.log().passOnKept(place.loads(), heir);
            }
        }
    }

    /** Whether the current version writes there, by the same keys. */
    private boolean isUpdatedInPlace(LoadPlace place) {
        return place.isKeyed() && services.remover().places(pipeline).stream().anyMatch(place::isSameAs);
    }

    private List<LoadRemover.Removal> takeBack(List<RunLoads.Entry> loads, Predicate<LoadPlace> where)
            throws EarlyStop, InterruptedException {
        List<LoadRemover.Removal> removals =
                services.remover().takeBack(pipeline.id(), loads, where, _ -> stopIfAsked());
        if (!unnoted(removals).isEmpty()) {
            lease.change(store::markNotNoted);
        }
        return removals;
    }

    /** Notes on the rows that a target could not note. */
    private static List<String> unnoted(List<LoadRemover.Removal> removals) {
        return removals.stream()
                .flatMap(removal -> Stream.ofNullable(removal.result().unnoted()))
                .map(why -> "The earlier load was not taken back. " + why)
                .toList();
    }

    private void await(BooleanSupplier done) throws EarlyStop, InterruptedException {
        while (!done.getAsBoolean()) {
            stopIfAsked();
            Thread.sleep(REPLAY_PAUSE);
        }
    }

    private void stopIfAsked() throws EarlyStop {
        lease.refresh();
        Optional<RunOutcome> stop = lease.reasonToAbandon(true);
        if (stop.isPresent()) {
            throw new EarlyStop(stop.get());
        }
    }

    private Repeat repeat() {
        return lease.run().repeat();
    }

    private static RunOutcome held(Problem problem) {
        return problem.type() == Problem.Type.TARGET_UNAVAILABLE
                ? RunOutcome.heldByOutage(problem)
                : RunOutcome.held(
                        Hold.OUTAGE,
                        "A target refuses to give up the earlier rows: "
                                + problem.message().replaceFirst("\\.$", "") + ". Resume the run when that is mended.");
    }
}
