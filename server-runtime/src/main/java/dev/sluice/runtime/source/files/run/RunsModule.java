package dev.sluice.runtime.source.files.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.format.FileFormats;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.runtime.catalog.deletion.PendingWork;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.tenant.CatalogWrites;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.files.raw.RawBucket;
import dev.sluice.runtime.work.BatchRunner;
import dev.sluice.runtime.work.WorkflowLauncher;
import dev.sluice.runtime.work.Workflows;
import org.jspecify.annotations.Nullable;

/** File runs, wired together. */
public final class RunsModule {
    private final Pipelines pipelines;
    private final Workflows workflows;
    private final RunFiles files;
    private final FileClaims claims;
    private final PartialDeliveries partialDeliveries;
    private final RunStore store;
    private final WorkflowLauncher launcher;
    private final RunAdmission admission;
    private final Receipts receipts;
    private final PendingWork holdings;
    private final RunQueries queries;
    private final RunAccess access;

    /** Works out anew what a rejected run's object asks for, since its pipeline or its data may exist by now. */
    @FunctionalInterface
    public interface Rerouting {
        /** Gives its request to {@link RunAdmission#createOrConflict}. */
        void tryAgain(Run.Origin origin, FileOptions options);
    }

    public RunsModule(Mongo mongo, Workflows workflows, Tenants tenants) {
        this.workflows = workflows;
        pipelines = workflows.pipelines();
        files = new RunFiles(mongo.database());
        claims = new FileClaims(mongo.database());
        partialDeliveries = new PartialDeliveries(mongo.database());
        store = new RunStore(mongo, files, claims);
        launcher = new WorkflowLauncher("file runs", workflows, new QueuedRuns(store, pipelines));
        admission = new RunAdmission(mongo, files, claims, launcher::wake);
        holdings = new UnfinishedRuns(mongo.database(), store, workflows.temporal());
        access = new RunAccess(mongo.database(), tenants);
        queries = new RunQueries(mongo.database());
        receipts = new Receipts(mongo.database(), store, files, pipelines, access);
    }

    /** Checks the file options in a request. Throws a {@code FlawedException}. */
    public static FileOptions options(@Nullable JsonNode given) {
        return given == null || given.isNull() ? FileOptions.DETECT : FileFormats.parseOptions(given);
    }

    public RunAdmission admission() {
        return admission;
    }

    public PendingWork holdings() {
        return holdings;
    }

    public RunQueries queries() {
        return queries;
    }

    public Receipts receipts() {
        return receipts;
    }

    public void register(Settings settings, RawBucket bucket, BatchRunner runner) {
        var services = new RunLoader.Services(bucket, files, claims, partialDeliveries, runner, HoldRules.of(settings));
        workflows
                .temporal()
                .register(FileWorkflow.Definition.class, new FileActivities(store, workflows, services, this::ended));
    }

    public void addTo(Routes routes, Rerouting rerouting) {
        var control = new RunControl(store, pipelines, rerouting, launcher::wake);
        access.addTo(routes);
        routes.serve(RunApi.LIST, receipts::list);
        routes.serve(RunApi.GET, run -> receipts.get(run.id()));
        routes.serve(RunApi.FILES, receipts::lines);
        routes.serve(RunApi.RESUME, run -> {
            control.resume(run.id(), options(run.options()));
            return receipts.get(run.id());
        });
        routes.serve(RunApi.CANCEL, run -> {
            control.cancel(run.id());
            return receipts.get(run.id());
        });
        routes.serve(RunApi.AGAIN, run -> {
            access.checkRepeat(store.require(run.id()));
            control.again(run.id(), options(run.options()));
            return receipts.get(run.id());
        });
        routes.serve(
                UploadApi.EARLIER,
                file -> access.visible(
                        claims.earlier(pipelines.require(file.pipeline()).id(), file)));
    }

    public void start(CatalogWrites catalog) {
        catalog.onChange(launcher::wake);
    }

    /** A run that was held for its pipeline may have missed the change that lets it go on. */
    private void ended(Run run) {
        if (run.status() == RunApi.Status.HELD || run.owner() == null) {
            launcher.wake();
        } else {
            launcher.wake(run.pipelineId());
        }
    }
}
