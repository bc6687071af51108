package dev.sluice.runtime.catalog.admin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.ConnectorApi;
import dev.sluice.domain.api.ConnectorApi.ConnectorInfo;
import dev.sluice.domain.api.Endpoint.None;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.pipeline.Bundle;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.domain.model.spec.InvalidSpecException;
import dev.sluice.domain.source.PipelineSource;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.domain.target.Finding;
import dev.sluice.domain.target.Target;
import dev.sluice.runtime.catalog.connector.ConnectorRestrictions;
import dev.sluice.runtime.catalog.connector.ConnectorStore;
import dev.sluice.runtime.catalog.connector.SecretPlaceholders;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.tenant.CatalogWrites;
import dev.sluice.runtime.catalog.tenant.Project;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.web.Routes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Connectors one by one. Saving one is applying a bundle that holds only it, so the same rules hold. */
public record ConnectorRoutes(
        CatalogWrites writes, Tenants tenants, ConnectorStore connectors, Pipelines pipelines, BundleService bundles) {

    /** Tries a connector for real, and delivers nothing. It may block for as long as the connector's timeouts allow. */
    @FunctionalInterface
    public interface Tester {
        List<Finding> test(ProjectRef project, String name, Connector connector, List<Target> targets)
                throws InterruptedException;
    }

    /** As {@link Tester}, for fetching. */
    @FunctionalInterface
    public interface SourceTester {
        List<Finding> test(String name, Connector connector, List<PipelineSource> sources) throws InterruptedException;
    }

    public void addTo(Routes routes, Tester tester, SourceTester sourceTester) {
        routes.serve(
                ConnectorApi.LIST, request -> new ConnectorApi.Connectors(list(tenants.require(request.project()))));
        routes.serve(ConnectorApi.CREATE, this::create);
        routes.serve(ConnectorApi.SAVE, this::save);
        routes.serve(ConnectorApi.DELETE, request -> delete(tenants.require(request.project()), request.name()));
        routes.serve(ConnectorApi.TEST, request -> test(request, tester, sourceTester));
    }

    private List<ConnectorInfo> list(Project project) {
        Map<String, JsonNode> definitions = connectors.definitions(project.id());
        List<LivePipeline> all = pipelines.inProject(project);
        List<ConnectorInfo> list = new ArrayList<>();
        ConnectorType.withBuiltIn(connectors.types(project.id())).forEach((name, type) -> {
            JsonNode definition = definitions.getOrDefault(name, Json.object().put("type", type.code()));
            list.add(new ConnectorInfo(
                    name, type, SecretPlaceholders.hide(name, definition), type.secrets(definition), users(all, name)));
        });
        return list;
    }

    private ConnectorInfo create(ConnectorApi.Definition request) {
        if (connectors.types(tenants.require(request.project()).id()).containsKey(request.name())) {
            throw ApiException.conflict(
                    request.project() + " already has a connector " + request.name() + ". Choose another name.");
        }
        return save(request);
    }

    private ConnectorInfo save(ConnectorApi.Definition request) {
        Project project = tenants.require(request.project());
        asBundle(project, request.name(), request.definition(), bundles::edit);
        return list(project).stream()
                .filter(info -> info.name().equals(request.name()))
                .findFirst()
                .orElseThrow();
    }

    private None delete(Project project, String name) {
        return writes.write(session -> {
            List<PipelineRef> users = users(pipelines.inProject(project), name);
            if (!users.isEmpty()) {
                throw ApiException.conflict("The connector " + name + " is used by "
                        + users.stream().map(PipelineRef::code).collect(Collectors.joining(", "))
                        + ". Change those pipelines first.");
            }
            if (!connectors.delete(session, project.id(), name)) {
                throw missing(project, name);
            }
            return new None();
        });
    }

    private ConnectorApi.Findings test(ConnectorApi.Trial request, Tester tester, SourceTester sourceTester) {
        Project project = tenants.require(request.project());
        String name = request.name();
        JsonNode draft = request.definition();
        Connector connector = draft == null || draft.isNull()
                ? connectors.find(project.id(), name).orElseThrow(() -> missing(project, name))
                : asBundle(project, name, draft, bundle -> {
                    bundles.checkRestrictions(bundle);
                    JsonNode restored = SecretPlaceholders.restore(bundle, connectors.definitions(project.id()));
                    return Objects.requireNonNull(Bundle.parse(restored, Map.of())
                                    .connectors()
                                    .get(name))
                            .connector();
                });

        ConnectorType type = connector.type();
        ConnectorRestrictions.checkTrial(type);
        List<LivePipeline> all = pipelines.inProject(project);
        List<Target> targets = all.stream().flatMap(live -> targets(live, name)).toList();
        List<PipelineSource> sources = all.stream()
                .flatMap(live -> live.pipeline().sources().values().stream())
                .filter(source -> source.connector().equals(name))
                .toList();
        boolean fetches = PipelineSource.canUse(type) && !(type.isTarget() && sources.isEmpty());
        try {
            Set<Finding> findings = new LinkedHashSet<>();
            // A connector that only sources use needs no right to write.
            if (!fetches || (type.isTarget() && !targets.isEmpty())) {
                findings.addAll(tester.test(project.ref(), name, connector, targets));
            }
            if (fetches) {
                findings.addAll(sourceTester.test(name, connector, sources));
            }
            return new ConnectorApi.Findings(List.copyOf(findings));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ApiException(ErrorCode.SERVICE_ERROR, "The runtime is stopping.");
        }
    }

    private static <T> T asBundle(Project project, String name, JsonNode definition, Function<JsonNode, T> use) {
        ObjectNode bundle = Json.object()
                .put("organisation", project.organisation().code())
                .put("project", project.project().code());
        bundle.putObject("connectors").set(name, definition);
        try {
            return use.apply(bundle);
        } catch (InvalidSpecException e) {
            throw new InvalidSpecException(e.flaws().stream()
                    .map(flaw -> new Flaw(flaw.path().replaceFirst("^/connectors/[^/]*", ""), flaw.message()))
                    .toList());
        }
    }

    private static List<PipelineRef> users(List<LivePipeline> all, String name) {
        return all.stream()
                .filter(live -> live.pipeline().connectors().contains(name))
                .map(LivePipeline::ref)
                .toList();
    }

    private static Stream<Target> targets(LivePipeline live, String name) {
        return live.pipeline().targetsAndRecipient().stream()
                .filter(target -> target.connector().equals(name));
    }

    private static ApiException missing(Project project, String name) {
        return ApiException.notFound(project.ref() + " has no connector " + name + " of its own.");
    }
}
