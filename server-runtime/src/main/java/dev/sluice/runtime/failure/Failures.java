package dev.sluice.runtime.failure;

import dev.sluice.domain.failure.Selection;
import dev.sluice.runtime.execution.FailureRecorder;
import dev.sluice.runtime.pipeline.Holdings;
import dev.sluice.runtime.pipeline.Pipelines;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.tenant.Tenants;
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

    private final Recorder recorder;
    private final Retention retention;
    private final FailedRecords records;
    private final FailureRoutes routes;
    private final FailureAccess access;
    private final Holdings holdings;
    private final Standings standings;
    private final ScheduledExecutorService housekeeper = Executors.newSingleThreadScheduledExecutor(
            Thread.ofVirtual().name("failure-retention").factory());

    public Failures(Mongo mongo, ObjectStore objects, Tenants tenants, Pipelines pipelines, OwnRuns ownRuns) {
        Index index = Index.open(mongo);
        var bucket = new LogBucket(objects);
        var shelves = new Shelves(tenants, pipelines, index.tallies());
        var finder = new Finder(index.failures(), index.dossiers(), index.tallies(), bucket);
        this.retention = new Retention(index.ledger(), index.dossiers(), index.tallies(), finder, bucket);
        this.recorder = new Recorder(index.ledger(), index.dossiers(), bucket, retention);
        this.records = new FailedRecords(index, shelves, finder, bucket, recorder);
        this.access = new FailureAccess(index, shelves, ownRuns);
        this.holdings = new OpenFailures(index, finder);
        this.standings = new Standings(index, bucket);
        this.routes = new FailureRoutes(index, shelves, finder, bucket);
    }

    public FailureRecorder recorder() {
        return recorder;
    }

    public FailedRecords records() {
        return records;
    }

    public Standings standings() {
        return standings;
    }

    public Holdings holdings() {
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
    public void keepHouse(int retentionDays, Consumer<Instant> alongside) {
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
