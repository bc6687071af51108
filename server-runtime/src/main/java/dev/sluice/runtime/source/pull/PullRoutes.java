package dev.sluice.runtime.source.pull;

import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.domain.api.source.SourceApi.SourceInfo;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.schedule.Schedule;
import dev.sluice.domain.source.TableSelection;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.tenant.CatalogWrites;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.web.Caller;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.database.CursorScale;
import dev.sluice.runtime.source.files.run.RunQueries;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The routes that show a pipeline's sources, ask them to pull, and set their cursors. */
record PullRoutes(PullStore store, RunQueries runs, Tenants tenants, Pipelines pipelines, CatalogWrites writes) {
    void addTo(Routes routes) {
        routes.serve(SourceApi.LIST, this::list);
        routes.serve(SourceApi.PULL, this::ask);
        routes.serve(SourceApi.SET_CURSOR, this::setCursor);
        routes.serve(
                SourceApi.RUNS,
                query -> new SourceApi.RunIds(runs.pulled(
                        pipelines.require(query.pipeline()).id(),
                        chosen(query.pipeline(), query.source()).stream()
                                .map(LiveSource::id)
                                .toList(),
                        query.since())));
    }

    private SourceApi.Sources list(SourceApi.Scope scope) {
        if (scope.project() != null) {
            tenants.require(scope.project());
        }
        // The gate has judged only the first thing that the request names.
        List<LivePipeline> visible = pipelines.visibleToCaller().stream()
                .filter(live -> scope.project() == null || live.ref().project().equals(scope.project()))
                .toList();
        String only = scope.pipeline() == null
                        || (scope.project() != null
                                && !scope.pipeline().project().equals(scope.project()))
                ? null
                : pipelines.require(scope.pipeline()).id();
        Map<String, PullState> states = store.all();
        return new SourceApi.Sources(visible.stream()
                .filter(live -> scope.pipeline() == null || live.id().equals(only))
                .flatMap(live -> LiveSource.of(live).stream())
                .map(source -> show(
                        source,
                        Optional.ofNullable(states.get(source.stateId()))
                                .filter(state -> !state.removed())
                                .orElseGet(() -> PullState.first(source))))
                .toList());
    }

    /** Written as a change of the catalog, as every process hears of those at once. */
    private SourceApi.Sources ask(SourceApi.PullRequest request) {
        List<LiveSource> sources = chosen(request.pipeline(), request.source());
        if (!sources.getFirst().pipeline().pipeline().active()) {
            throw ApiException.conflict(request.pipeline() + " is inactive, so it fetches nothing. Activate it first.");
        }
        Map<String, PullState> states = sources.stream().collect(Collectors.toMap(LiveSource::id, this::open));
        return writes.write(session -> new SourceApi.Sources(sources.stream()
                .map(source -> show(
                        source,
                        store.ask(session, Objects.requireNonNull(states.get(source.id())))
                                .orElseThrow(() -> justEdited(source))))
                .toList()));
    }

    private SourceInfo setCursor(SourceApi.NewCursor request) {
        LiveSource source = chosen(request.pipeline(), request.source()).getFirst();
        String cursor = request.cursor();
        if (!(source.definition().options() instanceof TableSelection rows)) {
            throw ApiException.conflict("The source " + source.id()
                    + " fetches files, so it has no cursor. To load a file once more, run its run again.");
        }
        if (rows.cursor() == null && cursor != null) {
            throw ApiException.conflict("The source " + source.id()
                    + " has no cursor column. Give it one, or clear its cursor to take all rows again.");
        }
        if (cursor != null && !CursorScale.isValue(cursor.strip())) {
            throw ApiException.invalid("The cursor must be a value of the column " + rows.cursor()
                    + ". Write a number, a date or a time, such as 1042, 2026-03-01 or 2026-03-01T06:00:00Z.");
        }
        return show(source, store.setCursor(open(source), cursor).orElseThrow(() -> justEdited(source)));
    }

    /** At least one. */
    private List<LiveSource> chosen(PipelineRef ref, @Nullable String id) {
        pipelines.refresh();
        LivePipeline pipeline = pipelines.require(ref);
        Set<String> ids = pipeline.pipeline().sources().keySet();
        if (ids.isEmpty()) {
            throw ApiException.notFound(ref + " has no sources. Add one to its definition.");
        }
        return id == null
                ? LiveSource.of(pipeline)
                : List.of(LiveSource.find(pipeline, id)
                        .orElseThrow(() -> ApiException.notFound(ref + " has no source " + Values.truncate(id, 80)
                                + ". It has: " + String.join(", ", ids) + ".")));
    }

    private PullState open(LiveSource source) {
        return store.open(source).orElseThrow(() -> justEdited(source));
    }

    private static SourceInfo show(LiveSource source, PullState state) {
        LivePipeline pipeline = source.pipeline();
        boolean active = pipeline.pipeline().active();
        Schedule schedule = source.definition().schedule();
        Instant next = state.askedAt() != null
                ? state.askedAt()
                : state.current() == null
                        ? state.due(source, Instant.now())
                        : schedule.next(state.current().startedAt());
        // A cursor is a value of a record.
        boolean hidden =
                !pipeline.pipeline().sensitive().isEmpty() && !Caller.current().is(Role.ADMIN, pipeline.organisation());
        return new SourceInfo(
                pipeline.ref(),
                source.id(),
                source.definition().connector(),
                source.definition().type(),
                source.place(),
                active && (state.askedAt() != null || state.current() != null || state.last() == null),
                state.last(),
                active ? next : null,
                hidden ? null : state.cursor());
    }

    private static ApiException justEdited(LiveSource source) {
        return ApiException.conflict("The source " + source.id() + " was changed just now. Try again.");
    }
}
