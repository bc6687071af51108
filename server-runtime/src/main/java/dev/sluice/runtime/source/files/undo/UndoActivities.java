package dev.sluice.runtime.source.files.undo;

import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.runtime.failure.RunFailures;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunLoads;
import dev.sluice.runtime.source.files.run.RunStore;
import dev.sluice.runtime.source.files.undo.LoadRemover.Removal;
import dev.sluice.runtime.work.StaleWorkerException;
import dev.sluice.runtime.work.Workflows;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/**
 * Undoes a run. Since the undo was started, {@link RunLoadAssigner} lets no more of its records go to a target. This waits
 * for those that were on their way, takes the loads back, and then tells the failure index.
 */
record UndoActivities(
        Workflows workflows,
        RunStore runs,
        UndoStore store,
        LoadStore loads,
        LoadRemover remover,
        UndoReporter reporter,
        RunFailures failures)
        implements UndoWorkflow.Activities {
    private static final Duration POLL = Duration.ofMillis(250);

    @Override
    public void undo(UndoWorkflow.Round round) {
        var _ = workflows.runActivity(
                () -> {
                    workflows.pipelines().refresh();
                    store.begin(round)
                            .ifPresent(run -> workflows
                                    .pipelines()
                                    .byId(run.pipelineId())
                                    .ifPresent(pipeline -> undo(run, pipeline.ids())));
                    return true;
                },
                false);
    }

    private void undo(Run run, PipelineIds pipeline) {
        RunLoads.Undo job = UndoStore.job(run);
        UndoApi.Undo start = job.view();
        String note = "The run " + run.id() + " was undone.";
        try {
            await(
                    run,
                    () -> failures.archive(pipeline, run.id(), note)
                            && !loads.isAnyExportAtWork(run.id(), job.loads()));
            UndoReport report = reporter.of(run);
            List<Removal> removals = remover.takeBack(
                    run.pipelineId(),
                    job.loads(),
                    _ -> true,
                    soFar -> store.report(run, report.soFar(soFar, start.archived(), start.startedAt())));
            // Only now: a record that was sent again before its row had left would pass as a repeat.
            await(
                    run,
                    () -> failures.archive(pipeline, run.id(), note)
                            && failures.forgetDeliveries(pipeline, run.id(), report::canTakeBack));
            end(run, report, report.ended(removals, start));
        } catch (ProblemException e) {
            pause(run, e.problem());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The undo was interrupted, and will go on.");
        }
    }

    private void await(Run run, BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            var _ = runs.reread(run).orElseThrow(StaleWorkerException::new);
            Thread.sleep(POLL);
        }
    }

    private void pause(Run run, Problem problem) {
        String message = workflows
                .pipelines()
                .sensitive(run.pipelineId())
                .ever()
                .hide(problem)
                .message();
        String reason = (problem.type() == Problem.Type.TARGET_UNAVAILABLE
                        ? "A target is unavailable: "
                        : "A target refuses the undo: ")
                + message.replaceFirst("\\.$", "")
                + ". When that is mended, undo the run again to go on. To give up, cancel the run.";
        runs.reread(run)
                .ifPresent(now -> store.report(run, UndoStore.job(now).view().with(UndoApi.Status.PAUSED, reason)));
    }

    /** A run with rows that could not be reached is not undone, and keeps its loads for another try. */
    private void end(Run run, UndoReport report, UndoApi.Undo undo) {
        RunLoads.Undo job = UndoStore.job(run);
        long outOfReach = report.outOfReach(undo);
        if (outOfReach == 0) {
            loads.markTakenBack(run.id(), job.loads());
            store.end(run, Status.UNDONE, leftBehind(undo), undo, report.written());
        } else if (undo.removed() + undo.restored() == 0) {
            store.end(run, job.before(), run.reason(), undo, null);
        } else {
            String reason = String.format(
                    Locale.ROOT, "It was undone in part. Rows that are still in its targets: %,d.", outOfReach);
            store.end(run, Status.PARTIAL, reason, undo, null);
        }
    }

    private static String leftBehind(UndoApi.Undo undo) {
        return "The run was undone."
                + (undo.kept() == 0 ? "" : String.format(Locale.ROOT, " Rows that were kept: %,d.", undo.kept()))
                + (undo.notUndone() == 0
                        ? ""
                        : String.format(Locale.ROOT, " Deliveries that cannot be taken back: %,d.", undo.notUndone()));
    }
}
