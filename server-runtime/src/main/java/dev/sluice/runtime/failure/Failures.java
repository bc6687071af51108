package dev.sluice.runtime.failure;

import dev.sluice.domain.failure.Selection;
import dev.sluice.runtime.catalog.deletion.PendingWork;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.failure.index.FailureIndex;
import dev.sluice.runtime.failure.log.LogBucket;
import dev.sluice.runtime.failure.query.FailureAccess;
import dev.sluice.runtime.failure.query.FailureFinder;
import dev.sluice.runtime.failure.query.FailureScopes;
import dev.sluice.runtime.failure.query.FailureSummaries;
import dev.sluice.runtime.failure.query.OwnRuns;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.work.FailureRecorder;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The feature, put together. It keeps house in the background until it is closed. */
public final class Failures implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

    private final IndexingRecorder recorder;
    private final FailureRetention retention;
    private final ReplayableRecords records;
    private final FailureRoutes routes;
    private final FailureAccess access;
    private final PendingWork holdings;
    private final FailureSummaries summaries;
    private final ScheduledExecutorService housekeeper = Executors.newSingleThreadScheduledExecutor(
            Thread.ofVirtual().name("failure-retention").factory());

    public Failures(Mongo mongo, ObjectStore objects, Tenants tenants, Pipelines pipelines, OwnRuns ownRuns) {
        FailureIndex index = FailureIndex.open(mongo);
        var bucket = new LogBucket(objects);
        var shelves = new FailureScopes(tenants, pipelines, index.totals());
        var finder = new FailureFinder(index, bucket);
        this.retention = new FailureRetention(index, finder, bucket);
        this.recorder = new IndexingRecorder(index, bucket, retention);
        this.records = new ReplayableRecords(index, shelves, finder, bucket, recorder);
        this.access = new FailureAccess(index, shelves, ownRuns);
        this.holdings = new OpenFailures(index, finder);
        this.summaries = new FailureSummaries(index, bucket);
        this.routes = new FailureRoutes(index, shelves, finder, bucket);
    }

    public FailureRecorder recorder() {
        return recorder;
    }

    public ReplayableRecords records() {
        return records;
    }

    public FailureSummaries summaries() {
        return summaries;
    }

    public PendingWork holdings() {
        return holdings;
    }

    public void addTo(Routes all) {
        routes.addTo(all, access);
    }

    /** The part of a selection that the current caller, who is not the owner, may see. */
    public Selection narrow(Selection selection) {
        return access.narrow(selection);
    }

    /**
     * Deletes old resolved and archived logs, now and every hour. With 0 days, they are kept for ever.
     *
     * @param alongside gets each cutoff, to delete what else should not outlive the logs
     */
    public void startRetention(int retentionDays, Consumer<Instant> alongside) {
        var _ = housekeeper.scheduleWithFixedDelay(() -> tidy(retentionDays, alongside), 0, 1, TimeUnit.HOURS);
    }

    @Override
    public void close() {
        housekeeper.shutdownNow();
    }

    private void tidy(int retentionDays, Consumer<Instant> alongside) {
        try {
            retention.finishDeleting();
            if (retentionDays > 0) {
                Instant cutoff = Instant.now().minus(Duration.ofDays(retentionDays));
                retention.expire(cutoff);
                alongside.accept(cutoff);
            }
        } catch (RuntimeException e) {
            if (!housekeeper.isShutdown()) {
                LOG.warn("Old failure logs were not deleted, and will be tried again in an hour: {}", e.getMessage());
            }
        }
    }
}
