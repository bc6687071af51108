package dev.sluice.desktop.feature.overview;

import dev.sluice.desktop.ui.Navigator;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.domain.api.OverviewApi.Counts;
import dev.sluice.domain.api.TrafficApi.Period;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.geometry.Pos;
import javafx.scene.Cursor;
import javafx.scene.control.Label;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** Records over time. The pointer or the arrow keys pick a bar, and a click or Enter opens its records. */
final class TrafficChart extends Pane {
    private static final double LEFT = 44;
    private static final double TOP = 10;
    private static final double BOTTOM = 22;
    private static final double LABEL_WIDTH = 60;
    private static final int STEPS = 4;
    private static final int NONE = -1;

    private final Navigator navigator;
    private final StackedBars bars = new StackedBars(2);
    private final Region cursor = Layouts.styled(new Region(), "cursor");
    private final Label nothing = Labels.of("", "muted");
    private final List<Level> levels = new ArrayList<>();
    private final List<Tick> ticks = new ArrayList<>();
    private final ReadOnlyStringWrapper barDescription = new ReadOnlyStringWrapper("");
    private @Nullable ScopedFigures scoped;
    private List<Counts> counts = List.of();
    private int picked = NONE;

    private record Level(Region line, Label label) {}

    private record Tick(double bar, Label label) {}

    TrafficChart(Navigator navigator) {
        this.navigator = navigator;
        getStyleClass().add("traffic-chart");
        setAccessibleText("Chart of records");
        setFocusTraversable(true);
        setMinSize(0, 0);
        setPrefSize(0, 0);
        getChildren().add(cursor);
        for (int step = 0; step <= STEPS; step++) {
            var level = new Level(
                    Layouts.styled(new Region(), step == 0 ? "baseline" : "grid-line"),
                    axisLabel("", Pos.CENTER_RIGHT));
            levels.add(level);
            getChildren().addAll(level.line(), level.label());
        }
        nothing.setAlignment(Pos.CENTER);
        getChildren().addAll(bars, nothing);
        setOnMouseMoved(mouse -> pick(barAt(mouse.getX())));
        setOnMouseExited(_ -> pick(NONE));
        setOnMouseClicked(mouse -> open(barAt(mouse.getX())));
        setOnKeyPressed(this::press);
        focusedProperty().addListener((_, _, focused) -> pick(focused ? counts.size() - 1 : NONE));
    }

    /** What the picked bar holds; empty if none is picked. */
    ReadOnlyStringProperty barDescription() {
        return barDescription.getReadOnlyProperty();
    }

    void show(ScopedFigures next) {
        scoped = next;
        counts = next.bars();
        long peak = StackedBars.peak(counts);
        long step = step(peak);
        bars.show(counts, step * STEPS);
        for (int level = 0; level <= STEPS; level++) {
            levels.get(level).label().setText(peak == 0 ? "" : OverviewLabels.abbreviated(step * level));
            levels.get(level).line().setVisible(peak > 0 || level == 0);
        }
        nothing.setText(
                peak == 0
                        ? "No records in the last "
                                + OverviewLabels.of(next.figures().period()).length()
                        : "");
        showTicks(next);
        pick(Math.min(picked, counts.size() - 1));
    }

    /** The smallest round step with which the axis reaches the peak. */
    static long step(long peak) {
        for (long power = 1; ; power *= 10) {
            for (long tenths : new long[] {10, 15, 20, 25, 30, 40, 50, 75}) {
                long step = power * tenths / 10;
                if (step * STEPS >= peak) {
                    return step;
                }
            }
        }
    }

    @Override
    protected void layoutChildren() {
        double width = getWidth() - LEFT;
        double height = getHeight() - TOP - BOTTOM;
        bars.resizeRelocate(LEFT, TOP, width, height);
        nothing.resizeRelocate(LEFT, TOP, width, height);
        cursor.resizeRelocate(Math.rint(LEFT + picked * pitch()), TOP, Math.ceil(pitch()), height);
        for (int step = 0; step <= STEPS; step++) {
            double y = Math.rint(TOP + height - height * step / STEPS);
            levels.get(step).line().resizeRelocate(LEFT, y, width, 1);
            levels.get(step).label().resizeRelocate(0, y - 8, LEFT - 8, 16);
        }
        for (Tick tick : ticks) {
            double x = Math.rint(LEFT + tick.bar() * pitch() - LABEL_WIDTH / 2);
            tick.label().resizeRelocate(x, TOP + height + 4, LABEL_WIDTH, 16);
        }
    }

    /** Ticks stand at round times of the user's own clock, which need not be where a bar begins. */
    private void showTicks(ScopedFigures shown) {
        Period period = shown.figures().period();
        int minutes = switch (period) {
            case MINUTES -> 1;
            case HOUR -> 10;
            case DAY -> 4 * 60;
            case WEEK -> 24 * 60;
        };
        var format = DateTimeFormatter.ofPattern(period == Period.WEEK ? "EEE d" : "HH:mm", Locale.ENGLISH);
        ZoneId zone = ZoneId.systemDefault();
        Instant start = shown.startOf(0);
        ticks.forEach(tick -> getChildren().remove(tick.label()));
        ticks.clear();
        for (LocalDateTime time = start.atZone(zone).toLocalDate().atStartOfDay(); ; time = time.plusMinutes(minutes)) {
            double bar = (double) (time.atZone(zone).toEpochSecond() - start.getEpochSecond())
                    / shown.figures().barSeconds();
            if (bar > counts.size() - 1) {
                return;
            }
            if (bar >= 0) {
                ticks.add(new Tick(bar, axisLabel(format.format(time), Pos.CENTER)));
                getChildren().add(ticks.getLast().label());
            }
        }
    }

    private void pick(int bar) {
        picked = bar;
        cursor.setVisible(bar != NONE);
        setCursor(bar != NONE && counts.get(bar).total() > 0 ? Cursor.HAND : Cursor.DEFAULT);
        barDescription.set(
                bar == NONE || scoped == null
                        ? ""
                        : OverviewLabels.time(scoped.figures().period(), scoped.startOf(bar)) + "   "
                                + OverviewLabels.counts(counts.get(bar)));
        setAccessibleHelp(barDescription.get());
        requestLayout();
    }

    private void open(int bar) {
        if (bar != NONE && scoped != null) {
            DrillDownLink.follow(scoped.barLinks(bar), this, LEFT + bar * pitch(), navigator);
        }
    }

    private void press(KeyEvent key) {
        switch (key.getCode()) {
            case LEFT -> pick(Math.min(counts.size() - 1, Math.max(0, picked - 1)));
            case RIGHT -> pick(Math.min(counts.size() - 1, picked + 1));
            case ENTER, SPACE -> open(picked);
            default -> {
                return;
            }
        }
        key.consume();
    }

    private int barAt(double x) {
        return x < LEFT ? NONE : Math.min(counts.size() - 1, (int) ((x - LEFT) / pitch()));
    }

    private double pitch() {
        return (getWidth() - LEFT) / Math.max(1, counts.size());
    }

    private static Label axisLabel(String text, Pos alignment) {
        Label label = Labels.of(text, "axis-text");
        label.setAlignment(alignment);
        return label;
    }
}
