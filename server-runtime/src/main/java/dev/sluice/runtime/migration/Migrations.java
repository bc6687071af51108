package dev.sluice.runtime.migration;

import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.schedule.Scheduler;
import java.util.List;
import java.util.function.Consumer;

/** The list of migration steps. They run in this order at the start, before any feature reads the database. */
public final class Migrations {
    private Migrations() {}

    /** Returns when every step has been completed, by this process or another. */
    public static void run(Mongo mongo, Scheduler scheduler, Consumer<String> notices) throws InterruptedException {
        List<MigrationStep> steps = List.of(
                // First, so that the other steps see no half-written change.
                new MigrationStep("standalone-rollback", new StandaloneRollback(mongo)),
                new MigrationStep("tenant-fields", new TenantFieldsMigration(mongo.database())),
                new MigrationStep("inbox-claims", new InboxClaimsMigration(mongo.database())),
                new MigrationStep("counted-batch-ranges", new CountedBatchRangesMigration(mongo.database())));
        new MigrationRunner(mongo.database(), scheduler, notices).run(steps);
    }
}
