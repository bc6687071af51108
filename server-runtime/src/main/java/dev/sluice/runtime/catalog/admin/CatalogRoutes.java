package dev.sluice.runtime.catalog.admin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.BundleBody;
import dev.sluice.domain.api.CatalogApi.NewState;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.model.pipeline.Bundle;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.runtime.catalog.connector.ConnectorStore;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.PipelinePublisher;
import dev.sluice.runtime.catalog.pipeline.PipelineStore;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.tenant.Project;
import dev.sluice.runtime.catalog.tenant.Tenant;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.web.Caller;
import dev.sluice.runtime.platform.web.RequestSubject;
import dev.sluice.runtime.platform.web.Routes;
import java.util.ArrayList;
import java.util.List;

/** The catalog in the admin API. */
public record CatalogRoutes(Tenants tenants, ConnectorStore connectors, PipelineStore store, Pipelines pipelines) {

    public void addTo(Routes routes, PipelinePublisher publisher, BundleService bundles) {
        routes.serve(CatalogApi.CATALOG, _ -> catalog());
        routes.serve(
                CatalogApi.APPLY, request -> bundles.apply(request.bundle(), Boolean.TRUE.equals(request.force())));
        routes.serve(CatalogApi.PREVIEW_APPLY, request -> bundles.preview(request.bundle()));
        routes.resolveSubject(
                request -> Bundle.projectOf(request.bundle())
                        .map(RequestSubject::at)
                        .orElse(RequestSubject.NONE),
                CatalogApi.APPLY,
                CatalogApi.PREVIEW_APPLY);
        routes.serve(CatalogApi.EXPORT, request -> new BundleBody(bundles.export(request.project())));
        routes.serve(CatalogApi.PIPELINE, request -> detail(pipelines.require(request.pipeline())));
        routes.serve(
                CatalogApi.CREATE_PIPELINE,
                request -> detail(publisher.create(request.project(), request.definition())));
        routes.serve(
                CatalogApi.SAVE_PIPELINE,
                request -> detail(publisher.save(
                        request.pipeline(), request.baseVersion(), request.definition(), request.note())));
        routes.serve(
                CatalogApi.SET_STATE,
                request -> detail(publisher.edit(
                        request.pipeline(), noteOn(request), live -> inState(live.pipeline(), request))));
    }

    public PipelineDetail detail(LivePipeline live) {
        PipelineStore.Version version = store.version(live.id(), live.version())
                .orElseThrow(() -> ApiException.notFound(live.ref() + " has just been deleted."));
        return new PipelineDetail(
                live.summary(),
                version.definition(),
                connectors.types(live.ids().projectId()),
                live.taskQueue(),
                version.stamp().author(),
                version.stamp().savedAt(),
                version.stamp().note());
    }

    private CatalogApi.Catalog catalog() {
        return new CatalogApi.Catalog(tenants.organisations().stream()
                .filter(organisation -> Caller.current().is(Role.UPLOADER, organisation.code()))
                .map(this::describe)
                .toList());
    }

    CatalogApi.Organisation describe(Tenant organisation) {
        return new CatalogApi.Organisation(
                organisation.id(),
                organisation.code(),
                organisation.name(),
                organisation.processorId(),
                tenants.projectsOf(organisation).stream().map(this::describe).toList());
    }

    CatalogApi.Project describe(Project project) {
        return new CatalogApi.Project(
                project.id(),
                project.ref(),
                project.project().name(),
                project.project().processorId(),
                connectors.types(project.id()),
                pipelines.inProject(project).stream().map(LivePipeline::summary).toList());
    }

    private static String noteOn(NewState state) {
        List<String> words = new ArrayList<>();
        if (state.active() != null) {
            words.add(state.active() ? "active" : "inactive");
        }
        if (state.paused() != null) {
            words.add(state.paused() ? "paused" : "not paused");
        }
        return "Set to " + String.join(" and ", words);
    }

    private static JsonNode inState(Pipeline pipeline, NewState state) {
        ObjectNode definition = pipeline.definition().deepCopy();
        if (state.active() != null && state.active() != pipeline.active()) {
            definition.put("active", state.active());
        }
        if (state.paused() != null && state.paused() != pipeline.paused()) {
            definition.put("paused", state.paused());
        }
        return definition;
    }
}
