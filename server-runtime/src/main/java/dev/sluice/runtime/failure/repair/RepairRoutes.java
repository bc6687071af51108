package dev.sluice.runtime.failure.repair;

import dev.sluice.domain.api.DraftApi;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.permission.Permissions;
import dev.sluice.domain.api.repair.RepairApi;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.runtime.catalog.admin.CatalogRoutes;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.failure.replay.Replays;
import dev.sluice.runtime.failure.replay.WaitingRuns;
import dev.sluice.runtime.platform.schedule.Scheduler;
import dev.sluice.runtime.platform.web.Caller;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunRoutes;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Serves the routes that try, save and apply a repair. Applying saves first, so that the replay and the resumed runs use one
 * version. The runs go on only when the replay has ended, because a run that starts over reads the replayed rows too.
 */
public record RepairRoutes(SavedRepairs repairs, DraftRoutes drafts, Replays replays, RunRoutes runs) {
    private static final String NOTE = "Saved a repair";

    public void addTo(Routes routes, CatalogRoutes catalog, Scheduler scheduler) {
        routes.serve(
                RepairApi.TRY,
                request -> repairs.tryOn(
                        drafts.pipelines().require(request.pipeline()), request.repair(), all(request.pipeline())));
        routes.serve(
                ReplayApi.SAVE_REPAIR,
                request -> catalog.detail(
                        repairs.save(request, all(request.pipeline()), NOTE).pipeline()));
        routes.serve(RepairApi.APPLY, this::apply);
        drafts.addTo(routes, catalog);
        scheduler.every(
                "runs that wait for a replay",
                Duration.ofSeconds(1),
                () -> replays.resumeRuns(runs::resumeIfStillHeld));
    }

    static Selection all(PipelineRef pipeline) {
        return Selection.of(pipeline.toString());
    }

    private RepairApi.Applied apply(RepairApi.Apply request) {
        Selection selection = request.selection();
        LivePipeline live = repairs.failures().pipeline(selection);
        if (request.ratePerSecond() != null && request.ratePerSecond() < 1) {
            throw ApiException.invalid("The rate must be 1 or more records a second. Leave it out for no limit.");
        }
        SavedRepairs.Saved saved = null;
        DraftApi.Draft draft = null;
        RepairApi.Trial trial;
        if (Permissions.allow(Caller.current().identity(), ReplayApi.SAVE_REPAIR, live.organisation())) {
            saved = repairs.save(
                    new ReplayApi.SavedRepair(live.ref(), request.repair(), request.baseVersion(), request.force()),
                    selection,
                    NOTE);
            trial = saved.trial();
        } else {
            trial = repairs.tryOn(live, request.repair(), selection);
            draft = drafts.create(new DraftApi.NewDraft(live.ref(), request.repair(), request.note()));
        }
        List<Run> held = runs.heldForFailures(live.id()).stream()
                .filter(run -> isWithin(selection, run))
                .toList();
        List<RunApi.Receipt> receipts =
                held.stream().map(run -> runs.receipts().get(run.id())).toList();
        // The version that has the repair needs no steps beside it, which would run twice.
        ReplayApi.Job job = replays.start(
                new ReplayApi.NewReplay(
                        selection,
                        draft == null ? null : request.repair(),
                        null,
                        request.ratePerSecond(),
                        request.requestId()),
                new WaitingRuns(
                        held.stream()
                                .collect(Collectors.toMap(
                                        Run::id, run -> run.execution().number())),
                        draft == null ? null : draft.id()));
        return new RepairApi.Applied(saved == null ? null : saved.pipeline().version(), draft, trial, job, receipts);
    }

    private static boolean isWithin(Selection selection, Run run) {
        return (selection.runId() == null || selection.runId().equals(run.id()))
                && (selection.runIds() == null || selection.runIds().contains(run.id()))
                && (selection.file() == null || List.of(run.file(), run.name()).contains(selection.file()));
    }
}
