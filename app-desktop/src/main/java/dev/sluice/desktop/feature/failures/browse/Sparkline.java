package dev.sluice.desktop.feature.failures.browse;

import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Layouts;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;

/** A cause's failures over time, as bars from the oldest to the newest. */
final class Sparkline extends Pane {
    private static final double LEAST_BAR = 4;

    private final Tooltip tip = new Tooltip();
    private List<Long> bars = List.of();

    Sparkline() {
        getStyleClass().add("sparkline");
        Tooltip.install(this, tip);
    }

    void show(List<Long> counts, Instant start, Duration barLength) {
        bars = counts;
        getChildren().setAll(counts.stream().map(Sparkline::bar).toList());
        long peak = peak();
        tip.setText("Since " + Formats.fullTime(start) + ", one bar for each " + Formats.duration(barLength)
                + ".\nThe most was " + Formats.count(peak) + ", from "
                + Formats.time(start.plus(barLength.multipliedBy(Math.max(0, counts.indexOf(peak))))) + ".");
        setAccessibleText(tip.getText());
    }

    @Override
    protected void layoutChildren() {
        double pitch = Math.max(1, Math.floor(getWidth() / Math.max(1, bars.size())));
        double peak = Math.max(1, peak());
        for (int i = 0; i < bars.size(); i++) {
            double height = bars.get(i) == 0 ? 1 : Math.max(LEAST_BAR, Math.rint(getHeight() * bars.get(i) / peak));
            getChildren().get(i).resizeRelocate(i * pitch, getHeight() - height, Math.max(1, pitch - 1), height);
        }
    }

    private long peak() {
        return bars.stream().mapToLong(Long::longValue).max().orElse(0);
    }

    private static Region bar(long count) {
        return Layouts.styled(new Region(), count == 0 ? "none" : "some");
    }
}
