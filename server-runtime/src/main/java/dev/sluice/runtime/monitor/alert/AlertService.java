package dev.sluice.runtime.monitor.alert;

import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.api.AlertApi;
import dev.sluice.domain.api.AlertApi.Kind;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.runtime.catalog.connector.ConnectorStore;
import dev.sluice.runtime.monitor.overview.MonitoringSources;
import dev.sluice.runtime.platform.mongo.MongoLease;
import dev.sluice.runtime.platform.schedule.Scheduler;
import dev.sluice.runtime.platform.settings.Timeout;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.files.duplicate.NewFiles;
import dev.sluice.runtime.target.Targets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Every few seconds, raises an alert for each new condition and ends the alerts whose condition is over. Only the holder
 * of a lease does so. Otherwise two processes that briefly saw different data would end and raise one alert in turn.
 */
public final class AlertService {
    /** A rate that hovers around its limit must not raise an alert each time it crosses it. */
    private static final Duration SHORTEST_RATE_ALERT = Duration.ofMinutes(15);

    private static final Duration LEASE_DURATION = Duration.ofSeconds(10);

    private final MongoLease lease;
    private final MonitoringSources sources;
    private final AlertStore store;
    private final AlertEvaluator evaluator;
    private final ExpectedArrivals arrivals;
    private final ReportQueue reports;
    private final List<Outbox<?>> outboxes;

    public AlertService(
            MongoDatabase database,
            MonitoringSources sources,
            ConnectorStore connectors,
            Targets targets,
            ReportMailer mailer) {
        this.sources = sources;
        lease = new MongoLease(database, "alerts", LEASE_DURATION);
        store = new AlertStore(database);
        evaluator = new AlertEvaluator(sources, new SilenceBaselines(database));
        arrivals = new ExpectedArrivals(
                database, store, new NewFiles(sources.runs().store()));
        reports = new ReportQueue(database, sources.pipelines(), sources.runs());
        outboxes = List.of(
                new Outbox<>(store.messages(), new AlertSender(sources.pipelines(), connectors, targets)),
                new Outbox<>(
                        reports.messages(),
                        (id, report) -> mailer.send(id, report).map(Outbox.Unsent::new)));
    }

    public void addTo(Routes routes) {
        routes.serve(AlertApi.LIST, _ -> store.list(sources.pipelines().visibleToCaller()));
        routes.serve(AlertApi.DISMISS, dismissal -> {
            store.dismiss(dismissal.ids(), sources.pipelines().visibleToCaller());
            return new Endpoint.None();
        });
    }

    public void start(Scheduler scheduler) {
        scheduler.every("check for alerts", Timeout.ALERT_CHECK.get(), Timeout.ALERT_CHECK.get(), () -> {
            if (lease.tryAcquire()) {
                update(Instant.now());
                arrivals.update(sources.pipelines().allCached(), Instant.now());
                reports.queueEndedRuns(Instant.now());
                outboxes.forEach(outbox -> outbox.sendDue(scheduler));
            }
        });
    }

    public void forgetPipeline(String pipelineId) {
        reports.forget(pipelineId);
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

    /** Brings the stored alerts in line with the conditions that hold at this time. */
    void update(Instant now) {
        // ExpectedArrivals raises and ends its own.
        List<StoredAlert> ongoing = store.ongoing().stream()
                .filter(alert -> alert.kind() != Kind.FILE_MISSING)
                .toList();
        Set<String> raised = new HashSet<>();
        ongoing.forEach(alert -> raised.add(alert.key()));
        Set<String> current = new HashSet<>();
        List<AlertCondition> conditions = new ArrayList<>(evaluator.evaluate(now));
        conditions.addAll(reports.unsent(now));
        for (AlertCondition condition : conditions) {
            current.add(condition.key());
            if (condition.since().isAfter(now.minus(AlertEvaluator.MAX_AGE)) && raised.add(condition.key())) {
                store.raise(condition, now);
            }
        }
        ongoing.stream()
                .filter(alert -> !current.contains(alert.key()))
                .filter(alert -> alert.kind() != Kind.FAILURE_RATE
                        || alert.at().plus(SHORTEST_RATE_ALERT).isBefore(now))
                .forEach(alert -> store.end(alert, now));
    }
}
