package dev.sluice.runtime.source.files.run;

import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.format.FileFormats;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.model.pipeline.DeliveryIdStability;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import java.util.Optional;
import java.util.function.Function;

/** What people do to runs. */
final class RunControl {
    private final RunStore store;
    private final Pipelines pipelines;
    private final RunsModule.Rerouting rerouting;
    private final Runnable changed;

    RunControl(RunStore store, Pipelines pipelines, RunsModule.Rerouting rerouting, Runnable changed) {
        this.store = store;
        this.pipelines = pipelines;
        this.rerouting = rerouting;
        this.changed = changed;
    }

    void resume(String id, FileOptions options) {
        change(id, run -> {
            if (run.status() != Status.HELD) {
                throw refusal(
                        run,
                        "Only a held run can be resumed."
                                + (run.status().hasEnded() ? " To read its files once more, run it again." : ""));
            }
            pipelines.byId(run.pipelineId()).flatMap(RunOutcome::heldBy).ifPresent(held -> {
                throw ApiException.conflict(String.valueOf(held.reason()));
            });
            return store.requeue(run, run.progress().counts().delivered() == 0, false, options);
        });
    }

    /** A run at work stops when its batches under way are counted, so it may still be running when this returns. */
    void cancel(String id) {
        change(id, run -> switch (run.status()) {
            case QUEUED, HELD -> store.end(run, RunOutcome.CANCELLED);
            case RUNNING -> store.askToCancel(run);
            case CANCELLED -> Optional.of(run);
            case SUCCEEDED, PARTIAL, REJECTED -> throw refusal(run, "It has ended, so there is nothing to cancel.");
        });
    }

    void again(String id, FileOptions options) {
        change(id, run -> {
            if (!run.status().hasEnded()) {
                throw refusal(
                        run,
                        run.status() == Status.HELD
                                ? "Resume it, or cancel it first."
                                : "Wait for it to end, or cancel it first.");
            }
            if (run.wasRejectedUnread()) {
                rerouting.tryAgain(run.origin(), options);
                return Optional.of(run);
            }
            if (pipelines.wasDeleted(run.pipelineId())) {
                throw refusal(run, "Its pipeline was deleted. Send the file from the raw bucket to another pipeline.");
            }
            requireSameIds(run, options);
            return store.requeue(run, true, run.execution().limited(), options);
        });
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
        if (!FileFormats.findSameRows(
                run.fileOptions().withDefaults(before.file()),
                options.withDefaults(run.fileOptions()).withDefaults(now.file()))) {
            throw ApiException.conflict(
                    "These file options would find other rows than the run did, and targets would take"
                            + " them for repeats. Upload the file again with these options.");
        }
        DeliveryIdStability.difference(before, now).ifPresent(why -> {
            throw ApiException.conflict("Running it again could double records: since version " + version + ", " + why
                    + ". Replay the run's failures, or upload the file again to load all of it anew.");
        });
    }

    /** A step gives nothing if the run changed under it, and then decides anew. */
    private void change(String id, Function<Run, Optional<Run>> step) {
        Optional<Run> done;
        do {
            done = step.apply(store.require(id));
        } while (done.isEmpty());
        changed.run();
    }

    private static ApiException refusal(Run run, String advice) {
        return ApiException.conflict(
                "The status of the run " + run.id() + " is " + run.status().code() + ". " + advice);
    }
}
