package dev.sluice.runtime.testkit;

import dev.sluice.domain.api.AlertApi;
import dev.sluice.domain.api.OverviewApi;
import dev.sluice.domain.api.OverviewApi.ConnectorHealth;
import dev.sluice.domain.api.OverviewApi.PipelineFigures;
import dev.sluice.domain.api.TrafficApi;
import dev.sluice.domain.api.TrafficApi.Period;
import dev.sluice.domain.model.name.PipelineRef;
import java.util.List;
import java.util.stream.Stream;

/** What the Overview knows of one pipeline. */
public record PipelineOverview(TestRuntime runtime, PipelineRef pipeline) {

    public PipelineFigures figures(Period period) {
        return runtime.api().call(OverviewApi.FIGURES, new OverviewApi.Query(period)).pipelines().stream()
                .filter(figures -> figures.summary().pipeline().equals(pipeline))
                .findFirst()
                .orElseThrow();
    }

    public PipelineFigures figures() {
        return figures(Period.HOUR);
    }

    /** As {@code delivered+filtered+failed}. */
    public String counts() {
        OverviewApi.Counts counts = figures().counts();
        return counts.delivered() + "+" + counts.filtered() + "+" + counts.failed();
    }

    /** Each stage and node as {@code name passed/failed}. */
    public List<String> steps() {
        TrafficApi.Passages passages = runtime.api().call(TrafficApi.NODES, new TrafficApi.Recent(pipeline, null));
        return Stream.concat(passages.stages().stream(), passages.nodes().stream())
                .map(step -> step.step() + " " + step.passed() + "/" + step.failed())
                .toList();
    }

    public ConnectorHealth connector(String name) {
        return runtime.api().call(OverviewApi.FIGURES, new OverviewApi.Query(null)).connectors().stream()
                .filter(connector ->
                        connector.name().equals(name) && connector.pipelines().contains(pipeline))
                .findFirst()
                .orElseThrow();
    }

    public OverviewApi.Whereabouts message(String id) {
        return runtime.api().call(OverviewApi.MESSAGE, new OverviewApi.OfMessage(id));
    }

    /** Oldest first. */
    public List<AlertApi.Alert> alerts() {
        return runtime.api().call(AlertApi.LIST).alerts().reversed().stream()
                .filter(alert -> pipeline.equals(alert.pipeline()))
                .toList();
    }
}
