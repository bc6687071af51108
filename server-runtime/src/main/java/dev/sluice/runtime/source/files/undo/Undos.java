package dev.sluice.runtime.source.files.undo;

import dev.sluice.runtime.catalog.deletion.DeletionCleanup;
import dev.sluice.runtime.failure.RunFailures;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.schedule.Scheduler;
import dev.sluice.runtime.platform.secret.Vault;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.files.run.RunStore;
import dev.sluice.runtime.work.WorkflowLauncher;
import dev.sluice.runtime.work.Workflows;
import java.time.Duration;
import java.time.Instant;

/** The parts that undo runs and let their loads expire, wired together. */
public record Undos(Mongo mongo, Workflows workflows, LoadRemover remover) {
    private static final Duration EXPIRY_INTERVAL = Duration.ofHours(1);

    /** Registers the workflow, launches one for each stored undo, and adds the API's routes. */
    public void serve(RunStore runs, UndoReporter reporter, RunFailures failures, Routes routes) {
        var store = new UndoStore(mongo);
        workflows
                .temporal()
                .register(
                        UndoWorkflow.Definition.class,
                        new UndoActivities(workflows, runs, store, new LoadStore(mongo), remover, reporter, failures));
        var launcher = new WorkflowLauncher("undos", workflows, store);
        new UndoRoutes(runs, store, remover, reporter, failures, launcher::wake).addTo(routes);
    }

    /** Has the targets forget a run's loads after {@code retention}, and all of a pipeline's when it is deleted. */
    public void startExpiry(Duration retention, DeletionCleanup deletions, Vault vault) {
        var expiry = new LoadExpiry(new LoadStore(mongo), remover);
        Scheduler scheduler = workflows.scheduler();
        scheduler.every(
                "forget old loads",
                EXPIRY_INTERVAL,
                () -> expiry.expire(Instant.now().minus(retention)));
        var deleted = new DeletedLoads(mongo, remover, vault);
        Scheduler.Task forget =
                scheduler.every("forget the loads of deleted pipelines", EXPIRY_INTERVAL, deleted::forget);
        deletions.beforeDeleting(deleted::remember);
        deletions.onDeleted(_ -> forget.wake());
    }
}
