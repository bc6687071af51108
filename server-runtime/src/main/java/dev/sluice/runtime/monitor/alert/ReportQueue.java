package dev.sluice.runtime.monitor.alert;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.gt;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Filters.ne;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import dev.sluice.domain.api.AlertApi.Kind;
import dev.sluice.domain.api.AlertApi.Sending;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.monitor.alert.AlertCondition.Description;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.source.files.run.RunQueries;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** Finds the runs whose senders are owed a report, and the reports that could not be sent. For one thread. */
final class ReportQueue {
    /** Longer than runs are looked for, so that none is queued twice. */
    private static final long KEPT_DAYS = 30;

    /** Allows for the clocks of other processes, and for their slow writes. */
    private static final Duration OVERLAP = Duration.ofMinutes(2);

    private final MongoCollection<QueuedReport> reports;
    private final Pipelines pipelines;
    private final RunQueries runs;
    private Instant searchedUntil = Instant.now().minus(AlertEvaluator.MAX_AGE);

    ReportQueue(MongoDatabase database, Pipelines pipelines, RunQueries runs) {
        this.reports = database.getCollection("reportMails", QueuedReport.class);
        this.pipelines = pipelines;
        this.runs = runs;
        reports.createIndex(Indexes.ascending("at"), new IndexOptions().expireAfter(KEPT_DAYS, TimeUnit.DAYS));
        reports.createIndex(Indexes.ascending(Outbox.SENDING, "at"));
    }

    MongoCollection<QueuedReport> messages() {
        return reports;
    }

    /** The version that a run was loaded with says whether reports were chosen by then. A repeat sends none. */
    void queueEndedRuns(Instant now) {
        List<String> reporting = pipelines.allCached().stream()
                .filter(ReportQueue::sendsReports)
                .map(LivePipeline::id)
                .toList();
        for (RunQueries.RunSummary run : runs.withFailuresSince(reporting, searchedUntil)) {
            String pipelineId = Objects.requireNonNull(run.pipelineId());
            Integer version = run.execution().pipelineVersion();
            if (version != null && !run.execution().repeats() && sendsReports(pipelines.version(pipelineId, version))) {
                Mongo.insertIfAbsent(
                        reports, new QueuedReport(run.id(), pipelineId, run.name(), now, Sending.WAITING, now, null));
            }
        }
        searchedUntil = now.minus(OVERLAP);
    }

    /** An outage keeps all of a pipeline's reports back, so those share one alert. */
    List<AlertCondition> unsent(Instant now) {
        List<AlertCondition> conditions = new ArrayList<>();
        for (QueuedReport report : reports.find(and(
                in(Outbox.SENDING, Sending.WAITING, Sending.FAILED),
                gt("at", now.minus(AlertEvaluator.MAX_AGE)),
                ne(Outbox.TROUBLE, null)))) {
            boolean waits = report.sending() == Sending.WAITING;
            String advice = waits
                    ? "Sluice keeps trying for a day."
                    : "Get the report from the run's receipt, and pass it on yourself.";
            var description = new Description(
                    (waits ? "Report not sent yet: " : "Report not sent: ") + report.fileName(),
                    "The reason: " + report.sendingTrouble() + ". " + advice,
                    null,
                    report.id());
            String key = waits ? "reports/" + report.pipelineId() : "report/" + report.id();
            pipelines
                    .byId(report.pipelineId())
                    .ifPresent(pipeline -> conditions.add(
                            new AlertCondition(key, Kind.REPORT_NOT_SENT, pipeline, now, waits, description)));
        }
        return conditions;
    }

    void forget(String pipelineId) {
        reports.deleteMany(eq("pipelineId", pipelineId));
    }

    private static boolean sendsReports(LivePipeline pipeline) {
        return pipeline.pipeline().alerts().reports() != null;
    }
}
