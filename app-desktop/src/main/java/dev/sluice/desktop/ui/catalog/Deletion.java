package dev.sluice.desktop.ui.catalog;

import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.DeletionApi;
import dev.sluice.domain.api.DeletionApi.Impact;
import dev.sluice.domain.api.DeletionApi.Loss;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;

/** The two requests that delete one thing. Both block. */
record Deletion(String noun, String path, Callable<Impact> count, Function<List<Loss>, Impact> delete) {
    static Deletion of(AdminApi api, CatalogScope scope) {
        return switch (scope) {
            case CatalogScope.Pipeline(PipelineRef pipeline) ->
                new Deletion(
                        "pipeline",
                        scope.path(),
                        () -> api.call(DeletionApi.PIPELINE_IMPACT, new CatalogApi.OfPipeline(pipeline)),
                        accept -> api.call(
                                DeletionApi.DELETE_PIPELINE, new DeletionApi.PipelineDeletion(pipeline, accept)));
            case CatalogScope.Project(ProjectRef project) ->
                new Deletion(
                        "project",
                        scope.path(),
                        () -> api.call(DeletionApi.PROJECT_IMPACT, new CatalogApi.OfProject(project)),
                        accept ->
                                api.call(DeletionApi.DELETE_PROJECT, new DeletionApi.ProjectDeletion(project, accept)));
            case CatalogScope.Organisation(String code) ->
                new Deletion(
                        "organisation",
                        scope.path(),
                        () -> api.call(DeletionApi.ORGANISATION_IMPACT, new CatalogApi.OfOrganisation(code)),
                        accept -> api.call(
                                DeletionApi.DELETE_ORGANISATION, new DeletionApi.OrganisationDeletion(code, accept)));
            case CatalogScope.All _ -> throw new IllegalArgumentException("Only one thing can be deleted at a time.");
        };
    }
}
