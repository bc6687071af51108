package dev.sluice.desktop.feature.overview;

import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.AlertApi.Kind;
import dev.sluice.domain.api.OverviewApi.ConnectorHealth;
import dev.sluice.domain.api.OverviewApi.Health;
import dev.sluice.domain.api.OverviewApi.PipelineFigures;
import dev.sluice.domain.model.name.PipelineRef;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** One reason to look at a pipeline, and where to look. */
record PipelineWarning(Tone tone, String text, Place place) {
    /** Events that wait for less than this are not reported. */
    static final Duration SLOW = Duration.ofMinutes(1);

    /** The most urgent first; none for a healthy pipeline. */
    static List<PipelineWarning> of(PipelineFigures figures, List<ConnectorHealth> connectors, Instant now) {
        PipelineRef pipeline = figures.summary().pipeline();
        Place itself = Place.of(Section.PIPELINES, pipeline);
        Place failures = Place.of(Section.FAILURES, pipeline);
        List<PipelineWarning> reasons = new ArrayList<>();
        for (ConnectorHealth connector : connectors) {
            if (connector.health() == Health.DOWN && connector.pipelines().contains(pipeline)) {
                reasons.add(new PipelineWarning(
                        Tone.DANGER, connector.name() + " is down", Place.of(Section.ACCESS, pipeline)));
            }
        }
        figures.failingSources()
                .forEach(source -> reasons.add(new PipelineWarning(
                        Tone.DANGER, "Source " + source.id() + " fails", Place.source(pipeline, source.id()))));
        if (figures.ongoing().contains(Kind.FAILURE_RATE)) {
            reasons.add(new PipelineWarning(Tone.DANGER, "Over its failure limit", failures));
        }
        if (figures.heldRuns() > 0) {
            reasons.add(new PipelineWarning(
                    Tone.WARNING,
                    Formats.count(figures.heldRuns(), "run") + " held",
                    Place.of(Section.FILES, pipeline)));
        }
        if (figures.pausedUndos() > 0) {
            reasons.add(new PipelineWarning(
                    Tone.WARNING,
                    Formats.count(figures.pausedUndos(), "undo") + " paused",
                    Place.of(Section.FILES, pipeline)));
        }
        Instant since = figures.backlog().since();
        if (figures.backlog().events() > 0 && figures.summary().paused()) {
            reasons.add(new PipelineWarning(Tone.WARNING, "Paused, events wait", itself));
        } else if (figures.backlog().events() > 0
                && since != null
                && since.plus(SLOW).isBefore(now)) {
            reasons.add(new PipelineWarning(Tone.WARNING, "Falling behind", itself));
        }
        if (figures.ongoing().contains(Kind.NO_INPUT)) {
            reasons.add(new PipelineWarning(Tone.WARNING, "No input", itself));
        }
        if (figures.openFailures() > 0) {
            reasons.add(
                    new PipelineWarning(Tone.WARNING, Formats.count(figures.openFailures(), "open failure"), failures));
        }
        long undoing = figures.undoingRuns() - figures.pausedUndos();
        if (undoing > 0) {
            reasons.add(new PipelineWarning(
                    Tone.INFO, "Undoing " + Formats.count(undoing, "run"), Place.of(Section.FILES, pipeline)));
        }
        return List.copyOf(reasons);
    }
}
