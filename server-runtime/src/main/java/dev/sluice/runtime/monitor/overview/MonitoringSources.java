package dev.sluice.runtime.monitor.overview;

import dev.sluice.domain.api.OverviewApi.Backlog;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.failure.query.FailureSummaries;
import dev.sluice.runtime.monitor.traffic.Traffic;
import dev.sluice.runtime.source.events.Inbox;
import dev.sluice.runtime.source.files.run.RunQueries;
import dev.sluice.runtime.source.pull.PullStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The stores from which the overview, the metrics and the alerts are read. */
public record MonitoringSources(
        Pipelines pipelines,
        Traffic traffic,
        Inbox waiting,
        RunQueries runs,
        FailureSummaries failures,
        PullStore pulls) {

    /** By the id of each pipeline that has one. */
    Map<String, Backlog> backlogs() {
        Map<String, Backlog> backlogs = new HashMap<>();
        waiting.backlogs().forEach((id, events) -> backlogs.put(id, new Backlog(events.events(), 0, events.oldest())));
        for (RunQueries.RunSummary run : runs.active()) {
            backlogs.merge(owner(run), new Backlog(0, 1, run.execution().queuedAt()), Backlog::plus);
        }
        return backlogs;
    }

    /** By the id of each pipeline that has any. */
    Map<String, Long> heldRuns() {
        return countByPipeline(runs.held());
    }

    static Map<String, Long> countByPipeline(List<RunQueries.RunSummary> some) {
        return some.stream().collect(Collectors.groupingBy(MonitoringSources::owner, Collectors.counting()));
    }

    private static String owner(RunQueries.RunSummary run) {
        return Objects.requireNonNull(run.pipelineId(), "Only a rejected run has no pipeline");
    }
}
