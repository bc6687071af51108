package dev.sluice.runtime.catalog.admin;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.TenantApi;
import dev.sluice.domain.api.TenantApi.MovedCode;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.model.name.Codes;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.pipeline.Bundle;
import dev.sluice.domain.model.record.Values;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.PipelineCodeOwners;
import dev.sluice.runtime.catalog.pipeline.PipelinePublisher;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.pipeline.TaskQueues;
import dev.sluice.runtime.catalog.tenant.CatalogWrites;
import dev.sluice.runtime.catalog.tenant.Project;
import dev.sluice.runtime.catalog.tenant.Tenant;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.web.Routes;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** Creates and edits organisations and projects one at a time, as a person does and a bundle does not. */
public record TenantRoutes(
        CatalogWrites writes, Tenants tenants, Pipelines pipelines, PipelineCodeOwners codes, TaskQueues queues) {
    private static final int LONGEST_NAME = 100;

    public void addTo(Routes routes, CatalogRoutes catalog, PipelinePublisher publisher) {
        routes.serve(TenantApi.CREATE_ORGANISATION, request -> catalog.describe(create(request)));
        routes.serve(TenantApi.EDIT_ORGANISATION, request -> catalog.describe(edit(request)));
        routes.serve(TenantApi.CREATE_PROJECT, request -> catalog.describe(create(request)));
        routes.serve(TenantApi.EDIT_PROJECT, request -> catalog.describe(edit(request)));
        routes.serve(TenantApi.SET_PIPELINE_PROCESSOR, request -> catalog.detail(setProcessor(publisher, request)));
        routes.serve(TenantApi.MOVE_CODE, this::move);
    }

    private Tenant create(TenantApi.NewOrganisation request) {
        String code = request.organisation();
        if (!Codes.isTenantCode(code)) {
            throw ApiException.invalid("\"" + Values.truncate(code, 80) + "\" is not a valid organisation code. Use "
                    + Codes.TENANT_RULE + ".");
        }
        return writes.write(session -> {
            if (tenants.organisation(code).isPresent()) {
                throw ApiException.conflict("There already is an organisation " + code + ". Choose another code.");
            }
            return tenants.saveOrganisation(session, fresh(code, request.name()), request.adopt(), new ArrayList<>());
        });
    }

    private Project create(TenantApi.NewProject request) {
        ProjectRef ref = request.project();
        return writes.write(session -> {
            if (tenants.find(ref).isPresent()) {
                throw ApiException.conflict("There already is a project " + ref + ". Choose another code.");
            }
            Tenant owner = tenants.saveOrganisation(
                    session, fresh(ref.organisation(), null), request.adopt(), new ArrayList<>());
            return tenants.saveProject(
                    session, owner, fresh(ref.project(), request.name()), request.adopt(), new ArrayList<>());
        });
    }

    private Tenant edit(TenantApi.OrganisationEdit request) {
        return writes.write(session -> {
            Tenant organisation = tenants.requireOrganisation(request.organisation());
            Bundle.Tenant wanted = edited(organisation, request.name(), request.processorId());
            TaskQueues.checkProcessor(organisation, wanted.processorId(), tenants, pipelines);
            queues.remember(session, wanted.processorId());
            return tenants.saveOrganisation(session, wanted, false, new ArrayList<>());
        });
    }

    private Project edit(TenantApi.ProjectEdit request) {
        return writes.write(session -> {
            Project project = tenants.require(request.project());
            Bundle.Tenant wanted = edited(project.project(), request.name(), request.processorId());
            TaskQueues.checkProcessor(project.organisation(), wanted.processorId(), tenants, pipelines);
            queues.remember(session, wanted.processorId());
            return tenants.saveProject(session, project.organisation(), wanted, false, new ArrayList<>());
        });
    }

    private static LivePipeline setProcessor(PipelinePublisher publisher, TenantApi.PipelineProcessor request) {
        String processor = processor(request.processorId());
        return publisher.edit(
                request.pipeline(), processor == null ? "Processor removed" : "Processor set to " + processor, live -> {
                    ObjectNode definition = live.pipeline().definition().deepCopy();
                    return processor == null
                            ? definition.without("processorId")
                            : definition.put("processorId", processor);
                });
    }

    private MovedCode move(TenantApi.CodeMove request) {
        return writes.write(session -> {
            PipelineRef to = pipelines
                    .find(tenants.require(request.project()), request.code())
                    .map(LivePipeline::ref)
                    .orElseThrow(() -> ApiException.notFound(
                            request.project() + " has no pipeline \"" + Values.truncate(request.code(), 80)
                                    + "\". Create it first, so that the files have somewhere to go."));
            ProjectRef from = codes.owner(to.code()).orElseThrow();
            codes.move(session, to);
            return new MovedCode(to.code(), from, to.project());
        });
    }

    private static Bundle.Tenant fresh(String code, @Nullable String name) {
        return new Bundle.Tenant(code, false, name == null || name.isBlank() ? null : name(name), null);
    }

    private static Bundle.Tenant edited(Tenant now, @Nullable String name, @Nullable String processorId) {
        return new Bundle.Tenant(
                now.code(),
                true,
                name == null ? null : name(name),
                processorId == null ? now.processorId() : processor(processorId));
    }

    private static String name(String given) {
        String name = given.strip();
        if (name.isEmpty() || name.length() > LONGEST_NAME || name.chars().anyMatch(Character::isISOControl)) {
            throw ApiException.invalid("A name is one line of 1 to " + LONGEST_NAME + " characters.");
        }
        return name;
    }

    private static @Nullable String processor(String given) {
        String id = given.strip();
        if (!id.isEmpty() && !Codes.isProcessorId(id)) {
            throw ApiException.invalid(
                    "\"" + Values.truncate(id, 80) + "\" cannot name a task queue: use " + Codes.PROCESSOR_RULE + ".");
        }
        return id.isEmpty() ? null : id;
    }
}
