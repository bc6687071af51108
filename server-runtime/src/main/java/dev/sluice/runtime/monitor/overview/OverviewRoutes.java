package dev.sluice.runtime.monitor.overview;

import dev.sluice.domain.api.AlertApi;
import dev.sluice.domain.api.OverviewApi;
import dev.sluice.domain.api.OverviewApi.Backlog;
import dev.sluice.domain.api.OverviewApi.CacheUse;
import dev.sluice.domain.api.OverviewApi.Counts;
import dev.sluice.domain.api.OverviewApi.Figures;
import dev.sluice.domain.api.OverviewApi.PipelineFigures;
import dev.sluice.domain.api.TrafficApi;
import dev.sluice.domain.api.TrafficApi.Period;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.monitor.traffic.Traffic;
import dev.sluice.runtime.platform.cache.CatalogCache;
import dev.sluice.runtime.platform.web.Caller;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.pull.PullState;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers the API's questions about traffic and messages. {@code ongoingAlerts} are by pipeline id. */
public record OverviewRoutes(
        MonitoringSources sources, CatalogCache cache, Supplier<Map<String, List<AlertApi.Kind>>> ongoingAlerts) {

    public void addTo(Routes routes) {
        var search = new MessageSearch(sources);
        routes.serve(OverviewApi.FIGURES, query -> figures(query.period()));
        routes.serve(OverviewApi.MESSAGE, message -> search.find(message.id()));
        routes.serve(
                TrafficApi.NODES,
                recent -> sources.traffic()
                        .passages(
                                sources.pipelines().require(recent.pipeline()).id(),
                                Objects.requireNonNullElse(recent.period(), Period.DAY)));
    }

    private Figures figures(@Nullable Period wanted) {
        Instant now = Instant.now();
        List<LivePipeline> pipelines = sources.pipelines().visibleToCaller();
        // The backlog is read first, so that a record that finishes meanwhile is not missing from both.
        Map<String, Backlog> backlogs = sources.backlogs();
        Map<String, Traffic.Lifetime> lifetimes = sources.traffic().lifetimes();
        Period period = wanted == null
                ? fitting(
                        pipelines.stream()
                                .flatMap(live -> Stream.ofNullable(lifetimes.get(live.id())))
                                .toList(),
                        now)
                : wanted;
        Map<String, List<Counts>> traffic = sources.traffic().bars(period, period.start(now));
        Map<String, Long> held = sources.heldRuns();
        Map<String, Long> undoing =
                MonitoringSources.countByPipeline(sources.runs().undoing());
        Map<String, Long> paused =
                MonitoringSources.countByPipeline(sources.runs().withPausedUndo());
        Map<String, Long> open = sources.failures().openFailures();
        Map<String, List<AlertApi.Kind>> alerts = ongoingAlerts.get();
        Map<String, List<PullState>> pulls = sources.pulls().ofActive(pipelines);
        List<PipelineFigures> rows = pipelines.stream()
                .map(pipeline -> {
                    List<Counts> bars = traffic.getOrDefault(pipeline.id(), List.of());
                    Traffic.Lifetime lifetime = lifetimes.get(pipeline.id());
                    return new PipelineFigures(
                            pipeline.summary(),
                            bars.stream().reduce(Counts.NONE, Counts::plus),
                            bars,
                            backlogs.getOrDefault(pipeline.id(), Backlog.NONE),
                            held.getOrDefault(pipeline.id(), 0L),
                            undoing.getOrDefault(pipeline.id(), 0L),
                            paused.getOrDefault(pipeline.id(), 0L),
                            open.getOrDefault(pipeline.id(), 0L),
                            lifetime == null ? null : lifetime.lastInputAt(),
                            alerts.getOrDefault(pipeline.id(), List.of()),
                            pulls.getOrDefault(pipeline.id(), List.of()).stream()
                                    .flatMap(state -> state.failure().stream())
                                    .toList());
                })
                .toList();
        return new Figures(
                period,
                period.start(now),
                period.bar().toSeconds(),
                rows,
                sources.traffic().connectors(pipelines),
                Caller.current().isOwner() ? new CacheUse(cache.hits(), cache.misses()) : new CacheUse(0, 0));
    }

    private static Period fitting(Collection<Traffic.Lifetime> lifetimes, Instant now) {
        return Stream.of(Period.MINUTES, Period.HOUR)
                .filter(period ->
                        lifetimes.stream().noneMatch(life -> life.firstAt().isBefore(period.start(now))))
                .findFirst()
                .orElse(
                        lifetimes.stream().allMatch(life -> life.lastAt().isBefore(Period.DAY.start(now)))
                                ? Period.WEEK
                                : Period.DAY);
    }
}
