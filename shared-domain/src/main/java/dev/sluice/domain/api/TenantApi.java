package dev.sluice.domain.api;

import dev.sluice.domain.api.CatalogApi.OfOrganisation;
import dev.sluice.domain.api.CatalogApi.Organisation;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.CatalogApi.Project;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Organisations and projects one by one, the queues that their work runs on, and who owns a pipeline code. */
public final class TenantApi {
    /** The path of the flaw in a refusal that {@code adopt} would overcome. */
    public static final String ADOPT = "/adopt";

    public static final Endpoint<NewOrganisation, Organisation> CREATE_ORGANISATION =
            Endpoint.post("/organisations", "Create an organisation", NewOrganisation.class, Organisation.class);
    public static final Endpoint<OrganisationEdit, Organisation> EDIT_ORGANISATION = Endpoint.put(
            "/organisations/{organisation}",
            "Rename an organisation, or set its processor",
            OrganisationEdit.class,
            Organisation.class);
    public static final Endpoint<NewProject, Project> CREATE_PROJECT = Endpoint.post(
            "/projects", "Create a project, and its organisation if that is new", NewProject.class, Project.class);
    public static final Endpoint<ProjectEdit, Project> EDIT_PROJECT = Endpoint.put(
            "/projects/{project}", "Rename a project, or set its processor", ProjectEdit.class, Project.class);
    public static final Endpoint<PipelineProcessor, PipelineDetail> SET_PIPELINE_PROCESSOR = Endpoint.put(
            "/pipelines/{pipeline}/processor",
            "Set a pipeline's processor, as a new version",
            PipelineProcessor.class,
            PipelineDetail.class);
    public static final Endpoint<OfOrganisation, Queues> QUEUES = Endpoint.get(
            "/organisations/{organisation}/queues",
            "Show the task queue of an organisation and of all within it, and how many workers poll each",
            OfOrganisation.class,
            Queues.class);
    public static final Endpoint<CodeMove, MovedCode> MOVE_CODE = Endpoint.put(
            "/codes/{code}",
            "Give a project the files with this pipeline code that lie outside any project's folder",
            CodeMove.class,
            MovedCode.class);

    private TenantApi() {}

    /** With {@code adopt}, it takes over what a deleted organisation of the same code left behind. */
    public record NewOrganisation(
            String organisation, @Nullable String name, boolean adopt) {}

    /** With {@code adopt}, it takes over what a deleted project or organisation of the same code left behind. */
    public record NewProject(ProjectRef project, @Nullable String name, boolean adopt) {}

    /** What is left out stays as it is. An empty {@code processorId} removes it. */
    public record OrganisationEdit(
            String organisation,
            @Nullable String name,
            @Nullable String processorId) {}

    /** What is left out stays as it is. An empty {@code processorId} removes it. */
    public record ProjectEdit(
            ProjectRef project,
            @Nullable String name,
            @Nullable String processorId) {}

    /** An empty {@code processorId} removes it. */
    public record PipelineProcessor(PipelineRef pipeline, String processorId) {}

    /** The organisation comes first, and each project before its pipelines. */
    public record Queues(List<Routing> levels) {}

    /**
     * Where the work of one organisation, project or pipeline runs.
     *
     * @param path such as {@code acme} or {@code acme/markets/stock_price}
     * @param processorId what is set at this very level
     * @param setAt the path of the level that names the queue; null for the default queue
     * @param workers how many have polled the queue lately; null if Temporal does not answer
     */
    public record Routing(
            String path,
            String name,
            @Nullable String processorId,
            String taskQueue,
            @Nullable String setAt,
            @Nullable Integer workers) {}

    public record CodeMove(String code, ProjectRef project) {}

    /** {@code from} may be a project that has been deleted. */
    public record MovedCode(String code, ProjectRef from, ProjectRef to) {}
}
