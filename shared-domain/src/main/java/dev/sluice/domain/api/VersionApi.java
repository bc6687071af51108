package dev.sluice.domain.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.model.name.PipelineRef;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pipeline's versions. Each publish adds one, and none is ever changed. */
public final class VersionApi {
    public static final int MAX_PAGE = 200;

    public static final Endpoint<Query, Page> LIST = Endpoint.get(
            "/pipelines/{pipeline}/versions", "List a pipeline's versions, newest first", Query.class, Page.class);
    public static final Endpoint<OfVersion, Version> SHOW = Endpoint.get(
            "/pipelines/{pipeline}/versions/{version}", "Show one version", OfVersion.class, Version.class);
    public static final Endpoint<Rollback, PipelineDetail> ROLL_BACK = Endpoint.post(
            "/pipelines/{pipeline}/rollback",
            "Publish an earlier version again as a new one; active and paused stay as they are",
            Rollback.class,
            PipelineDetail.class);

    private VersionApi() {}

    /** {@code before} is the {@code next} of the previous page. */
    public record Query(
            PipelineRef pipeline,
            @Nullable Integer before,
            @Nullable Integer limit) {}

    /** {@code next} is null on the last page. */
    public record Page(List<Stamp> versions, @Nullable Integer next) {}

    /** Who published a version, when and why. */
    public record Stamp(
            int version,
            String author,
            Instant savedAt,
            @Nullable String note) {}

    public record OfVersion(PipelineRef pipeline, int version) {}

    public record Version(Stamp stamp, JsonNode definition) {}

    /** A conflict if {@code baseVersion} is not the current one. If nothing would change, no version is added. */
    public record Rollback(
            PipelineRef pipeline,
            int version,
            int baseVersion,
            @Nullable String note) {}
}
