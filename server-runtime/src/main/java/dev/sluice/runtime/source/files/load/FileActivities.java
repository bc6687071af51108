package dev.sluice.runtime.source.files.load;

import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.platform.health.DiskSpace;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.source.files.answer.HistoryRevision;
import dev.sluice.runtime.source.files.answer.RememberedAnswers;
import dev.sluice.runtime.source.files.duplicate.DuplicateFinder;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunOutcome;
import dev.sluice.runtime.source.files.run.RunQuestions;
import dev.sluice.runtime.source.files.run.RunStore;
import dev.sluice.runtime.work.BatchRunner;
import dev.sluice.runtime.work.RecordCounts;
import dev.sluice.runtime.work.StaleWorkerException;
import dev.sluice.runtime.work.WorkflowLauncher;
import dev.sluice.runtime.work.Workflows;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes a run over, loads its files from the checkpoint on, and ends it. */
public record FileActivities(
        Workflows workflows,
        RunLoader.Services services,
        RepeatRunner.Services repeats,
        RunQuestions questions,
        WorkflowLauncher launcher,
        DiskSpace disk)
        implements FileWorkflow.Activities {
    private static final Logger LOG = LoggerFactory.getLogger(FileActivities.class);

    /** Registers the file workflow with Temporal. {@code launcher} starts one for each queued run. */
    public static void register(
            Settings settings,
            Mongo mongo,
            Workflows workflows,
            RunQuestions questions,
            RememberedAnswers answers,
            BatchRunner runner,
            RepeatRunner.Services repeats,
            WorkflowLauncher launcher,
            DiskSpace disk) {
        RunStore store = questions.store();

        var services = new RunLoader.Services(
                questions.bucket(),
                store,
                new PartialDeliveries(mongo.database()),
                runner,
                new HistoryRecorder(answers),
                HoldRules.of(settings),
                new DuplicateFinder(store, questions.bucket(), repeats.rules(), questions.histories()));
        workflows
                .temporal()
                .register(
                        FileWorkflow.Definition.class,
                        new FileActivities(workflows, services, repeats, questions, launcher, disk));
    }

    @Override
    public RecordCounts load(FileWorkflow.Job job) {
        return workflows.runActivity(
                () -> currentPipeline(job)
                        .flatMap(current -> services.store()
                                .begin(
                                        job.runId(),
                                        job.execution(),
                                        current.version(),
                                        newestRevision(current),
                                        tableRevision(current)))
                        .map(this::load)
                        .orElseGet(() -> report(services.store().find(job.runId()))),
                RecordCounts.NONE);
    }

    @Override
    public @Nullable RecordCounts loadSmall(FileWorkflow.Job job) {
        try {
            return currentPipeline(job)
                    .filter(BatchSender::goesToDatabasesAlone)
                    .flatMap(current -> services.store()
                            .beginQueued(
                                    job.runId(),
                                    job.execution(),
                                    current.version(),
                                    newestRevision(current),
                                    tableRevision(current)))
                    .map(this::load)
                    .orElse(null);
        } finally {
            // As a heartbeat does when it closes, so that the thread can still tell Temporal.
            Thread.interrupted();
        }
    }

    private long tableRevision(LivePipeline pipeline) {
        return workflows.pipelines().tables().revision(pipeline.ids().projectId());
    }

    private int newestRevision(LivePipeline pipeline) {
        return questions.histories().newest(pipeline.id()).number();
    }

    private Optional<LivePipeline> currentPipeline(FileWorkflow.Job job) {
        workflows.pipelines().refresh();
        return services.store()
                .find(job.runId())
                .flatMap(run -> workflows.pipelines().byId(run.pipelineId()));
    }

    private RecordCounts load(Run run) {
        // Either a deletion sees this run as running and waits for it, or the run sees that its pipeline is closed.
        workflows.pipelines().refresh();
        try {
            Run ended = work(new RunLease(services.store(), workflows.pipelines(), services.rules(), run));
            // Its question may have been answered while it was at work.
            questions.resumeIfAnswered(ended);
            return report(Optional.of(ended));
        } catch (StaleWorkerException e) {
            LOG.info("The run {} has gone on without this activity.", run.id());
            return report(services.store().find(run.id()));
        }
    }

    /** Gives the run's counts, and lets the pipeline's next run start. */
    private RecordCounts report(Optional<Run> run) {
        run.map(Run::owner).ifPresent(owner -> launcher.wake(owner.pipelineId()));
        return run.map(found -> found.progress().counts()).orElse(RecordCounts.NONE);
    }

    private Run work(RunLease lease) {
        Run run = lease.run();
        try {
            LivePipeline version = workflows
                    .pipelines()
                    .version(
                            run.pipelineId(),
                            Objects.requireNonNull(run.execution().pipelineVersion()));
            LivePipeline pinned = workflows
                    .pipelines()
                    .withTables(
                            version,
                            List.of(),
                            Objects.requireNonNull(run.execution().tableRevision()));
            HistoryRevision history = questions
                    .histories()
                    .revision(
                            run.pipelineId(),
                            Objects.requireNonNull(run.reading().revision()));
            RunOutcome outcome = CancelWatch.run(services.store(), lease, () -> {
                var loader = new RunLoader(services, lease, pinned, history, questions.impliedFields(pinned));
                return run.repeat().phase() == null ? loader.loadAll() : new RepeatRunner(repeats, loader).run();
            });
            lease.end(outcome.hold() == Hold.OUTAGE ? heldInOutage(String.valueOf(outcome.reason())) : outcome);
        } catch (StaleWorkerException | CancellationException e) {
            throw e;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            if (Thread.currentThread().isInterrupted() || !lease.hasFailedTooLong()) {
                throw new IllegalStateException(
                        "The run " + run.id() + " broke off, and will go on from its checkpoint.", e);
            }
            LOG.error("The run {} is held, because it keeps breaking off.", run.id(), e);
            lease.end(heldInOutage(explain(e) + " Then resume the run."));
        }
        return lease.run();
    }

    private RunOutcome heldInOutage(String reason) {
        return RunOutcome.held(Hold.OUTAGE, disk.explain(reason));
    }

    private static String explain(Throwable failure) {
        if (ExceptionUtils.getRootCauseMessage(failure).contains("No space left on device")) {
            return "The disk of the temporary folder, where archives and workbooks are unpacked, is full. Free some space.";
        }
        ApiException explained = ExceptionUtils.throwableOfType(failure, ApiException.class);
        if (explained != null) {
            return String.valueOf(explained.getMessage());
        }
        return failure instanceof OutOfMemoryError
                ? "The runtime ran out of memory. Give it a larger heap."
                : "Sluice could not read the file or keep its failures. Check its services, its disk and its log.";
    }
}
