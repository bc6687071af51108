package dev.sluice.runtime.source.files.undo;

import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.api.UndoApi.Row;
import dev.sluice.domain.api.UndoApi.Undo;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.failure.RunFailures;
import dev.sluice.runtime.platform.web.Caller;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunLoads;
import dev.sluice.runtime.source.files.run.RunOutcome;
import dev.sluice.runtime.source.files.run.RunStore;
import dev.sluice.runtime.source.files.undo.LoadRemover.Removal;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/** The routes of {@link UndoApi}. {@code started} gets the id of a pipeline that has an undo to work on. */
record UndoRoutes(
        RunStore runs,
        UndoStore store,
        LoadRemover remover,
        UndoReporter reporter,
        RunFailures failures,
        Consumer<String> started) {
    private static final int PAGE = 1000;

    @FunctionalInterface
    private interface TargetRead<T> {
        T get() throws InterruptedException;
    }

    void addTo(Routes routes) {
        routes.serve(UndoApi.PREVIEW, run -> preview(runs.require(run.id())));
        routes.serve(UndoApi.START, run -> start(run.id()));
        routes.serve(UndoApi.GET, run -> view(runs.require(run.id())));
        routes.serve(UndoApi.KEPT, this::kept);
    }

    private Undo preview(Run run) {
        LivePipeline pipeline = requireUndoable(run);
        List<Removal> removals =
                ask(pipeline, () -> remover.preview(pipeline.id(), run.loads().notTakenBack()));
        return reporter.of(run)
                .preview(removals, failures.countOpen(pipeline.ids(), run.id()), rows -> shown(pipeline, rows));
    }

    private Undo start(String id) {
        Optional<Run> begun;
        do {
            begun = start(runs.require(id));
        } while (begun.isEmpty());
        started.accept(begun.get().pipelineId());
        return latest(begun.get()).view();
    }

    /** Empty if the run changed meanwhile. */
    private Optional<Run> start(Run run) {
        LivePipeline pipeline = requireUndoable(run);
        RunLoads.Undo last = run.loads().undo();
        if (run.status() == Status.UNDOING && last != null) {
            return last.paused() ? store.resume(run, last.view().with(UndoApi.Status.RUNNING, null)) : Optional.of(run);
        }
        if (run.status() == Status.HELD) {
            return runs.end(run, RunOutcome.CANCELLED).flatMap(this::start);
        }
        long open = failures.countOpen(pipeline.ids(), run.id());
        UndoReport report = reporter.of(run);
        Undo unreached = report.preview(List.of(), open, rows -> rows);
        if (run.loads().notTakenBack().isEmpty()) {
            if (report.outOfReach(unreached) > 0) {
                throw ApiException.conflict("The run " + run.id() + " cannot be undone. "
                        + report.partsOutOfReach(unreached)
                                .findFirst()
                                .orElseThrow()
                                .note());
            }
            if (run.status() == Status.UNDONE && last != null && open == 0) {
                return Optional.of(run);
            }
        }
        return store.start(run, report.soFar(List.of(), open, Instant.now()));
    }

    private UndoApi.KeptRows kept(UndoApi.KeptFrom request) {
        Run run = runs.require(request.id());
        RunLoads.Undo undo = latest(run);
        LivePipeline pipeline = pipeline(run);
        // An undo that is under way lists only the targets that it has reached.
        if (!reporter.of(run).targets().containsKey(request.target())
                && undo.view().targets().stream()
                        .noneMatch(part -> part.target().equals(request.target()))) {
            throw ApiException.notFound("The undo has no such target. See: sluice runs undo " + run.id() + " --kept");
        }
        List<LoadPlace> places = remover.places(pipeline.id(), undo.loads()).stream()
                .filter(place -> place.targetId().equals(request.target()))
                .toList();
        int from = Math.max(0, Objects.requireNonNullElse(request.from(), 0));
        return new UndoApi.KeptRows(shown(pipeline, ask(pipeline, () -> page(places, from))));
    }

    /** A target has several places if its table changed between the run and a replay. */
    private static List<Row> page(List<LoadPlace> places, int from) throws InterruptedException {
        int skip = from;
        for (LoadPlace place : places) {
            List<Row> rows = place.log().kept(place.loads(), skip, PAGE);
            if (!rows.isEmpty() || place.equals(places.getLast())) {
                return rows;
            }
            int all = 0;
            do {
                rows = place.log().kept(place.loads(), all, PAGE);
                all += rows.size();
            } while (!rows.isEmpty());
            skip -= all;
        }
        return List.of();
    }

    /** As on the Results tab, an admin sees rows as they are. Earlier values may be of any version of the pipeline. */
    private List<Row> shown(LivePipeline pipeline, List<Row> rows) {
        Caller caller = Caller.current();
        if (!caller.canInspect(pipeline.organisation())) {
            return List.of();
        }
        SensitiveFields sensitive = caller.is(Role.ADMIN, pipeline.organisation())
                ? SensitiveFields.NONE
                : remover.pipelines().sensitive(pipeline.id()).ever();
        return rows.stream()
                .map(row -> new Row(
                        row.action(),
                        sensitive.hide(row.now()),
                        row.earlier() == null ? null : sensitive.hide(row.earlier()),
                        row.detail()))
                .toList();
    }

    private <T> T ask(LivePipeline pipeline, TargetRead<T> read) {
        try {
            return read.get();
        } catch (ProblemException e) {
            String why = remover.pipelines()
                    .sensitive(pipeline.id())
                    .ever()
                    .hide(e.problem())
                    .message();
            throw ApiException.conflict("A target cannot be asked about the run's rows: " + why.replaceFirst("\\.$", "")
                    + ". Try again when that is mended.");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The request was interrupted.");
        }
    }

    private LivePipeline requireUndoable(Run run) {
        if (run.status().isActive()) {
            throw ApiException.conflict(
                    "The run " + run.id() + " is " + run.status().code() + ". Wait for it to end, or cancel it first.");
        }
        if (run.status() == Status.UNDONE && run.repeat().replacedBy() != null) {
            throw ApiException.conflict("The run " + run.repeat().replacedBy() + " has taken the place of the run "
                    + run.id() + ". Undo that one.");
        }
        if (run.wasRejectedUnread()) {
            throw ApiException.conflict("The run " + run.id() + " was rejected, so there is nothing to undo.");
        }
        return pipeline(run);
    }

    private LivePipeline pipeline(Run run) {
        return remover.pipelines()
                .byId(run.pipelineId())
                .orElseThrow(() -> ApiException.conflict("The pipeline of the run " + run.id()
                        + " was deleted, and with it what an undo needs. Remove its rows in the target itself."));
    }

    private static Undo view(Run run) {
        return Objects.requireNonNullElseGet(run.undo(), () -> latest(run).view());
    }

    private static RunLoads.Undo latest(Run run) {
        return Optional.ofNullable(run.loads().undo())
                .orElseThrow(() -> ApiException.notFound("The run " + run.id() + " has had no undo."));
    }
}
