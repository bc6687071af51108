package dev.sluice.runtime.catalog.admin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.mongodb.client.ClientSession;
import dev.sluice.domain.api.CatalogApi.Applied;
import dev.sluice.domain.api.CatalogApi.Change;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.pipeline.Bundle;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.runtime.catalog.connector.ConnectorRestrictions;
import dev.sluice.runtime.catalog.connector.ConnectorStore;
import dev.sluice.runtime.catalog.connector.SecretPlaceholders;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.PipelinePublisher;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.pipeline.TaskQueues;
import dev.sluice.runtime.catalog.pipeline.UndoneChanges;
import dev.sluice.runtime.catalog.tenant.CatalogWrites;
import dev.sluice.runtime.catalog.tenant.Project;
import dev.sluice.runtime.catalog.tenant.Tenant;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.web.Caller;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Applies and exports bundles. */
public record BundleService(
        CatalogWrites writes,
        Tenants tenants,
        ConnectorStore connectors,
        Pipelines pipelines,
        PipelinePublisher publisher,
        TaskQueues queues,
        TableService tables,
        ConnectorRestrictions.Hosts hosts) {

    /** What the bundle does not name stays as it is. */
    Applied apply(JsonNode document, boolean force) {
        checkRestrictions(document);
        return writes.write(session -> {
            Applied applied = write(session, document, false);
            if (!force && !applied.undone().isEmpty()) {
                throw new ApiException(
                        ErrorCode.CONFLICT,
                        "The bundle would undo changes that were made since. Export the project again, and make your edits there.",
                        applied.undone());
            }
            return applied;
        });
    }

    /** Saves the connectors of a bundle as a person's edit, which a later apply must not undo. */
    Applied edit(JsonNode document) {
        checkRestrictions(document);
        return writes.write(session -> write(session, document, true));
    }

    /** What a forced apply would do. */
    Applied preview(JsonNode document) {
        checkRestrictions(document);
        return writes.write(session -> {
            Applied applied = write(session, document, false);
            session.abortTransaction();
            return applied;
        });
    }

    private Applied write(ClientSession session, JsonNode document, boolean edit) {
        Optional<Project> known = Bundle.projectOf(document).flatMap(tenants::find);
        Map<String, JsonNode> stored =
                known.map(project -> connectors.definitions(project.id())).orElse(Map.of());
        Map<String, ConnectorType> before =
                known.map(project -> connectors.types(project.id())).orElse(Map.of());
        Bundle bundle = Bundle.parse(SecretPlaceholders.restore(document, stored), before);
        Map<String, ConnectorType> types = new HashMap<>(before);
        bundle.connectors().forEach((name, entry) -> types.put(name, entry.type()));
        known.ifPresent(project -> protectOtherPipelines(project, bundle, before, types));

        List<Change> changes = new ArrayList<>();
        List<Flaw> undone = new ArrayList<>();
        Project project = tenants.save(session, bundle.organisation(), bundle.project(), changes);
        queues.remember(session, bundle.organisation().processorId());
        queues.remember(session, bundle.project().processorId());
        bundle.connectors().forEach((name, entry) -> {
            if (!entry.definition().equals(stored.get(name))) {
                List<String> reset = connectors.save(session, project.id(), name, entry.definition(), edit);
                if (!reset.isEmpty()) {
                    undone.add(
                            new Flaw("", "an edit of the connector " + name + " changed " + String.join(", ", reset)));
                }
                changes.add(new Change("connector", name, stored.containsKey(name) ? "updated" : "created"));
            }
        });
        tables.apply(session, project, bundle, changes, undone);
        for (Pipeline pipeline : bundle.pipelines()) {
            UndoneChanges.find(
                            publisher.store(),
                            project,
                            pipeline.code(),
                            pipelines.salts().hide(session, project.id(), pipeline.definition()),
                            bundle.basedOn().get(pipeline.code()))
                    .forEach(change -> undone.add(new Flaw("", change)));
            publisher.apply(session, project, pipeline, types).ifPresent(changes::add);
        }
        return new Applied(bundle.ref(), changes, undone);
    }

    /** Before the write, because it looks up host names, and every other writer would wait for that. */
    void checkRestrictions(JsonNode document) {
        if (Caller.current().isOwner()) {
            return;
        }
        Optional<Project> known = Bundle.projectOf(document).flatMap(tenants::find);
        Map<String, JsonNode> stored =
                known.map(project -> connectors.definitions(project.id())).orElse(Map.of());
        Bundle bundle = Bundle.parse(
                SecretPlaceholders.restore(document, stored),
                known.map(project -> connectors.types(project.id())).orElse(Map.of()));
        // The gate judged by this reading of the name, so a bundle that reads otherwise has passed no check.
        Tenant organisation = tenants.requireOrganisation(Bundle.projectOf(document)
                .filter(bundle.ref()::equals)
                .orElseThrow()
                .organisation());
        TaskQueues.checkProcessor(organisation, bundle.organisation().processorId(), tenants, pipelines);
        TaskQueues.checkProcessor(organisation, bundle.project().processorId(), tenants, pipelines);
        bundle.connectors().forEach((name, entry) -> {
            if (!entry.definition().equals(stored.get(name))) {
                ConnectorRestrictions.checkKeptSecrets(
                        name,
                        entry.type(),
                        document.path("connectors").path(name),
                        entry.definition(),
                        stored.get(name));
                ConnectorRestrictions.checkConnector(name, entry.connector(), hosts);
            }
        });
    }

    JsonNode export(ProjectRef ref) {
        Project project = tenants.require(ref);
        ObjectNode bundle = Json.object();
        bundle.set("organisation", describe(project.organisation()));
        bundle.set("project", describe(project.project()));
        ObjectNode hidden = bundle.putObject("connectors");
        connectors
                .definitions(project.id())
                .forEach((name, definition) -> hidden.set(name, SecretPlaceholders.hide(name, definition)));
        ArrayNode definitions = bundle.putArray("pipelines");
        pipelines
                .inProject(project)
                .forEach(live -> definitions
                        .addObject()
                        .put("pipelineCode", live.ref().code())
                        .put(Bundle.BASED_ON, live.version())
                        .setAll((ObjectNode) live.pipeline().definition()));
        tables.export(project, bundle);
        return bundle;
    }

    /** A connector may change its type only together with every pipeline that uses it. */
    private void protectOtherPipelines(
            Project project, Bundle bundle, Map<String, ConnectorType> before, Map<String, ConnectorType> after) {
        List<String> named = bundle.pipelines().stream().map(Pipeline::code).toList();
        for (LivePipeline other : pipelines.inProject(project)) {
            for (String name : other.pipeline().connectors()) {
                if (before.get(name) != after.get(name)
                        && !named.contains(other.ref().code())) {
                    throw ApiException.conflict("The connector " + name + " cannot change its type while the pipeline "
                            + other.ref().code() + " uses it. Give the new connector another name.");
                }
            }
        }
    }

    private static JsonNode describe(Tenant tenant) {
        ObjectNode described = Json.object().put("code", tenant.code());
        if (!tenant.name().equals(tenant.code())) {
            described.put("name", tenant.name());
        }
        if (tenant.processorId() != null) {
            described.put("processorId", tenant.processorId());
        }
        return described.size() == 1 ? described.path("code") : described;
    }
}
