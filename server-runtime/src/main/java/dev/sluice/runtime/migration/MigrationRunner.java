package dev.sluice.runtime.migration;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.sluice.runtime.platform.SetupException;
import dev.sluice.runtime.platform.mongo.MongoLease;
import dev.sluice.runtime.platform.schedule.Scheduler;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs the steps that the database does not record as complete. Processes that start together take turns under a lease,
 * which passes on when its holder is killed.
 */
record MigrationRunner(MongoDatabase database, Scheduler scheduler, Consumer<String> notices) {
    private static final Logger LOG = LoggerFactory.getLogger(MigrationRunner.class);
    private static final String COMPLETED = "migrations";
    private static final Duration LEASE_TERM = Duration.ofSeconds(10);
    private static final Duration RENEW_INTERVAL = Duration.ofSeconds(2);
    private static final Duration POLL = Duration.ofMillis(100);

    void run(List<MigrationStep> steps) throws InterruptedException {
        if (pending(steps).isEmpty()) {
            return;
        }
        var lease = new MongoLease(database, "migrations", LEASE_TERM);
        if (!lease.tryAcquire()) {
            notices.accept("Waiting for another Sluice that is upgrading the database.");
            while (!lease.tryAcquire()) {
                Thread.sleep(POLL);
            }
        }
        try (var _ = scheduler.every("renew the migration lease", RENEW_INTERVAL, RENEW_INTERVAL, lease::renew)) {
            pending(steps).forEach(this::run);
        } finally {
            lease.release();
        }
    }

    private List<MigrationStep> pending(List<MigrationStep> steps) {
        Set<String> done =
                database.getCollection(COMPLETED).distinct("_id", String.class).into(new HashSet<>());
        return steps.stream().filter(step -> !done.contains(step.name())).toList();
    }

    private void run(MigrationStep step) {
        try {
            step.work().run();
        } catch (RuntimeException e) {
            throw new SetupException(
                    "The upgrade of the database stopped in its step " + step.name() + ". logs/sluice.log in the home"
                            + " says why. Start Sluice again, and the upgrade goes on from there.",
                    e);
        }
        database.getCollection(COMPLETED)
                .updateOne(
                        Filters.eq(step.name()), Updates.currentDate("completedAt"), new UpdateOptions().upsert(true));
        LOG.info("The migration step {} is complete", step.name());
    }
}
