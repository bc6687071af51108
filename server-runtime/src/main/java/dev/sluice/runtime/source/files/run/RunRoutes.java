package dev.sluice.runtime.source.files.run;

import com.mongodb.client.model.Filters;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Phase;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.format.FileFormats;
import dev.sluice.domain.format.spi.CommonOptions;
import dev.sluice.domain.format.spi.Duplicates;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.raw.RawName;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.platform.web.Routes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Predicate;

/** The API's routes that show, resume, cancel and repeat runs. {@code changed} is called after a run has changed. */
public record RunRoutes(
        RunStore store,
        Receipts receipts,
        RunAccess access,
        Pipelines pipelines,
        RunQuestions questions,
        RepeatRules rules,
        Rerouting rerouting,
        Runnable changed) {
    private static final Duration LONGEST_CANCEL = Duration.ofSeconds(60);
    private static final Duration CANCEL_POLL = Duration.ofMillis(50);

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

    /** Refuses an upload to this key if the caller may not replace the run, or if nobody can. */
    public void requireReplaceable(String runId, ProjectRef project, String key) {
        Run run = store.runs()
                .find(Filters.and(Filters.eq(runId), access.visible()))
                .first();
        LivePipeline pipeline = run == null || run.owner() == null
                ? null
                : pipelines.byId(run.pipelineId()).orElse(null);
        if (run == null || pipeline == null) {
            throw ApiException.notFound(
                    "There is no run " + Values.truncate(runId, 80) + " that you can replace. See: sluice runs list");
        }
        if (!pipeline.ref().project().equals(project)
                || (RawName.of(key) instanceof RawName.Conventional name
                        && !name.pipelineCode().equalsIgnoreCase(pipeline.ref().code()))) {
            throw ApiException.conflict(
                    "The run " + runId + " belongs to " + pipeline.ref() + ". Send the file to that pipeline.");
        }
        rules.whyIrreplaceable(run, pipeline, rules.whyPermanent(run)).ifPresent(why -> {
            throw ApiException.conflict(why);
        });
    }

    /** The runs that too many failures hold, oldest first. A repeat that is held is left to a person. */
    public List<Run> heldForFailures(String pipelineId) {
        return store.oldest(pipelineId, Filters.eq("status", Status.HELD)).into(new ArrayList<>()).stream()
                .filter(run ->
                        run.hold() == RunApi.Hold.FAILURES && run.repeat().phase() == null)
                .toList();
    }

    /** Resumes one of those, unless it has gone on since this execution was held. */
    public void resumeIfStillHeld(String id, int execution) {
        store.find(id)
                .filter(run -> run.status() == Status.HELD && run.execution().number() == execution)
                .flatMap(run -> store.requeue(
                        run,
                        run.progress().counts().delivered() == 0,
                        false,
                        FileOptions.DETECT,
                        run.reading().plus(questions.newAnswers(run))))
                .ifPresent(_ -> changed.run());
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
            Phase phase = run.repeat().phase();
            boolean takingBack = phase == Phase.CLEAR || phase == Phase.FINISH;
            if (phase != null
                    && phase != Phase.CHECK
                    && run.reading().question() == null
                    && !(given.own().values().isEmpty()
                            && given.answers().values().isEmpty())) {
                throw ApiException.conflict(
                        "The run has begun to replace records, and takes no other file options now. Resume it without them, or cancel it and run it again with them.");
            }
            boolean fromStart = phase == Phase.CHECK
                    || (!takingBack && run.progress().counts().delivered() == 0);
            RunReading reading = answered(run, run.reading(), given);
            if (!fromStart
                    && run.progress().current() != null
                    && run.reading().question() != null
                    && changesRowsUnasked(run, reading.options(given.own().withDefaults(run.fileOptions())))) {
                throw ApiException.conflict(
                        "Records of this file have been delivered, and these file options would find other rows. Answer the run's question or cancel it. Then upload the file again with these options.");
            }
            FileOptions own = run.hold() == RunApi.Hold.DUPLICATE
                    ? given.own()
                            .withDefaults(FileOptions.DETECT.with(CommonOptions.DUPLICATES, Duplicates.LOAD.code()))
                    : given.own();
            if (request.corrections() == null) {
                return store.requeue(run, fromStart, false, own, reading);
            }
            if (run.hold() != RunApi.Hold.CORRECTIONS) {
                throw ApiException.conflict("The run " + run.id()
                        + " is not held over corrected records. Resume it without a choice about them.");
            }
            return new RepeatStore(store)
                    .choose(run, request.corrections())
                    .flatMap(chosen -> store.requeue(chosen, fromStart, false, own, reading));
        });
    }

    /** Waits until the run's worker has stopped. That takes about a second, or until a run whose worker died is taken over. */
    private RunApi.Receipt cancel(String id) {
        askToCancel(id);
        Instant deadline = Instant.now().plus(LONGEST_CANCEL);
        Run run = store.require(id);
        while (run.status() == Status.RUNNING && run.execution().cancelling()) {
            if (Instant.now().isAfter(deadline)) {
                throw new ApiException(
                        ErrorCode.SERVICE_ERROR,
                        "The run " + id
                                + " has not stopped yet, because no worker has answered. It is cancelled as soon as one does. See: sluice doctor");
            }
            LockSupport.parkNanos(CANCEL_POLL.toNanos());
            run = store.require(id);
        }
        return receipts.get(id);
    }

    private void askToCancel(String id) {
        change(id, run -> switch (run.status()) {
            case QUEUED, HELD -> store.end(run, RunOutcome.CANCELLED);
            case RUNNING -> store.askToCancel(run);
            case CANCELLED -> Optional.of(run);
            case UNDOING -> {
                if (!Objects.requireNonNull(run.loads().undo()).paused()) {
                    throw refusal(run, "Only an undo that has paused can be cancelled.");
                }
                yield store.end(run, RunOutcome.UNDO_CANCELLED);
            }
            case SUCCEEDED, PARTIAL, REJECTED, UNDONE ->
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
            new RepeatStore(store)
                    .otherLoadedVersion(run)
                    .filter(_ -> run.status() == Status.UNDONE || run.repeat().replacedBy() != null)
                    .ifPresent(other -> {
                        throw ApiException.conflict(
                                "The run " + other.id() + " stands in the place of the run " + run.id()
                                        + ", so running this one again would double records. Run that one again, or undo it first.");
                    });
            Set<String> corrected = rules.correctedOptions(run);
            RunReading earlier = run.status() == Status.CANCELLED
                    ? run.reading()
                    : run.reading().loaded();
            RunReading reading = answered(run, earlier.without(corrected), given);
            FileOptions own = given.own().withDefaults(run.fileOptions().filtered(name -> !corrected.contains(name)));
            Repeat repeat = run.repeat().begun(run, Boolean.TRUE.equals(request.resend()));
            Pipeline now = pipelines.byId(run.pipelineId()).orElseThrow().pipeline();
            Optional.ofNullable(repeat.before())
                    .flatMap(before -> rules.whyUnsafe(run, before, reading.options(own), now, rules.whyPermanent(run)))
                    .ifPresent(why -> {
                        throw ApiException.conflict(why);
                    });
            return new RepeatStore(store).begin(run, repeat, own, reading);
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
        return reading.plus(questions.newAnswers(run)).answered(given, Run.hasSeveralFiles(run.file()), run.position());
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
