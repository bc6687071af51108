package dev.sluice.runtime.failure.replay;

import dev.sluice.domain.api.ReplayApi;
import dev.sluice.runtime.catalog.admin.CatalogRoutes;
import dev.sluice.runtime.catalog.deletion.PendingWork;
import dev.sluice.runtime.catalog.pipeline.PipelinePublisher;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.failure.ReplayableRecords;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.work.BatchRunner;
import dev.sluice.runtime.work.WorkflowLauncher;
import dev.sluice.runtime.work.Workflows;
import java.time.Duration;
import java.time.Instant;

/** The feature, put together. */
public final class Replays {
    private final ReplayJobStore jobs;
    private final ReplayRecordStore turns;
    private final RepairDrafts drafts;
    private final ReplaySelector selector;
    private final WorkflowLauncher launcher;
    private final Workflows workflows;
    private final ReplayableRecords failures;
    private final Pipelines pipelines;

    public Replays(Mongo mongo, Workflows workflows, ReplayableRecords failures) {
        this.pipelines = workflows.pipelines();
        this.jobs = new ReplayJobStore(mongo);
        this.turns = new ReplayRecordStore(mongo.database());
        this.drafts = new RepairDrafts(mongo.database(), pipelines);
        this.selector = new ReplaySelector(mongo, jobs, turns, failures);
        this.launcher = new WorkflowLauncher("replay jobs", workflows, new ActiveReplays(jobs));
        this.workflows = workflows;
        this.failures = failures;
    }

    public PendingWork pendingWork() {
        return new UnfinishedReplays(jobs);
    }

    public void addTo(Routes routes, PipelinePublisher publisher, CatalogRoutes catalog) {
        var repairs = new SavedRepairs(publisher);
        routes.serve(ReplayApi.PREVIEW, new ReplayPreviewer(failures)::next);
        routes.serve(ReplayApi.SAVE_REPAIR, repair -> catalog.detail(repairs.save(repair, "Saved a repair")));
        drafts.addTo(routes, repairs, catalog);
        new ReplayRoutes(jobs, turns, selector, launcher, failures, pipelines).addTo(routes);
    }

    /** {@code patience} is how long a target may be down before a job that is under way pauses itself. */
    public void register(BatchRunner runner, Duration patience) {
        workflows
                .temporal()
                .register(
                        ReplayWorkflow.Definition.class,
                        new ReplayActivities(selector, jobs, turns, failures, workflows, runner, patience));
    }

    /** Deletes the jobs that ended before {@code cutoff}, with their lists of records. */
    public void expire(Instant cutoff) {
        for (String id : jobs.endedBefore(cutoff)) {
            turns.delete(id);
            jobs.delete(id);
        }
    }
}
