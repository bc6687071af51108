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
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Shows what lies in the raw bucket, and sends an object of it to a pipeline. */
public final class RawRoutes {
    private final RawBucket bucket;
    private final Pipelines pipelines;
    private final Intake intake;
    private final Receipts receipts;

    public RawRoutes(RawBucket bucket, Pipelines pipelines, Intake intake, Receipts receipts) {
        this.bucket = bucket;
        this.pipelines = pipelines;
        this.intake = intake;
        this.receipts = receipts;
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
        String folder = Objects.requireNonNullElse(request.folder(), "");
        String after = request.after();
        Listing.Page page = bucket.folder(
                folder.isEmpty() || folder.endsWith("/") ? folder : folder + "/",
                after == null || after.isBlank() ? null : after);
        List<ObjectVersion> objects = page.current().stream()
                .filter(object -> !object.key().endsWith("/"))
                .toList();
        return new UploadApi.Folder(page.folders(), receipts.withRuns(objects), page.next());
    }

    private RunApi.Receipt send(UploadApi.Send request) {
        checkToken(request.publisherToken());
        var extras = new Extras(request.publisherToken(), Runs.options(request.options()));
        LivePipeline pipeline = pipelines.require(request.pipeline());
        ObjectVersion object = bucket.current(request.key())
                .orElseThrow(() -> ApiException.notFound(
                        "The raw bucket has no object " + Values.cut(request.key(), 200) + ". Check the key."));
        return receipts.get(intake.send(object, pipeline, extras));
    }
}
