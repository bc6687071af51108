package dev.sluice.runtime.upload;

import dev.sluice.domain.api.ApiException;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.raw.Convention;
import dev.sluice.domain.record.Values;
import dev.sluice.runtime.filedrop.Extras;
import dev.sluice.runtime.filedrop.Intake;
import dev.sluice.runtime.pipeline.LivePipeline;
import dev.sluice.runtime.pipeline.Pipelines;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.raw.Listing;
import dev.sluice.runtime.raw.ObjectVersion;
import dev.sluice.runtime.raw.RawBucket;
import dev.sluice.runtime.run.Receipts;
import dev.sluice.runtime.run.Runs;
import dev.sluice.runtime.tenant.Tenants;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Shows what lies in the raw bucket, and sends an object of it to a pipeline. */
public final class RawRoutes {
    private final RawBucket bucket;
    private final Pipelines pipelines;
    private final Intake intake;
    private final Receipts receipts;
    private final RawAccess access;

    public RawRoutes(RawBucket bucket, Tenants tenants, Pipelines pipelines, Intake intake, Receipts receipts) {
        this.bucket = bucket;
        this.pipelines = pipelines;
        this.intake = intake;
        this.receipts = receipts;
        this.access = new RawAccess(tenants);
    }

    public void addTo(Routes routes) {
        routes.serve(UploadApi.BUCKET, _ -> new UploadApi.Bucket(bucket.name()));
        routes.serve(UploadApi.BROWSE, this::browse);
        routes.serve(UploadApi.SEND, this::send);
    }

    static void checkToken(@Nullable String token) {
        try {
            if (token != null) {
                Convention.checkToken(token);
            }
        } catch (IllegalArgumentException e) {
            throw ApiException.invalid(String.valueOf(e.getMessage()));
        }
    }

    private UploadApi.Folder browse(UploadApi.Browse request) {
        String given = Objects.requireNonNullElse(request.folder(), "");
        String folder = given.isEmpty() || given.endsWith("/") ? given : given + "/";
        return access.standIn(folder).orElseGet(() -> list(folder, request.after()));
    }

    private UploadApi.Folder list(String folder, @Nullable String after) {
        Listing.Page page = bucket.folder(folder, after == null || after.isBlank() ? null : after);
        List<ObjectVersion> objects = page.current().stream()
                .filter(object -> !object.key().endsWith("/"))
                .toList();
        return new UploadApi.Folder(page.folders(), receipts.withRuns(objects), page.next());
    }

    private RunApi.Receipt send(UploadApi.Send request) {
        checkToken(request.publisherToken());
        var extras = new Extras(request.publisherToken(), Runs.options(request.options()), null);
        LivePipeline pipeline = pipelines.require(request.pipeline());
        access.requireInside(request.pipeline().project(), request.key());
        ObjectVersion object = bucket.current(request.key())
                .orElseThrow(() -> ApiException.notFound(
                        "The raw bucket has no object " + Values.cut(request.key(), 200) + ". Check the key."));
        return receipts.get(intake.send(object, pipeline, extras));
    }
}
