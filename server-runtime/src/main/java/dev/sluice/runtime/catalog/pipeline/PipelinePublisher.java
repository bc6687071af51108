package dev.sluice.runtime.catalog.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.ClientSession;
import dev.sluice.domain.api.CatalogApi.Change;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.pipeline.Bundle;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.pipeline.TableUse;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.domain.model.spec.InvalidSpecException;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.runtime.catalog.connector.ConnectorRestrictions;
import dev.sluice.runtime.catalog.connector.ConnectorStore;
import dev.sluice.runtime.catalog.pipeline.PipelineStore.Head;
import dev.sluice.runtime.catalog.tenant.CatalogWrites;
import dev.sluice.runtime.catalog.tenant.Project;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.web.Caller;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Creates pipelines and gives them new versions. A definition that equals the current one makes no version.
 * The author of each is the current {@link Caller}.
 */
public record PipelinePublisher(
        CatalogWrites writes,
        Tenants tenants,
        ConnectorStore connectors,
        PipelineStore store,
        Pipelines pipelines,
        TaskQueues queues) {

    /** Refuses with a conflict if {@code baseVersion} is no longer the current one. */
    public LivePipeline save(PipelineRef ref, int baseVersion, JsonNode definition, @Nullable String note) {
        return edit(ref, note, current -> {
            requireBase(current, baseVersion);
            return definition;
        });
    }

    /** Publishes what {@code change} makes of the current version. It must not alter that version's definition. */
    public LivePipeline edit(PipelineRef ref, @Nullable String note, Function<LivePipeline, JsonNode> change) {
        writes.write(session -> {
            LivePipeline current = pipelines.require(ref);
            Project project = tenants.require(ref.project());
            Map<String, ConnectorType> types = connectors.types(project.id());
            Pipeline pipeline = Pipeline.parse(change.apply(current), types);
            requireCode(current.ref().code(), pipeline);
            return publish(session, project, pipeline, types, note);
        });
        return pipelines.require(ref);
    }

    public LivePipeline create(ProjectRef ref, JsonNode definition) {
        return pipelines.require(writes.write(session -> {
            Project project = tenants.save(session, named(ref.organisation()), named(ref.project()), new ArrayList<>());
            Map<String, ConnectorType> types = connectors.types(project.id());
            Pipeline pipeline = Pipeline.parse(definition, types);
            store.head(project.id(), pipeline.code()).ifPresent(taken -> {
                throw ApiException.conflict(ref + " already has a pipeline " + taken.code() + ". Choose another code.");
            });
            publish(session, project, pipeline, types, null);
            return ref.pipeline(pipeline.code());
        }));
    }

    /** Publishes a pipeline of a bundle. Empty if nothing changed. */
    public Optional<Change> apply(
            ClientSession session, Project project, Pipeline pipeline, Map<String, ConnectorType> types) {
        Optional<Change> change = publish(session, project, pipeline, types, "Applied from a bundle");
        store.markApplied(session, project.id(), pipeline.code(), change.isPresent());
        return change;
    }

    /** Empty if nothing changed. */
    private Optional<Change> publish(
            ClientSession session,
            Project project,
            Pipeline given,
            Map<String, ConnectorType> types,
            @Nullable String note) {
        Pipeline pipeline = Pipeline.parse(pipelines.salts().hide(session, project.id(), given.definition()), types);
        Head before = store.head(project.id(), pipeline.code()).orElse(null);
        if (before != null) {
            requireCode(before.code(), pipeline);
            // Compared as text: the order of branches and the digits of a literal both matter.
            if (Json.text(store.current(before).definition()).equals(Json.text(pipeline.definition()))) {
                return Optional.empty();
            }
        }
        ConnectorRestrictions.checkSources(
                before == null
                        ? Map.of()
                        : pipelines
                                .version(before.id(), before.version())
                                .pipeline()
                                .sources(),
                pipeline.sources());
        List<Flaw> missing = TableUse.flaws(pipeline, pipelines.tables().columns(session, project.id()));
        if (!missing.isEmpty()) {
            throw new InvalidSpecException(missing);
        }
        TaskQueues.checkProcessor(project.organisation(), pipeline.processorId(), tenants, pipelines);
        Head head = before == null
                ? new Head(UUID.randomUUID().toString(), project.id(), pipeline.code(), 1, false)
                : new Head(before.id(), project.id(), before.code(), before.version() + 1, false);
        store.add(
                session,
                head,
                pipeline,
                types,
                Caller.current().author(),
                note == null || note.isBlank() ? null : note.strip());
        store.codes().claim(session, project.ref().pipeline(head.code()));
        queues.remember(session, pipeline.processorId());
        return Optional.of(new Change("pipeline", pipeline.code(), before == null ? "created" : "updated"));
    }

    public static void requireBase(LivePipeline current, int baseVersion) {
        if (current.version() != baseVersion) {
            throw ApiException.conflict(current.ref() + " is now at version " + current.version() + ", but this edit"
                    + " began from version " + baseVersion + ". Load the current version, and make the change there.");
        }
    }

    private static void requireCode(String code, Pipeline pipeline) {
        if (!pipeline.code().equals(code)) {
            throw new InvalidSpecException(List.of(new Flaw(
                    "/pipelineCode",
                    "The pipeline's code is " + code
                            + ", and codes never change. To rename it, change pipelineName.")));
        }
    }

    private static Bundle.Tenant named(String code) {
        return new Bundle.Tenant(code, false, null, null);
    }
}
