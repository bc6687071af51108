package dev.sluice.desktop.feature.overview;

import dev.sluice.domain.api.OverviewApi.Counts;
import java.util.List;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;

/** Stacked bars. Failures lie at the bottom, where their heights can be compared, and are never too thin to see. */
final class StackedBars extends Pane {
    private static final List<String> LAYERS = List.of("failed", "filtered", "delivered");

    private final double leastHeight;
    private List<Counts> bars = List.of();
    private long top = 1;

    StackedBars(double leastHeight) {
        this.leastHeight = leastHeight;
        getStyleClass().add("bars");
        setMinSize(0, 0);
        setPrefSize(0, 0);
    }

    /** A bar of {@code full} records takes the whole height. */
    void show(List<Counts> counts, long full) {
        bars = counts;
        top = Math.max(1, full);
        if (getChildren().size() != counts.size() * LAYERS.size()) {
            getChildren().clear();
            counts.forEach(_ -> LAYERS.forEach(layer -> {
                var part = new Region();
                part.getStyleClass().add(layer);
                part.setManaged(false);
                getChildren().add(part);
            }));
        }
        requestLayout();
    }

    static long peak(List<Counts> counts) {
        return counts.stream().mapToLong(Counts::total).max().orElse(0);
    }

    @Override
    protected void layoutChildren() {
        double pitch = getWidth() / Math.max(1, bars.size());
        double width = Math.max(1, Math.floor(pitch * 0.8));
        for (int bar = 0; bar < bars.size(); bar++) {
            Counts counts = bars.get(bar);
            long[] parts = {counts.failed(), counts.filtered(), counts.delivered()};
            double x = Math.rint(bar * pitch + (pitch - width) / 2);
            double floor = getHeight();
            long below = 0;
            for (int layer = 0; layer < parts.length; layer++) {
                below += parts[layer];
                double ceiling = parts[layer] == 0
                        ? floor
                        : Math.min(floor - leastHeight, Math.rint(getHeight() * (1 - (double) below / top)));
                getChildren().get(bar * parts.length + layer).resizeRelocate(x, ceiling, width, floor - ceiling);
                floor = ceiling;
            }
        }
    }
}
