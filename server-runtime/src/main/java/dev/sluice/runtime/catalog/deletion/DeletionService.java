package dev.sluice.runtime.catalog.deletion;

import com.mongodb.client.ClientSession;
import dev.sluice.domain.api.DeletionApi;
import dev.sluice.domain.api.DeletionApi.Impact;
import dev.sluice.domain.api.DeletionApi.Kind;
import dev.sluice.domain.api.DeletionApi.Loss;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.record.Values;
import dev.sluice.runtime.auth.apikey.ApiKeys;
import dev.sluice.runtime.catalog.connector.ConnectorStore;
import dev.sluice.runtime.catalog.pipeline.Doubts;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.PipelineStore;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.tenant.CatalogWrites;
import dev.sluice.runtime.catalog.tenant.Project;
import dev.sluice.runtime.catalog.tenant.Tenant;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.web.Routes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Says what a deletion would lose, and deletes if no more than that would be lost. */
public final class DeletionService {
    private final CatalogWrites writes;
    private final Tenants tenants;
    private final PipelineStore store;
    private final Pipelines pipelines;
    private final ConnectorStore connectors;
    private final ApiKeys keys;
    private final DeletionCleanup clearance;

    public DeletionService(
            CatalogWrites writes,
            Tenants tenants,
            PipelineStore store,
            Pipelines pipelines,
            ConnectorStore connectors,
            ApiKeys keys,
            DeletionCleanup clearance) {
        this.writes = writes;
        this.tenants = tenants;
        this.store = store;
        this.pipelines = pipelines;
        this.connectors = connectors;
        this.keys = keys;
        this.clearance = clearance;
    }

    public void addTo(Routes routes) {
        routes.serve(DeletionApi.PIPELINE_IMPACT, asked -> impact(doomed(asked.pipeline())));
        routes.serve(DeletionApi.PROJECT_IMPACT, asked -> impact(doomed(asked.project())));
        routes.serve(DeletionApi.ORGANISATION_IMPACT, asked -> impact(doomed(asked.organisation())));
        routes.serve(DeletionApi.DELETE_PIPELINE, asked -> delete(() -> doomed(asked.pipeline()), asked.accept()));
        routes.serve(DeletionApi.DELETE_PROJECT, asked -> delete(() -> doomed(asked.project()), asked.accept()));
        routes.serve(
                DeletionApi.DELETE_ORGANISATION, asked -> delete(() -> doomed(asked.organisation()), asked.accept()));
    }

    private DeletionScope doomed(PipelineRef pipeline) {
        return DeletionScope.pipeline(pipelines.require(pipeline));
    }

    private DeletionScope doomed(ProjectRef project) {
        return DeletionScope.project(tenants.require(project), pipelines);
    }

    private DeletionScope doomed(String organisationCode) {
        Tenant organisation = tenants.requireOrganisation(organisationCode);
        return DeletionScope.organisation(organisation, tenants.projectsOf(organisation), pipelines);
    }

    /**
     * Counts again inside the write, where the catalog stands still. An event that is stored before the doubt begins is
     * in that count. One that is stored later waits for the outcome, and gets no 200 if its pipeline is gone.
     */
    private Impact delete(Supplier<DeletionScope> subject, List<Loss> accepted) {
        try (Doubts.Decision decision = pipelines.doubts().announce(subject.get())) {
            return writes.write(session -> {
                DeletionScope doomed = subject.get();
                Impact impact = impact(doomed);
                requireAccepted(doomed, impact, accepted);
                remove(session, doomed);
                decision.confirm(session, doomed);
                return impact;
            });
        } finally {
            clearance.wake();
        }
    }

    private void remove(ClientSession session, DeletionScope doomed) {
        doomed.pipelines().forEach(pipeline -> store.delete(session, pipeline));
        for (Project project : doomed.projects()) {
            connectors.deleteAll(session, project.id());
            keys.deleteAll(session, project);
            tenants.deleteProject(session, project);
        }
        if (doomed.organisation() != null) {
            tenants.deleteOrganisation(session, doomed.organisation());
        }
    }

    private Impact impact(DeletionScope doomed) {
        Map<Kind, Long> counts = clearance.count(doomed.pipelines());
        counts.put(
                Kind.VERSIONS,
                doomed.pipelines().stream().mapToLong(LivePipeline::version).sum());
        counts.put(Kind.KEYS, keys.countActive(doomed.projects()));
        counts.put(
                Kind.CONNECTORS,
                doomed.projects().stream()
                        .mapToLong(project -> connectors.types(project.id()).size())
                        .sum());
        if (!doomed.isOnePipeline()) {
            counts.put(Kind.PIPELINES, (long) doomed.pipelines().size());
        }
        if (doomed.organisation() != null) {
            counts.put(Kind.PROJECTS, (long) doomed.projects().size());
        }
        return new Impact(
                counts.entrySet().stream()
                        .filter(count -> count.getValue() > 0)
                        .map(count -> new Loss(count.getKey(), count.getValue()))
                        .toList(),
                kept(doomed),
                doomed.pipelines().isEmpty() ? null : doomed.logFolder());
    }

    private List<String> kept(DeletionScope doomed) {
        if (doomed.pipelines().isEmpty()) {
            return List.of("Any files in the raw bucket.");
        }
        List<String> kept = new ArrayList<>(List.of(
                "Records that were delivered, in their targets.",
                "Files in the raw bucket, and their receipts.",
                "Failure logs, in the failure bucket."));
        List<String> codes = doomed.pipelines().stream()
                .map(LivePipeline::ref)
                .filter(ref -> store.codes().owner(ref.code()).equals(Optional.of(ref.project())))
                .map(PipelineRef::code)
                .toList();
        if (!codes.isEmpty()) {
            kept.add("The claim to new files named for " + Values.truncate(String.join(", ", codes), 120)
                    + ". They are rejected, and never go to another project.");
        }
        return kept;
    }

    private static void requireAccepted(DeletionScope doomed, Impact impact, List<Loss> accepted) {
        List<String> beyond = impact.lost().stream()
                .filter(loss -> accepted.stream()
                        .noneMatch(limit -> limit.kind() == loss.kind() && limit.count() >= loss.count()))
                .map(loss -> loss.kind().describe(loss.count()))
                .toList();
        if (!beyond.isEmpty()) {
            throw ApiException.conflict("Nothing was deleted. Deleting " + doomed.path() + " would now lose "
                    + String.join(", ", beyond) + ", which is more than was accepted. Accept the new counts; if records"
                    + " keep arriving, deactivate the pipeline first.");
        }
    }
}
