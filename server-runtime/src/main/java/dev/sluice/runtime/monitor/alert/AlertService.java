package dev.sluice.runtime.monitor.alert;

import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.api.AlertApi;
import dev.sluice.domain.api.AlertApi.Kind;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.runtime.catalog.connector.ConnectorStore;
import dev.sluice.runtime.monitor.overview.MonitoringSources;
import dev.sluice.runtime.platform.mongo.MongoLease;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.target.Targets;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Looks around every few seconds: raises an alert for each new concern, and ends those that are over. One process does
 * so at a time, or two that saw things differently for a moment would end and raise one alert in turn.
 */
public final class AlertService implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(AlertService.class);
    private static final int LOOK_EVERY_SECONDS = 3;
    /** A rate that hovers around its limit must not raise an alert each time it crosses it. */
    private static final Duration SHORTEST_RATE_ALERT = Duration.ofMinutes(15);

    private static final Duration TERM = Duration.ofSeconds(10);

    private final MongoLease duty;
    private final MonitoringSources sources;
    private final AlertStore store;
    private final AlertEvaluator lookout;
    private final AlertSender messenger;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofVirtual().name("alerts").factory());
    private boolean failing;

    public AlertService(
            MongoDatabase database, MonitoringSources sources, ConnectorStore connectors, Targets destinations) {
        this.sources = sources;
        duty = new MongoLease(database, "alerts", TERM);
        store = new AlertStore(database);
        lookout = new AlertEvaluator(sources, new SilenceBaselines(database));
        messenger = new AlertSender(store, sources.pipelines(), connectors, destinations);
    }

    public void addTo(Routes routes) {
        routes.serve(AlertApi.LIST, _ -> store.list(sources.pipelines().visibleToCaller()));
        routes.serve(AlertApi.DISMISS, dismissal -> {
            store.dismiss(dismissal.ids(), sources.pipelines().visibleToCaller());
            return new Endpoint.None();
        });
    }

    public void start() {
        var _ = timer.scheduleWithFixedDelay(this::look, LOOK_EVERY_SECONDS, LOOK_EVERY_SECONDS, TimeUnit.SECONDS);
    }

    /** By pipeline id, the kinds of alert that are not over. */
    public Map<String, List<Kind>> ongoing() {
        Map<String, Set<Kind>> kinds = new HashMap<>();
        for (StoredAlert alert : store.ongoing()) {
            if (alert.pipelineId() != null) {
                kinds.computeIfAbsent(alert.pipelineId(), _ -> EnumSet.noneOf(Kind.class))
                        .add(alert.kind());
            }
        }
        return kinds.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> List.copyOf(entry.getValue())));
    }

    @Override
    public void close() {
        timer.shutdownNow();
        messenger.close();
    }

    private void look() {
        try {
            if (duty.tryAcquire()) {
                update(Instant.now());
                messenger.sendDue();
            }
            failing = false;
        } catch (RuntimeException e) {
            if (!failing && !timer.isShutdown()) {
                LOG.warn("Alerts cannot be checked, and will be as soon as they can: {}", e.toString());
            }
            failing = true;
        }
    }

    /** Brings the stored alerts in line with what is amiss at this time. */
    void update(Instant now) {
        List<StoredAlert> ongoing = store.ongoing();
        Set<String> raised = new HashSet<>();
        ongoing.forEach(alert -> raised.add(alert.key()));
        Set<String> amiss = new HashSet<>();
        for (AlertCondition concern : lookout.evaluate(now)) {
            amiss.add(concern.key());
            if (concern.since().isAfter(now.minus(AlertEvaluator.MAX_AGE)) && raised.add(concern.key())) {
                store.raise(concern, now);
            }
        }
        ongoing.stream()
                .filter(alert -> !amiss.contains(alert.key()))
                .filter(alert -> alert.kind() != Kind.FAILURE_RATE
                        || alert.at().plus(SHORTEST_RATE_ALERT).isBefore(now))
                .forEach(alert -> store.end(alert, now));
    }
}
