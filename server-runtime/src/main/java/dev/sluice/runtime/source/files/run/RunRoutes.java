package dev.sluice.runtime.source.files.run;

import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.format.FileFormats;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.model.pipeline.DeliveryIdStability;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.platform.web.Routes;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The API's routes that show, resume, cancel and repeat runs. {@code changed} is called after a run has changed. */
public record RunRoutes(
        RunStore store,
        Receipts receipts,
        RunAccess access,
        Pipelines pipelines,
        RunQuestions questions,
        Rerouting rerouting,
        Runnable changed) {
    /** Works out anew what a rejected run's object asks for, since its pipeline or its data may exist by now. */
    @FunctionalInterface
    public interface Rerouting {
        /** Gives its request to {@link RunAdmission#createOrConflict}. */
        void tryAgain(Run.Origin origin, GivenOptions options);
    }

    public void addTo(Routes routes) {
        access.addTo(routes);
        routes.serve(RunApi.LIST, receipts::list);
        routes.serve(RunApi.GET, run -> receipts.get(run.id()));
        routes.serve(RunApi.FILES, receipts::lines);
        routes.serve(RunApi.QUESTION, run -> questions.withRows(store.require(run.id())));
        routes.serve(RunApi.RESUME, this::resume);
        routes.serve(RunApi.CANCEL, run -> cancel(run.id()));
        routes.serve(RunApi.AGAIN, run -> {
            access.checkRepeat(store.require(run.id()));
            return again(run);
        });
        routes.serve(
                UploadApi.EARLIER,
                file -> access.visible(store.claims()
                        .earlier(pipelines.require(file.pipeline()).id(), file)));
    }

    private RunApi.Receipt resume(RunApi.Restart request) {
        return change(request.id(), run -> {
            GivenOptions given = given(run, request);
            if (run.status() != Status.HELD) {
                throw refusal(
                        run,
                        "Only a held run can be resumed."
                                + (run.status().hasEnded() ? " To read its files once more, run it again." : ""));
            }
            pipelines.byId(run.pipelineId()).flatMap(RunOutcome::heldBy).ifPresent(held -> {
                throw ApiException.conflict(String.valueOf(held.reason()));
            });
            boolean fromStart = run.progress().counts().delivered() == 0;
            RunReading reading = answered(run, run.reading(), given);
            if (!fromStart
                    && run.progress().current() != null
                    && run.reading().question() != null
                    && changesRowsUnasked(run, reading.options(given.own().withDefaults(run.fileOptions())))) {
                throw ApiException.conflict(
                        "Records of this file have been delivered, and these file options would find other rows. Answer the run's question or cancel it. Then upload the file again with these options.");
            }
            return store.requeue(run, fromStart, false, given.own(), reading);
        });
    }

    /** A run at work stops when its batches under way are counted, so it may still be running when this returns. */
    private RunApi.Receipt cancel(String id) {
        return change(id, run -> switch (run.status()) {
            case QUEUED, HELD -> store.end(run, RunOutcome.CANCELLED);
            case RUNNING -> store.askToCancel(run);
            case CANCELLED -> Optional.of(run);
            case SUCCEEDED, PARTIAL, REJECTED, UNDOING, UNDONE ->
                throw refusal(run, "It has ended, so there is nothing to cancel.");
        });
    }

    private RunApi.Receipt again(RunApi.Restart request) {
        return change(request.id(), run -> {
            GivenOptions given = given(run, request);
            if (!run.status().hasEnded()) {
                throw refusal(
                        run,
                        run.status() == Status.HELD
                                ? "Resume it, or cancel it first."
                                : "Wait for it to end, or cancel it first.");
            }
            if (run.wasRejectedUnread()) {
                rerouting.tryAgain(run.origin(), given);
                return Optional.of(run);
            }
            if (pipelines.wasDeleted(run.pipelineId())) {
                throw refusal(run, "Its pipeline was deleted. Send the file from the raw bucket to another pipeline.");
            }
            RunReading reading = answered(
                    run,
                    run.status() == Status.CANCELLED
                            ? run.reading()
                            : run.reading().loaded(),
                    given);
            requireSameIds(run, reading.options(given.own().withDefaults(run.fileOptions())));
            return store.requeue(run, true, run.execution().limited(), given.own(), reading);
        });
    }

    /** Whether the options find other rows than the run's own, in a way that its question did not offer. */
    private static boolean changesRowsUnasked(Run run, FileOptions options) {
        Predicate<String> unasked = Predicate.not(run.reading().offeredNames()::contains);
        return !FileFormats.findSameRows(
                run.reading().options(run.fileOptions()).filtered(unasked), options.filtered(unasked));
    }

    private static GivenOptions given(Run run, RunApi.Restart request) {
        String place = run.owner() == null ? run.file() : run.owner().pipeline();
        return GivenOptions.of(request.options(), null, place.split("/", -1)[0])
                .answering(run.reading().answerNames());
    }

    private RunReading answered(Run run, RunReading reading, GivenOptions given) {
        return reading.plus(questions.newAnswers(run)).answered(given, Run.hasSeveralFiles(run.file()), run.progress());
    }

    /** Targets tell a repeat by its id. Under other ids a row would be doubled, and under another row's it would be lost. */
    private void requireSameIds(Run run, FileOptions options) {
        Integer version = run.execution().pipelineVersion();
        LivePipeline current = pipelines.byId(run.pipelineId()).orElse(null);
        if (version == null || current == null || run.progress().counts().read() == 0) {
            return;
        }
        Pipeline before = pipelines.version(run.pipelineId(), version).pipeline();
        Pipeline now = current.pipeline();
        // The part that a run was asked about was not read, so ignoring or including it changes no other row.
        Predicate<String> compared = name -> run.reading().question() == null || !FileOptions.namesParts(name);
        if (!FileFormats.findSameRows(
                run.reading()
                        .options(run.fileOptions())
                        .withDefaults(before.file())
                        .filtered(compared),
                options.withDefaults(now.file()).filtered(compared))) {
            throw ApiException.conflict(
                    "These file options would find other rows than the run did, and targets would take"
                            + " them for repeats. Upload the file again with these options.");
        }
        DeliveryIdStability.difference(before, now).ifPresent(why -> {
            throw ApiException.conflict("Running it again could double records: since version " + version + ", " + why
                    + ". Replay the run's failures, or upload the file again to load all of it anew.");
        });
    }

    /** {@code step} returns empty if the run changed meanwhile, and is then applied again. */
    private RunApi.Receipt change(String id, Function<Run, Optional<Run>> step) {
        Optional<Run> done;
        do {
            done = step.apply(store.require(id));
        } while (done.isEmpty());
        changed.run();
        return receipts.get(id);
    }

    private static ApiException refusal(Run run, String advice) {
        return ApiException.conflict(
                "The status of the run " + run.id() + " is " + run.status().code() + ". " + advice);
    }
}
