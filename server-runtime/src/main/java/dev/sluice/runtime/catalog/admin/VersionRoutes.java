package dev.sluice.runtime.catalog.admin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.VersionApi;
import dev.sluice.domain.api.VersionApi.Page;
import dev.sluice.domain.api.VersionApi.Stamp;
import dev.sluice.domain.api.VersionApi.Version;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.PipelinePublisher;
import dev.sluice.runtime.catalog.pipeline.PipelineStore;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.platform.web.Routes;
import java.util.List;
import java.util.Objects;

/** Shows a pipeline's history, and goes back in it. */
public record VersionRoutes(PipelineStore store, Pipelines pipelines, PipelinePublisher publisher) {
    private static final int DEFAULT_PAGE = 50;

    public void addTo(Routes routes, CatalogRoutes catalog) {
        routes.serve(VersionApi.LIST, this::list);
        routes.serve(VersionApi.SHOW, request -> show(pipelines.require(request.pipeline()), request.version()));
        routes.serve(VersionApi.ROLL_BACK, request -> catalog.detail(rollBack(request)));
    }

    private Page list(VersionApi.Query query) {
        int limit = Objects.requireNonNullElse(query.limit(), DEFAULT_PAGE);
        if (limit < 1 || limit > VersionApi.MAX_PAGE) {
            throw ApiException.invalid("limit must be from 1 to " + VersionApi.MAX_PAGE + ".");
        }
        List<Stamp> stamps = store.stamps(
                pipelines.require(query.pipeline()).id(),
                Objects.requireNonNullElse(query.before(), Integer.MAX_VALUE),
                limit);
        // Versions are numbered from 1 without a gap.
        boolean more = !stamps.isEmpty() && stamps.getLast().version() > 1;
        return new Page(stamps, more ? stamps.getLast().version() : null);
    }

    private Version show(LivePipeline current, int version) {
        return store.version(current.id(), version)
                .map(stored -> new Version(stored.stamp(), stored.definition()))
                .orElseThrow(() -> ApiException.notFound(
                        current.ref() + " has no version " + version + ". Its newest is " + current.version() + "."));
    }

    private LivePipeline rollBack(VersionApi.Rollback request) {
        String note = request.note() == null || request.note().isBlank()
                ? "Rolled back to version " + request.version()
                : request.note();
        return publisher.edit(request.pipeline(), note, current -> {
            PipelinePublisher.requireBase(current, request.baseVersion());
            return inStateOf(
                    current, show(current, request.version()).definition().deepCopy());
        });
    }

    /** Going back must not switch a pipeline on or off, nor let go of events that are held on purpose. */
    private static JsonNode inStateOf(LivePipeline current, ObjectNode definition) {
        for (String state : List.of("active", "paused")) {
            JsonNode now = current.pipeline().definition().get(state);
            if (now == null) {
                definition.remove(state);
            } else {
                definition.set(state, now);
            }
        }
        return definition;
    }
}
