package dev.sluice.runtime.migration;

import dev.sluice.domain.home.Home;
import dev.sluice.runtime.catalog.pipeline.SaltStore;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.schedule.Scheduler;
import dev.sluice.runtime.platform.secret.Vault;
import dev.sluice.runtime.platform.startup.ServicePlan;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.source.events.WaitingKeysMigration;
import dev.sluice.runtime.source.files.raw.RawBucket;
import dev.sluice.runtime.source.files.run.RunStore;
import java.util.List;
import java.util.function.Consumer;

/** The list of migration steps. They run in this order at the start, before any feature reads the database. */
public final class Migrations {
    private Migrations() {}

    /** Returns when every step has been completed, by this process or another. */
    public static void run(
            Home home,
            ServicePlan plan,
            Vault vault,
            Mongo mongo,
            ObjectStore objects,
            Scheduler scheduler,
            Consumer<String> notices)
            throws InterruptedException {
        var bucket = new RawBucket(objects.asyncClient(), objects.rawBucket());
        List<MigrationStep> steps = List.of(
                // First, so that the other steps see no half-written change.
                new MigrationStep("standalone-rollback", new StandaloneRollback(mongo)),
                new MigrationStep("tenant-fields", new TenantFieldsMigration(mongo.database())),
                new MigrationStep("inbox-claims", new InboxClaimsMigration(mongo.database())),
                new MigrationStep("waiting-keys", new WaitingKeysMigration(mongo.database())),
                new MigrationStep("applied-versions", new AppliedVersionsMigration(mongo.database())),
                new MigrationStep("counted-batch-ranges", new CountedBatchRangesMigration(mongo.database())),
                new MigrationStep("run-loads", new RunLoadsMigration(mongo.database())),
                new MigrationStep("open-failures-of-runs", new OpenFailuresOfRunsMigration(mongo.database())),
                new MigrationStep("run-readings", new RunReadingMigration(mongo.database())),
                new MigrationStep(
                        "last-files", () -> new LastFileMigration(mongo.database(), new RunStore(mongo), bucket).run()),
                new MigrationStep(
                        "held-questions",
                        () -> new HeldQuestionMigration(mongo.database(), new RunStore(mongo), bucket).run()),
                // After the steps that read files, as those use a version's steps as they are stored.
                new MigrationStep(
                        "salts", new SaltsMigration(mongo.database(), new SaltStore(mongo.database(), vault))),
                new MigrationStep(
                        "minio-access-key", new MinioAccessKeyMigration(mongo.database(), vault, home, plan)));
        new MigrationRunner(mongo.database(), scheduler, notices).run(steps);
    }
}
