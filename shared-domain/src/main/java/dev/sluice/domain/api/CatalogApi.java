package dev.sluice.domain.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.Endpoint.None;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.domain.target.ConnectorType;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Organisations, projects, connectors and pipelines. */
public final class CatalogApi {
    public static final Endpoint<None, Catalog> CATALOG =
            Endpoint.get("/catalog", "List organisations, projects and pipelines", None.class, Catalog.class);
    public static final Endpoint<BundleBody, Applied> APPLY = Endpoint.post(
            "/bundles", "Create or update all that a bundle names, or nothing", BundleBody.class, Applied.class);
    public static final Endpoint<BundleBody, Applied> PREVIEW_APPLY = Endpoint.post(
            "/bundles/preview",
            "Say what applying a bundle would change and undo, and change nothing",
            BundleBody.class,
            Applied.class);
    public static final Endpoint<OfProject, BundleBody> EXPORT = Endpoint.get(
            "/projects/{project}/bundle", "Export a project without its secrets", OfProject.class, BundleBody.class);
    public static final Endpoint<NewPipeline, PipelineDetail> CREATE_PIPELINE = Endpoint.post(
            "/projects/{project}/pipelines",
            "Create a pipeline, and its organisation and project if they are new",
            NewPipeline.class,
            PipelineDetail.class);
    public static final Endpoint<OfPipeline, PipelineDetail> PIPELINE = Endpoint.get(
            "/pipelines/{pipeline}", "Show a pipeline's current version", OfPipeline.class, PipelineDetail.class);
    public static final Endpoint<NewVersion, PipelineDetail> SAVE_PIPELINE = Endpoint.put(
            "/pipelines/{pipeline}",
            "Save a new version; a conflict if baseVersion is not the current one",
            NewVersion.class,
            PipelineDetail.class);
    public static final Endpoint<NewState, PipelineDetail> SET_STATE = Endpoint.put(
            "/pipelines/{pipeline}/state",
            "Activate, deactivate, pause or unpause a pipeline, as a new version",
            NewState.class,
            PipelineDetail.class);

    private CatalogApi() {}

    public record OfOrganisation(String organisation) {}

    public record OfProject(ProjectRef project) {}

    public record OfPipeline(PipelineRef pipeline) {}

    public record Catalog(List<Organisation> organisations) {}

    public record Organisation(
            String organisationId,
            String code,
            String name,
            @Nullable String processorId,
            List<Project> projects) {}

    /** {@code connectors} gives the types of the project's own connectors, as the validator needs them. */
    public record Project(
            String projectId,
            ProjectRef project,
            String name,
            @Nullable String processorId,
            Map<String, ConnectorType> connectors,
            List<PipelineSummary> pipelines) {}

    public record PipelineSummary(
            String pipelineId, PipelineRef pipeline, String name, int version, boolean active, boolean paused) {}

    public record PipelineDetail(
            PipelineSummary summary,
            JsonNode definition,
            Map<String, ConnectorType> connectors,
            String taskQueue,
            String author,
            Instant savedAt,
            @Nullable String note) {}

    public record NewPipeline(ProjectRef project, JsonNode definition) {}

    public record NewVersion(
            PipelineRef pipeline,
            int baseVersion,
            JsonNode definition,
            @Nullable String note) {}

    /** What is left out stays as it is. */
    public record NewState(
            PipelineRef pipeline,
            @Nullable Boolean active,
            @Nullable Boolean paused) {}

    /** Without {@code force}, applying is a conflict if it would undo a change that was not made by applying a bundle. */
    public record BundleBody(JsonNode bundle, @Nullable Boolean force) {
        public BundleBody(JsonNode bundle) {
            this(bundle, null);
        }
    }

    /**
     * What a bundle did, or would do.
     *
     * @param changes one for each thing that was created or updated
     * @param undone the changes that it undid, and that were not made by applying a bundle
     */
    public record Applied(ProjectRef project, List<Change> changes, List<Flaw> undone) {}

    /** Such as: pipeline, stock_price, updated. */
    public record Change(String kind, String name, String action) {}
}
