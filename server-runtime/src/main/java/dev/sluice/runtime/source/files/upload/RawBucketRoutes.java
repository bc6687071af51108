package dev.sluice.runtime.source.files.upload;

import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.raw.PulledKeys;
import dev.sluice.domain.raw.RawNameConvention;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.files.intake.FileIntake;
import dev.sluice.runtime.source.files.intake.UploadAttributes;
import dev.sluice.runtime.source.files.raw.BucketListing;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.raw.RawBucket;
import dev.sluice.runtime.source.files.run.GivenOptions;
import dev.sluice.runtime.source.files.run.Receipts;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Shows what lies in the raw bucket, and sends an object of it to a pipeline. */
public record RawBucketRoutes(
        RawBucket bucket, RawBucketAccess access, Pipelines pipelines, FileIntake intake, Receipts receipts) {

    public void addTo(Routes routes) {
        routes.serve(UploadApi.BUCKET, _ -> new UploadApi.Bucket(bucket.name()));
        routes.serve(UploadApi.BROWSE, this::browse);
        routes.serve(UploadApi.SEND, this::send);
    }

    static void checkToken(@Nullable String token) {
        try {
            if (token != null) {
                RawNameConvention.checkToken(token);
            }
        } catch (IllegalArgumentException e) {
            throw ApiException.invalid(String.valueOf(e.getMessage()));
        }
    }

    private UploadApi.Folder browse(UploadApi.Browse request) {
        String given = Objects.requireNonNullElse(request.folder(), "");
        String folder = given.isEmpty() || given.endsWith("/") ? given : given + "/";
        return access.topLevelsFor(folder).orElseGet(() -> list(folder, request.after()));
    }

    private UploadApi.Folder list(String folder, @Nullable String after) {
        BucketListing.Page page = bucket.folder(folder, after == null || after.isBlank() ? null : after);
        List<ObjectVersion> objects = page.current().stream()
                .filter(object -> !object.key().endsWith("/"))
                .toList();
        // A pull is about to give such an object its run, or else it will be deleted.
        List<UploadApi.RawObject> shown = receipts.withRuns(objects).stream()
                .filter(object -> !(object.unclaimed() && PulledKeys.isPulled(object.key())))
                .toList();
        return new UploadApi.Folder(page.folders(), shown, page.next());
    }

    private RunApi.Receipt send(UploadApi.Send request) {
        checkToken(request.publisherToken());
        var attributes = new UploadAttributes(
                null,
                request.publisherToken(),
                GivenOptions.of(
                        request.options(), null, request.pipeline().project().organisation()),
                null);
        LivePipeline pipeline = pipelines.require(request.pipeline());
        access.requireInside(request.pipeline().project(), request.key());
        ObjectVersion object = bucket.current(request.key())
                .orElseThrow(() -> ApiException.notFound(
                        "The raw bucket has no object " + Values.truncate(request.key(), 200) + ". Check the key."));
        return receipts.get(intake.sendToPipeline(object, pipeline, attributes));
    }
}
