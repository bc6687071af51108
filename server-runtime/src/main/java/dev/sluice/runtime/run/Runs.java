package dev.sluice.runtime.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.read.FileOptions;
import dev.sluice.runtime.execution.FailureRecorder;
import dev.sluice.runtime.execution.Processor;
import dev.sluice.runtime.pipeline.Holdings;
import dev.sluice.runtime.pipeline.Pipelines;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.platform.temporal.Temporal;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.raw.RawBucket;
import dev.sluice.runtime.tenant.CatalogWrites;
import dev.sluice.runtime.tenant.Tenants;
import org.jspecify.annotations.Nullable;

/** File runs, wired together. */
public final class Runs implements AutoCloseable {
    private final Pipelines pipelines;
    private final Temporal temporal;
    private final RunFiles files;
    private final Claims claims;
    private final HalfDelivered halfDelivered;
    private final RunStore store;
    private final Launcher launcher;
    private final Admission admission;
    private final Receipts receipts;
    private final Holdings holdings;
    private final RunBoard board;
    private final RunAccess access;

    /** Works out anew what a rejected run's object asks for, since its pipeline or its data may exist by now. */
    @FunctionalInterface
    public interface Rerouting {
        /** Gives its draft to {@link Admission#insist}. */
        void tryAgain(Run.Origin origin, FileOptions options);
    }

    public Runs(Mongo mongo, Temporal temporal, Tenants tenants, Pipelines pipelines) {
        this.pipelines = pipelines;
        this.temporal = temporal;
        files = new RunFiles(mongo.database());
        claims = new Claims(mongo.database());
        halfDelivered = new HalfDelivered(mongo.database());
        store = new RunStore(mongo, files, claims);
        launcher = new Launcher(mongo.database(), store, pipelines, temporal.client());
        admission = new Admission(mongo, files, claims, launcher::wakeFor);
        holdings = new UnfinishedRuns(mongo.database(), store, temporal);
        access = new RunAccess(mongo.database(), tenants);
        board = new RunBoard(mongo.database());
        receipts = new Receipts(mongo.database(), store, files, pipelines, access);
    }

    /** Checks the file options in a request. Throws a {@code FlawedException}. */
    public static FileOptions options(@Nullable JsonNode given) {
        return given == null || given.isNull() ? FileOptions.DETECT : FileOptions.parse(given);
    }

    public Admission admission() {
        return admission;
    }

    public Holdings holdings() {
        return holdings;
    }

    public RunBoard board() {
        return board;
    }

    public Receipts receipts() {
        return receipts;
    }

    public void register(Settings settings, RawBucket bucket, Processor processor, FailureRecorder failures) {
        var tools = new Loading.Tools(bucket, files, claims, halfDelivered, processor, failures, Rules.of(settings));
        temporal.register(FileWorkflow.Definition.class, new FileActivities(store, pipelines, tools, launcher::ended));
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
        launcher.start();
    }

    @Override
    public void close() {
        launcher.close();
    }
}
