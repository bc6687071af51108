package dev.sluice.desktop.feature.overview;

import dev.sluice.desktop.feature.overview.ScopedFigures.PipelineRow;
import dev.sluice.desktop.ui.Navigator;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Keys;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.CatalogApi.PipelineSummary;
import dev.sluice.domain.api.OverviewApi.Backlog;
import dev.sluice.domain.api.OverviewApi.Counts;
import dev.sluice.domain.api.OverviewApi.PipelineFigures;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The table of pipelines. Each figure is a link, and Enter on a row goes where it most needs attention. */
final class PipelineFiguresTable {
    private static final int BARS_IN_ONE = 3;
    /** In a narrower table, the names and the states need the room of the traffic. */
    private static final int WIDTH_FOR_TRAFFIC = 660;

    private final TableView<PipelineRow> table;
    private final Navigator navigator;
    private Function<PipelineFigures, Place> failed = ScopedFigures::pipelinePage;

    PipelineFiguresTable(TableView<PipelineRow> table, Navigator navigator) {
        this.table = table;
        this.navigator = navigator;
        TableColumn<PipelineRow, PipelineRow> traffic =
                Columns.fixed(Columns.node("Traffic", 104, PipelineFiguresTable::trend));
        traffic.visibleProperty().bind(table.widthProperty().greaterThanOrEqualTo(WIDTH_FOR_TRAFFIC));
        Columns.fill(
                table,
                List.of(
                        Columns.node("Pipeline", 170, this::name),
                        Columns.node("State", 200, this::state),
                        traffic,
                        figure(
                                "Delivered",
                                100,
                                one -> link(one.counts().delivered(), () -> ScopedFigures.pipelinePage(one))),
                        figure("Failed", 84, one -> link(one.counts().failed(), () -> failed.apply(one))),
                        figure("Backlog", 84, this::backlog)));
        Keys.onPressed(table, KeyCode.ENTER, table.getSelectionModel(), row -> navigator.go(row.mostUrgentPlace()));
    }

    void show(ScopedFigures scoped) {
        failed = scoped::failuresPage;
        Lists.update(table, scoped.rows(), PipelineRow::pipeline);
    }

    private Node name(PipelineRow row) {
        Hyperlink name = link(row.figures().summary().name(), () -> ScopedFigures.pipelinePage(row.figures()));
        name.getStyleClass().add("strong");
        return Layouts.styled(new VBox(name, Labels.of(Formats.path(row.pipeline()), "small-print")), "lines");
    }

    private Node state(PipelineRow row) {
        if (row.warnings().isEmpty()) {
            return normalState(row.figures());
        }
        PipelineWarning first = row.warnings().getFirst();
        int more = row.warnings().size() - 1;
        Hyperlink link = link(first.text() + (more == 0 ? "" : "  +" + more), first::place);
        link.setGraphic(new FontIcon(first.tone().icon()));
        link.getStyleClass().add("attention");
        first.tone().applyTo(link);
        link.setTooltip(
                new Tooltip(row.warnings().stream().map(PipelineWarning::text).collect(Collectors.joining("\n"))));
        return link;
    }

    private Node backlog(PipelineFigures one) {
        Backlog backlog = one.backlog();
        return link(
                backlog.events() + backlog.runs(),
                () -> backlog.events() > 0 ? ScopedFigures.pipelinePage(one) : ScopedFigures.receiptsPage(one));
    }

    private Node link(long figure, Supplier<Place> place) {
        return figure == 0 ? Labels.of("0", "muted") : link(OverviewLabels.figure(figure), place);
    }

    private Hyperlink link(String text, Supplier<Place> place) {
        Hyperlink link = Buttons.link(text, () -> navigator.go(place.get()));
        link.setFocusTraversable(false);

        return link;
    }

    private static Label normalState(PipelineFigures figures) {
        PipelineSummary summary = figures.summary();
        if (!summary.active() || summary.paused()) {
            Label stopped = Labels.toned(Tone.NEUTRAL, summary.active() ? "Paused" : "Inactive");
            stopped.setGraphic(new FontIcon(summary.active() ? Feather.PAUSE_CIRCLE : Feather.SLASH));
            return stopped;
        }
        if (figures.counts().total() > 0) {
            return Labels.toned(Tone.SUCCESS, "Healthy");
        }
        Instant last = figures.lastInputAt();
        return Labels.toned(Tone.NEUTRAL, last == null ? "No input yet" : "Idle since " + Formats.time(last));
    }

    private static Node trend(PipelineRow row) {
        List<Counts> fine = row.figures().bars();
        List<Counts> coarse = IntStream.range(0, fine.size() / BARS_IN_ONE)
                .mapToObj(bar -> fine.subList(bar * BARS_IN_ONE, (bar + 1) * BARS_IN_ONE).stream()
                        .reduce(Counts.NONE, Counts::plus))
                .toList();
        var bars = new StackedBars(1);
        bars.getStyleClass().add("trend");
        bars.setAccessibleText(OverviewLabels.counts(row.figures().counts()));
        bars.show(coarse, StackedBars.peak(coarse));
        return bars;
    }

    private static TableColumn<PipelineRow, PipelineRow> figure(
            String title, double width, Function<PipelineFigures, Node> cell) {
        TableColumn<PipelineRow, PipelineRow> column = Columns.node(title, width, row -> cell.apply(row.figures()));
        column.getStyleClass().add("numeric");
        return Columns.fixed(column);
    }
}
