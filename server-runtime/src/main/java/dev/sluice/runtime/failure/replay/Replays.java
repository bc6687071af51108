package dev.sluice.runtime.failure.replay;

import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.repair.SuggestionApi;
import dev.sluice.runtime.catalog.deletion.PendingWork;
import dev.sluice.runtime.failure.ReplayableRecords;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.work.BatchRunner;
import dev.sluice.runtime.work.WorkflowLauncher;
import dev.sluice.runtime.work.Workflows;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.function.BiConsumer;

/** The parts that preview and run replays, wired together. */
public final class Replays {
    private final ReplayJobStore jobs;
    private final ReplayRecordStore records;
    private final ReplayRoutes api;

    /** Adds the API's routes and the replay workflow. A job pauses itself when a target is down for {@code outageTimeout}. */
    public Replays(
            Mongo mongo,
            Workflows workflows,
            ReplayableRecords failures,
            BatchRunner runner,
            Duration outageTimeout,
            Routes routes) {
        jobs = new ReplayJobStore(mongo);
        records = new ReplayRecordStore(mongo.database());
        var selector = new ReplaySelector(mongo, jobs, records, failures);
        var launcher = new WorkflowLauncher("replay jobs", workflows, new ActiveReplays(jobs));
        workflows
                .temporal()
                .register(
                        ReplayWorkflow.Definition.class,
                        new ReplayActivities(selector, jobs, records, failures, workflows, runner, outageTimeout));
        routes.serve(ReplayApi.PREVIEW, new ReplayPreviewer(failures, workflows.pipelines(), runner.keys())::next);
        routes.serve(SuggestionApi.ROWS, new RepairedRows(failures, workflows.pipelines())::of);
        api = new ReplayRoutes(jobs, records, selector, launcher, failures, workflows.pipelines());
        api.addTo(routes);
    }

    /** Starts a job for the current caller. The runs are stored with it, so they are resumed also after a restart. */
    public ReplayApi.Job start(ReplayApi.NewReplay request, WaitingRuns runs) {
        return api.start(request, runs.executions().isEmpty() ? null : runs);
    }

    public void draftApproved(String pipelineId, String draftId) {
        jobs.waitingFor(pipelineId, draftId).forEach(job -> jobs.update(job.id(), ReplayJob::draftApproved));
    }

    /** Gives {@code resume} each run that no longer waits, with the execution that was held. It may get one twice. */
    public void resumeRuns(BiConsumer<String, Integer> resume) {
        for (ReplayJob job : jobs.withRunsToResume()) {
            Objects.requireNonNull(job.waitingRuns()).executions().forEach(resume);
            jobs.update(job.id(), ended -> ended.setWaitingRuns(null));
        }
    }

    public PendingWork pendingWork() {
        return new UnfinishedReplays(jobs);
    }

    /** Deletes the jobs that ended before {@code cutoff}, with their lists of records. */
    public void expire(Instant cutoff) {
        for (String id : jobs.endedBefore(cutoff)) {
            records.delete(id);
            jobs.delete(id);
        }
    }
}
