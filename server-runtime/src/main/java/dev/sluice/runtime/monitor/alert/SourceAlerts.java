package dev.sluice.runtime.monitor.alert;

import dev.sluice.domain.api.AlertApi;
import dev.sluice.domain.api.OverviewApi.FailingSource;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.source.pull.PullState;
import dev.sluice.runtime.source.pull.PullStore;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Finds the sources that keep failing. */
final class SourceAlerts {
    /** A connection that breaks once is no reason for an alert. */
    private static final int FAILED_PULLS = 3;

    private SourceAlerts() {}

    static List<AlertCondition> find(PullStore pulls, Collection<LivePipeline> pipelines) {
        Map<String, List<PullState>> states = pulls.ofActive(pipelines);
        return pipelines.stream()
                .flatMap(pipeline -> states.getOrDefault(pipeline.id(), List.of()).stream()
                        .filter(state ->
                                state.failing() != null && state.failing().pulls() >= FAILED_PULLS)
                        .map(state -> condition(pipeline, state.failure().orElseThrow())))
                .toList();
    }

    private static AlertCondition condition(LivePipeline pipeline, FailingSource source) {
        return new AlertCondition(
                "source/" + pipeline.id() + "/" + source.id(),
                AlertApi.Kind.SOURCE_FAILING,
                pipeline,
                Instant.now(),
                true,
                AlertCondition.Description.of("Source failing: " + source.id(), source.error()));
    }
}
