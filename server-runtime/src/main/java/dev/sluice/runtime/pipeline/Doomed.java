package dev.sluice.runtime.pipeline;

import dev.sluice.domain.name.PipelineIds;
import dev.sluice.runtime.tenant.Project;
import dev.sluice.runtime.tenant.Tenant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that one deletion takes out of the catalog.
 *
 * @param path what was asked for, as people write it
 * @param logFolder where its failure logs lie in the failure bucket
 */
record Doomed(
        String path,
        String logFolder,
        @Nullable Tenant organisation,
        List<Project> projects,
        List<LivePipeline> pipelines) {

    static Doomed pipeline(LivePipeline live) {
        PipelineIds ids = live.ids();
        return new Doomed(
                live.ref().toString(),
                String.join("/", ids.organisationId(), ids.projectId(), ids.pipelineId()),
                null,
                List.of(),
                List.of(live));
    }

    static Doomed project(Project project, Pipelines pipelines) {
        return new Doomed(
                project.ref().toString(),
                project.organisation().id() + "/" + project.id(),
                null,
                List.of(project),
                pipelines.of(project));
    }

    static Doomed organisation(Tenant organisation, List<Project> projects, Pipelines pipelines) {
        return new Doomed(
                organisation.code(),
                organisation.id(),
                organisation,
                projects,
                projects.stream()
                        .flatMap(project -> pipelines.of(project).stream())
                        .toList());
    }

    boolean isOnePipeline() {
        return organisation == null && projects.isEmpty();
    }
}
