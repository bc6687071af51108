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
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.PipelineClosures;
import dev.sluice.runtime.catalog.pipeline.PipelineStore;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.table.TableStore;
import dev.sluice.runtime.catalog.tenant.CatalogWrites;
import dev.sluice.runtime.catalog.tenant.Project;
import dev.sluice.runtime.catalog.tenant.Tenant;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.web.Routes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reports what a deletion would lose, and deletes if the caller has accepted that much. A deletion closes its pipelines,
 * waits until their intake and their deliveries have stopped, and then counts and deletes in one catalog write.
 */
public record DeletionService(
        CatalogWrites writes,
        Tenants tenants,
        PipelineStore store,
        Pipelines pipelines,
        PipelineClosures closures,
        ConnectorStore connectors,
        ApiKeys keys,
        DeletionCleanup cleanup) {
    private static final Logger LOG = LoggerFactory.getLogger(DeletionService.class);
    /** A run whose worker has died stays running, and must not make its pipeline impossible to delete. */
    private static final Duration DRAIN_TIMEOUT = Duration.ofSeconds(30);

    public void addTo(Routes routes) {
        routes.serve(DeletionApi.PIPELINE_IMPACT, request -> impact(scopeOf(request.pipeline())));
        routes.serve(DeletionApi.PROJECT_IMPACT, request -> impact(scopeOf(request.project())));
        routes.serve(DeletionApi.ORGANISATION_IMPACT, request -> impact(scopeOf(request.organisation())));
        routes.serve(
                DeletionApi.DELETE_PIPELINE, request -> delete(() -> scopeOf(request.pipeline()), request.accept()));
        routes.serve(DeletionApi.DELETE_PROJECT, request -> delete(() -> scopeOf(request.project()), request.accept()));
        routes.serve(
                DeletionApi.DELETE_ORGANISATION,
                request -> delete(() -> scopeOf(request.organisation()), request.accept()));
    }

    private DeletionScope scopeOf(PipelineRef pipeline) {
        return DeletionScope.pipeline(pipelines.require(pipeline));
    }

    private DeletionScope scopeOf(ProjectRef project) {
        return DeletionScope.project(tenants.require(project), pipelines);
    }

    private DeletionScope scopeOf(String organisationCode) {
        Tenant organisation = tenants.requireOrganisation(organisationCode);
        return DeletionScope.organisation(organisation, tenants.projectsOf(organisation), pipelines);
    }

    private Impact delete(Supplier<DeletionScope> currentScope, List<Loss> accepted) {
        DeletionScope requested = currentScope.get();
        // A deletion that is refused here has not disturbed the pipelines.
        acceptedImpact(requested, accepted);
        String deletionId = UUID.randomUUID().toString();
        try {
            closures.close(deletionId, requested.pipelines());
            drain(deletionId, requested);
            cleanup.prepare(requested.pipelines());
            return writes.write(session -> {
                DeletionScope scope = currentScope.get();
                if (!closures.allClosedBy(session, deletionId, scope.pipelines())) {
                    throw ApiException.conflict(
                            "Nothing was deleted, as " + scope.path() + " changed while it was counted. Try again.");
                }
                Impact impact = acceptedImpact(scope, accepted);
                remove(session, scope);
                return impact;
            });

        } catch (RuntimeException e) {
            closures.reopen(deletionId);
            throw e;
        }
    }

    /**
     * Waits until no batch is being delivered, and at least until every process knows that the pipelines are closed. An
     * event that is stored after that gets its answer only when the deletion is decided.
     */
    private void drain(String deletionId, DeletionScope scope) {
        Instant deadline = Instant.now().plus(DRAIN_TIMEOUT);
        try {
            do {
                Thread.sleep(Pipelines.MAX_STALENESS);
                closures.renew(deletionId);
                if (!cleanup.isDelivering(scope.pipelines())) {
                    return;
                }
            } while (Instant.now().isBefore(deadline));
            LOG.warn("Work of {} has not stopped in time, so its receipts may lack the last batches.", scope.path());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The deletion was interrupted.");
        }
    }

    private void remove(ClientSession session, DeletionScope scope) {
        scope.pipelines().forEach(pipeline -> store.delete(session, pipeline));
        for (Project project : scope.projects()) {
            connectors.deleteAll(session, project.id());
            pipelines.salts().deleteAll(session, project.id());
            pipelines.tables().deleteAll(session, project.id());
            keys.deleteAll(session, project);
            tenants.deleteProject(session, project);
        }
        if (scope.organisation() != null) {
            tenants.deleteOrganisation(session, scope.organisation());
        }
    }

    private Impact impact(DeletionScope scope) {
        Map<Kind, Long> counts = cleanup.count(scope.pipelines());
        counts.put(
                Kind.VERSIONS,
                scope.pipelines().stream().mapToLong(LivePipeline::version).sum());
        counts.put(Kind.KEYS, keys.countActive(scope.projects()));
        counts.put(
                Kind.CONNECTORS,
                scope.projects().stream()
                        .mapToLong(project -> connectors.types(project.id()).size())
                        .sum());
        counts.put(
                Kind.TABLES,
                scope.projects().stream()
                        .mapToLong(
                                project -> TableStore.latest(pipelines.tables().history(project.id()))
                                        .size())
                        .sum());
        if (!scope.isOnePipeline()) {
            counts.put(Kind.PIPELINES, (long) scope.pipelines().size());
        }
        if (scope.organisation() != null) {
            counts.put(Kind.PROJECTS, (long) scope.projects().size());
        }
        return new Impact(
                counts.entrySet().stream()
                        .filter(count -> count.getValue() > 0)
                        .map(count -> new Loss(count.getKey(), count.getValue()))
                        .toList(),
                kept(scope),
                scope.pipelines().isEmpty() ? null : scope.logFolder());
    }

    private List<String> kept(DeletionScope scope) {
        if (scope.pipelines().isEmpty()) {
            return List.of("Any files in the raw bucket.");
        }
        List<String> kept = new ArrayList<>(List.of(
                "Records that were delivered, in their targets.",
                "Files in the raw bucket, and their receipts.",
                "Failure logs, in the failure bucket."));
        List<String> codes = scope.pipelines().stream()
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

    private Impact acceptedImpact(DeletionScope scope, List<Loss> accepted) {
        Impact impact = impact(scope);
        List<String> unaccepted = impact.lost().stream()
                .filter(loss -> accepted.stream()
                        .noneMatch(limit -> limit.kind() == loss.kind() && limit.count() >= loss.count()))
                .map(loss -> loss.kind().describe(loss.count()))
                .toList();
        if (!unaccepted.isEmpty()) {
            throw ApiException.conflict("Nothing was deleted. Deleting " + scope.path() + " would now lose "
                    + String.join(", ", unaccepted)
                    + ", which is more than was accepted. Accept the new counts; if records"
                    + " keep arriving, deactivate the pipeline first.");
        }
        return impact;
    }
}
