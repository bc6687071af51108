package dev.sluice.desktop.feature.overview;

import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.OverviewApi.Backlog;
import dev.sluice.domain.api.OverviewApi.ConnectorHealth;
import dev.sluice.domain.api.OverviewApi.Counts;
import dev.sluice.domain.api.OverviewApi.Figures;
import dev.sluice.domain.api.OverviewApi.PipelineFigures;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.model.name.PipelineRef;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The figures of the pipelines in view, their sums, and the links of each sum. Pipelines with warnings come first. */
record ScopedFigures(Figures figures, List<PipelineRow> rows, List<ConnectorHealth> connectors, Instant now) {

    record PipelineRow(PipelineFigures figures, List<PipelineWarning> warnings) {
        PipelineRef pipeline() {
            return figures.summary().pipeline();
        }

        Place mostUrgentPlace() {
            return warnings.isEmpty()
                    ? pipelinePage(figures)
                    : warnings.getFirst().place();
        }

        private int urgency() {
            return warnings.isEmpty()
                    ? Long.signum(figures.counts().total())
                    : warnings.getFirst().tone() == Tone.DANGER ? 3 : 2;
        }
    }

    /** {@code under} is a project's or a pipeline's path, or empty for all. */
    static ScopedFigures of(Figures figures, String under, Instant now) {
        return new ScopedFigures(
                figures,
                figures.pipelines().stream()
                        .filter(one -> isUnder(one.summary().pipeline(), under))
                        .map(one -> new PipelineRow(one, PipelineWarning.of(one, figures.connectors(), now)))
                        .sorted(Comparator.comparingInt(PipelineRow::urgency).reversed())
                        .toList(),
                figures.connectors().stream()
                        .filter(connector -> connector.pipelines().stream().anyMatch(user -> isUnder(user, under)))
                        .sorted(Comparator.comparing(ConnectorHealth::health).reversed())
                        .toList(),
                now);
    }

    Counts counts() {
        return pipelines().map(PipelineFigures::counts).reduce(Counts.NONE, Counts::plus);
    }

    List<Counts> bars() {
        return IntStream.range(0, figures.period().bars())
                .mapToObj(bar -> pipelines().map(one -> bar(one, bar)).reduce(Counts.NONE, Counts::plus))
                .toList();
    }

    Instant startOf(int bar) {
        return figures.start().plusSeconds(bar * figures.barSeconds());
    }

    Backlog backlog() {
        return pipelines().map(PipelineFigures::backlog).reduce(Backlog.NONE, Backlog::plus);
    }

    long openFailures() {
        return pipelines().mapToLong(PipelineFigures::openFailures).sum();
    }

    List<DrillDownLink> deliveredLinks() {
        return links(
                one -> one.counts().delivered(),
                "record",
                one -> Place.recordsOf(one.summary().pipeline()));
    }

    /** Filtered records are not kept, so these links lead to the pipelines. */
    List<DrillDownLink> filteredLinks() {
        return links(one -> one.counts().filtered(), "record", ScopedFigures::pipelinePage);
    }

    List<DrillDownLink> failedLinks() {
        return links(one -> one.counts().failed(), "failed record", this::failuresPage);
    }

    /** Links to the bar's failures or, if it has none, to its pipelines. */
    List<DrillDownLink> barLinks(int bar) {
        List<DrillDownLink> failed = links(
                one -> bar(one, bar).failed(),
                "failed record",
                one -> Place.failures(all(one).withTime(startOf(bar), startOf(bar + 1)), ""));
        return failed.isEmpty() ? links(one -> bar(one, bar).total(), "record", ScopedFigures::pipelinePage) : failed;
    }

    List<DrillDownLink> openFailureLinks() {
        return links(
                PipelineFigures::openFailures,
                "open failure",
                one -> Place.of(Section.FAILURES, one.summary().pipeline()));
    }

    List<DrillDownLink> backlogLinks() {
        return Stream.concat(
                        links(one -> one.backlog().events(), "event", ScopedFigures::pipelinePage).stream(),
                        links(one -> one.backlog().runs(), "file run", ScopedFigures::receiptsPage).stream())
                .toList();
    }

    /** The period's failures, in any status. */
    Place failuresPage(PipelineFigures one) {
        return Place.failures(all(one).withTime(figures.start(), null), "");
    }

    static Place pipelinePage(PipelineFigures one) {
        return Place.of(Section.PIPELINES, one.summary().pipeline());
    }

    static Place receiptsPage(PipelineFigures one) {
        return Place.of(Section.FILES, one.summary().pipeline());
    }

    private List<DrillDownLink> links(
            ToLongFunction<PipelineFigures> figure, String noun, Function<PipelineFigures, Place> place) {
        return pipelines()
                .filter(one -> figure.applyAsLong(one) > 0)
                .sorted(Comparator.comparingLong(figure).reversed())
                .map(one -> new DrillDownLink(
                        Formats.count(figure.applyAsLong(one), noun) + " in "
                                + Formats.path(one.summary().pipeline()),
                        place.apply(one)))
                .toList();
    }

    private Stream<PipelineFigures> pipelines() {
        return rows.stream().map(PipelineRow::figures);
    }

    private static Selection all(PipelineFigures one) {
        return Selection.of(one.summary().pipeline().toString());
    }

    private static Counts bar(PipelineFigures one, int bar) {
        return one.bars().isEmpty() ? Counts.NONE : one.bars().get(bar);
    }

    private static boolean isUnder(PipelineRef pipeline, String under) {
        return under.isEmpty() || (pipeline + "/").startsWith(under + "/");
    }
}
