package dev.sluice.runtime.replay;

import dev.sluice.domain.api.ReplayApi;
import dev.sluice.runtime.execution.Meter;
import dev.sluice.runtime.execution.Processor;
import dev.sluice.runtime.failure.FailedRecords;
import dev.sluice.runtime.pipeline.CatalogRoutes;
import dev.sluice.runtime.pipeline.Holdings;
import dev.sluice.runtime.pipeline.Pipelines;
import dev.sluice.runtime.pipeline.Publisher;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.temporal.Temporal;
import dev.sluice.runtime.platform.web.Routes;
import java.time.Duration;
import java.time.Instant;

/** The feature, put together. */
public final class Replays implements AutoCloseable {
    private final JobStore jobs;
    private final RecordStore turns;
    private final Drafts drafts;
    private final Selector selector;
    private final Launcher launcher;
    private final Temporal temporal;
    private final FailedRecords failures;
    private final Pipelines pipelines;

    public Replays(Mongo mongo, Temporal temporal, FailedRecords failures, Pipelines pipelines) {
        this.jobs = new JobStore(mongo);
        this.turns = new RecordStore(mongo.database());
        this.drafts = new Drafts(mongo.database(), pipelines);
        this.selector = new Selector(mongo, jobs, turns, failures);
        this.launcher = new Launcher(jobs, pipelines, temporal.client());
        this.temporal = temporal;
        this.failures = failures;
        this.pipelines = pipelines;
    }

    public Holdings holdings() {
        return new UnfinishedReplays(jobs);
    }

    public void addTo(Routes routes, Publisher publisher, CatalogRoutes catalog) {
        var repairs = new SavedRepairs(publisher);
        routes.serve(ReplayApi.PREVIEW, new Previews(failures)::next);
        routes.serve(ReplayApi.SAVE_REPAIR, repair -> catalog.detail(repairs.save(repair, "Saved a repair")));
        drafts.addTo(routes, repairs, catalog);
        new JobRoutes(jobs, turns, selector, launcher, failures, pipelines).addTo(routes);
    }

    /** {@code patience} is how long a target may be down before a job that is under way pauses itself. */
    public void start(Processor processor, Meter meter, Duration patience) {
        temporal.register(
                ReplayWorkflow.Definition.class,
                new Replayer(selector, jobs, turns, failures, pipelines, processor, meter, patience));
        launcher.start();
    }

    /** Deletes the jobs that ended before {@code cutoff}, with their lists of records. */
    public void expire(Instant cutoff) {
        for (String id : jobs.endedBefore(cutoff)) {
            turns.delete(id);
            jobs.delete(id);
        }
    }

    @Override
    public void close() {
        launcher.close();
    }
}
