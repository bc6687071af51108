package dev.sluice.runtime.monitor.overview;

import com.mongodb.MongoException;
import dev.sluice.domain.api.OverviewApi.Backlog;
import dev.sluice.domain.api.OverviewApi.ConnectorHealth;
import dev.sluice.domain.api.OverviewApi.Counts;
import dev.sluice.domain.api.OverviewApi.Health;
import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.monitor.traffic.Traffic;
import dev.sluice.runtime.platform.cache.CatalogCache;
import dev.sluice.runtime.platform.service.Program;
import dev.sluice.runtime.platform.web.Caller;
import dev.sluice.runtime.source.pull.PullState;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The Overview's figures in Prometheus format. Each scrape reads them from their stores, so they outlive a restart and
 * no deleted pipeline lingers.
 */
public final class PrometheusMetrics {
    private static final Logger LOG = LoggerFactory.getLogger(PrometheusMetrics.class);

    private final PrometheusMeterRegistry jvm = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final MonitoringSources sources;
    private final CatalogCache cache;
    private final Supplier<List<RuntimeApi.Service>> services;

    private enum Metric {
        SERVICE_UP("sluice.service.up", "1 while the service runs, else 0."),
        CONNECTOR_UP("sluice.connector.up", "0 if the last delivery found the connector down, else 1."),
        SOURCE_UP("sluice.source.up", "0 if the source's last pull failed, else 1."),
        SOURCE_AGE("sluice.source.pull.age.seconds", "How long ago the source's last pull ended."),
        RECORDS("sluice.records", "Records by outcome."),
        EVENTS_BACKLOG("sluice.events.backlog", "Accepted events that are not yet done."),
        RUNS_BACKLOG("sluice.runs.backlog", "File runs that are queued or running."),
        BACKLOG_AGE("sluice.backlog.age.seconds", "How long the oldest event or run in the backlog has waited."),
        RUNS_HELD("sluice.runs.held", "File runs that wait to be resumed."),
        FAILURES_OPEN("sluice.failures.open", "Failures that nobody has replayed or archived."),
        CACHE_LOOKUPS("sluice.cache.lookups", "Look-ups of API keys, secrets and pipelines in the cache.");

        private final String meter;
        private final String help;

        Metric(String meter, String help) {
            this.meter = meter;
            this.help = help;
        }
    }

    public PrometheusMetrics(
            MonitoringSources sources, CatalogCache cache, Supplier<List<RuntimeApi.Service>> services) {
        this.sources = sources;
        this.cache = cache;
        this.services = services;
        new JvmMemoryMetrics().bindTo(jvm);
    }

    /** A user gets the figures of the pipelines that they inspect, and none that add up every organisation's work. */
    public String scrape() {
        var page = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        try {
            boolean mongoIsDown = false;
            for (RuntimeApi.Service service : services.get()) {
                boolean up = service.state().equals("running");
                gauge(page, Metric.SERVICE_UP, Tags.of("service", service.name()), up ? 1 : 0);
                mongoIsDown |= !up && service.name().equals(Program.MONGODB.service());
            }
            if (!mongoIsDown) {
                addStored(page);
            }
            if (!Caller.current().isOwner()) {
                return page.scrape();
            }
            counter(page, Metric.CACHE_LOOKUPS, Tags.of("result", "hit"), cache.hits());
            counter(page, Metric.CACHE_LOOKUPS, Tags.of("result", "miss"), cache.misses());
            return page.scrape() + jvm.scrape();
        } finally {
            page.close();
        }
    }

    private void addStored(MeterRegistry page) {
        try {
            List<LivePipeline> pipelines = sources.pipelines().visibleToCaller();
            addPipelines(page, pipelines);
            addSources(page, pipelines);
            for (ConnectorHealth connector : sources.traffic().connectors(pipelines)) {
                if (connector.health() != Health.UNUSED) {
                    Tags tags = Tags.of("project", connector.project().toString(), "connector", connector.name());
                    gauge(page, Metric.CONNECTOR_UP, tags, connector.health() == Health.DOWN ? 0 : 1);
                }
            }
        } catch (MongoException e) {
            // The scrape must still go through: it is what tells that MongoDB is down.
            LOG.debug("The metrics lack what MongoDB holds: {}", e.toString());
        }
    }

    private void addPipelines(MeterRegistry page, List<LivePipeline> pipelines) {
        Map<String, Backlog> backlogs = sources.backlogs();
        Map<String, Traffic.Lifetime> lifetimes = sources.traffic().lifetimes();
        Map<String, Long> held = sources.heldRuns();
        Map<String, Long> open = sources.failures().openFailures();
        for (LivePipeline pipeline : pipelines) {
            Tags tags = Tags.of("pipeline", pipeline.ref().toString());
            Traffic.Lifetime lifetime = lifetimes.get(pipeline.id());
            Counts counts = lifetime == null ? Counts.NONE : lifetime.counts();
            counter(page, Metric.RECORDS, tags.and("outcome", Verdict.DELIVERED.code()), counts.delivered());
            counter(page, Metric.RECORDS, tags.and("outcome", Verdict.FILTERED.code()), counts.filtered());
            counter(page, Metric.RECORDS, tags.and("outcome", Verdict.FAILED.code()), counts.failed());
            Backlog backlog = backlogs.getOrDefault(pipeline.id(), Backlog.NONE);
            Instant since = backlog.since();
            long age =
                    since == null ? 0 : Duration.between(since, Instant.now()).toSeconds();
            gauge(page, Metric.EVENTS_BACKLOG, tags, backlog.events());
            gauge(page, Metric.RUNS_BACKLOG, tags, backlog.runs());
            gauge(page, Metric.BACKLOG_AGE, tags, age);
            gauge(page, Metric.RUNS_HELD, tags, held.getOrDefault(pipeline.id(), 0L));
            gauge(page, Metric.FAILURES_OPEN, tags, open.getOrDefault(pipeline.id(), 0L));
        }
    }

    private void addSources(MeterRegistry page, List<LivePipeline> pipelines) {
        Map<String, List<PullState>> pulls = sources.pulls().ofActive(pipelines);
        for (LivePipeline pipeline : pipelines) {
            for (PullState state : pulls.getOrDefault(pipeline.id(), List.of())) {
                Tags tags = Tags.of("pipeline", pipeline.ref().toString(), "source", state.sourceId());
                Instant ended = Objects.requireNonNull(state.last()).endedAt();
                gauge(page, Metric.SOURCE_UP, tags, state.failing() == null ? 1 : 0);
                gauge(
                        page,
                        Metric.SOURCE_AGE,
                        tags,
                        Duration.between(ended, Instant.now()).toSeconds());
            }
        }
    }

    private static void counter(MeterRegistry page, Metric metric, Tags tags, long value) {
        Counter.builder(metric.meter)
                .description(metric.help)
                .tags(tags)
                .register(page)
                .increment((double) value);
    }

    private static void gauge(MeterRegistry page, Metric metric, Tags tags, long value) {
        Gauge.builder(metric.meter, () -> value)
                .description(metric.help)
                .tags(tags)
                .register(page);
    }
}
