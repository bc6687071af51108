package dev.sluice.runtime.failure;

import dev.sluice.runtime.catalog.deletion.PendingWork;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.failure.correction.CorrectionStore;
import dev.sluice.runtime.failure.index.FailureIndex;
import dev.sluice.runtime.failure.log.LogBucket;
import dev.sluice.runtime.failure.log.SensitiveLogs;
import dev.sluice.runtime.failure.query.FailureAccess;
import dev.sluice.runtime.failure.query.FailureFinder;
import dev.sluice.runtime.failure.query.FailureScopes;
import dev.sluice.runtime.failure.query.FailureSummaries;
import dev.sluice.runtime.failure.query.OwnRuns;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.secret.Vault;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.work.FailureRecorder;

/** The parts that record, find and delete failures, wired together. */
public record Failures(
        FailureRecorder recorder,
        ReplayableRecords records,
        FailureSummaries summaries,
        FailureAccess access,
        FailureRetention retention,
        RunFailures ofRuns,
        PendingWork pendingWork) {
    /** Also adds the API's routes for failures. */
    public static Failures wire(
            Mongo mongo,
            ObjectStore objects,
            Vault vault,
            Tenants tenants,
            Pipelines pipelines,
            OwnRuns ownRuns,
            Routes routes) {
        FailureIndex index = FailureIndex.open(mongo);
        var bucket = new LogBucket(objects);
        var scopes = new FailureScopes(tenants, pipelines, index.totals());
        var sensitive = new SensitiveLogs(vault, scopes::sensitive);
        var finder = new FailureFinder(index, bucket, sensitive);
        var retention = new FailureRetention(index, finder, bucket);
        var corrections = new CorrectionStore(mongo.database(), vault);
        var recorder = new IndexingRecorder(index, bucket, sensitive, retention, corrections);
        var access = new FailureAccess(index, scopes, ownRuns);
        new FailureRoutes(index, scopes, finder, bucket, sensitive).addTo(routes, access);
        return new Failures(
                recorder,
                new ReplayableRecords(index, scopes, finder, bucket, sensitive, recorder),
                new FailureSummaries(index, bucket, sensitive),
                access,
                retention,
                new RunFailures(index, finder, corrections),
                new OpenFailures(index, finder));
    }
}
