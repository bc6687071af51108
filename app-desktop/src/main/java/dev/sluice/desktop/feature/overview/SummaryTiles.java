package dev.sluice.desktop.feature.overview;

import dev.sluice.desktop.ui.Navigator;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.domain.api.OverviewApi.Backlog;
import dev.sluice.domain.api.OverviewApi.Counts;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import javafx.scene.Cursor;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The five main figures. Each is a button that leads to its records, and the first three are the chart's legend. */
final class SummaryTiles extends HBox {
    private final Navigator navigator;
    private final Tile delivered = add("Delivered", "delivered");
    private final Tile filtered = add("Filtered", "filtered");
    private final Tile failed = add("Failed", "failed");
    private final Tile open = add("Open failures", null);
    private final Tile backlog = add("Backlog", null);

    private record Tile(String name, Button button, Label figure, Label note) {}

    SummaryTiles(Navigator navigator) {
        this.navigator = navigator;
        getStyleClass().add("tiles");
    }

    void show(ScopedFigures scoped) {
        Counts counts = scoped.counts();
        show(delivered, counts.delivered(), share(counts.delivered(), counts), scoped.deliveredLinks());
        show(filtered, counts.filtered(), share(counts.filtered(), counts), scoped.filteredLinks());
        show(failed, counts.failed(), share(counts.failed(), counts), scoped.failedLinks());
        List<DrillDownLink> failing = scoped.openFailureLinks();
        show(
                open,
                scoped.openFailures(),
                failing.isEmpty() ? "None to repair" : "in " + Formats.count(failing.size(), "pipeline"),
                failing);
        Backlog waiting = scoped.backlog();
        Instant since = waiting.since();
        show(
                backlog,
                waiting.events() + waiting.runs(),
                since == null ? "Nothing waits" : "oldest " + age(Duration.between(since, scoped.now())),
                scoped.backlogLinks());
    }

    private Tile add(String name, @Nullable String series) {
        Label title = Labels.of(name, "section-title");
        if (series != null) {
            var swatch = new Region();
            swatch.getStyleClass().addAll("swatch", series);
            title.setGraphic(swatch);
        }
        var tile = new Tile(name, new Button(), Labels.of("", "figure"), Labels.of("", "small-print"));
        tile.button().setGraphic(new VBox(2, title, tile.figure(), tile.note()));
        tile.button().getStyleClass().setAll("card", "tile");
        tile.button().setAccessibleText(name + " in all");
        tile.button().setPrefWidth(0);
        tile.button().setMinWidth(0);
        tile.button().setMaxWidth(Double.MAX_VALUE);
        setHgrow(tile.button(), Priority.ALWAYS);
        getChildren().add(tile.button());
        return tile;
    }

    private void show(Tile tile, long figure, String note, List<DrillDownLink> links) {
        tile.figure().setText(OverviewLabels.figure(figure));
        tile.note().setText(note);
        tile.button().setAccessibleHelp(tile.name() + ": " + Formats.count(figure) + ", " + note);
        tile.button().setCursor(links.isEmpty() ? Cursor.DEFAULT : Cursor.HAND);
        tile.button().setOnAction(_ -> DrillDownLink.follow(links, tile.button(), 0, navigator));
    }

    private static String share(long part, Counts counts) {
        return counts.total() == 0 ? "No records" : OverviewLabels.percentage(part, counts.total()) + " of all";
    }

    /** Shows no fractions, because the runtime knows the age only to the second. */
    private static String age(Duration age) {
        return age.toSeconds() < 10 ? Math.max(1, age.toSeconds()) + " s" : Formats.duration(age);
    }
}
