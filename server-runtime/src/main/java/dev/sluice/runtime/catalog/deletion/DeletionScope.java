package dev.sluice.runtime.catalog.deletion;

import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.tenant.Project;
import dev.sluice.runtime.catalog.tenant.Tenant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one deletion removes from the catalog.
 *
 * @param path the organisation, project or pipeline, such as {@code acme/markets}
 * @param logFolder the folder of its logs in the failure bucket
 */
record DeletionScope(
        String path,
        String logFolder,
        @Nullable Tenant organisation,
        List<Project> projects,
        List<LivePipeline> pipelines) {

    static DeletionScope pipeline(LivePipeline live) {
        PipelineIds ids = live.ids();
        return new DeletionScope(
                live.ref().toString(),
                String.join("/", ids.organisationId(), ids.projectId(), ids.pipelineId()),
                null,
                List.of(),
                List.of(live));
    }

    static DeletionScope project(Project project, Pipelines pipelines) {
        return new DeletionScope(
                project.ref().toString(),
                project.organisation().id() + "/" + project.id(),
                null,
                List.of(project),
                pipelines.inProject(project));
    }

    static DeletionScope organisation(Tenant organisation, List<Project> projects, Pipelines pipelines) {
        return new DeletionScope(
                organisation.code(),
                organisation.id(),
                organisation,
                projects,
                projects.stream()
                        .flatMap(project -> pipelines.inProject(project).stream())
                        .toList());
    }

    boolean isOnePipeline() {
        return organisation == null && projects.isEmpty();
    }
}
