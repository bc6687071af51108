package dev.sluice.desktop.feature.failures.browse;

import dev.sluice.desktop.feature.failures.query.ActionScope;
import dev.sluice.desktop.feature.failures.query.FailureActions;
import dev.sluice.desktop.ui.control.Badge;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.FailureApi.Cause;
import dev.sluice.domain.api.FailureApi.Causes;
import dev.sluice.domain.api.FailureApi.ValueCount;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.model.record.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** One cause: its trend, count, title, times and commonest values, and the action that suits it. */
final class CauseCell extends ListCell<Cause> {
    private static final int SHOWN_VALUES = 2;
    private static final int SHOWN_LENGTH = 14;

    private final CausesViewModel model;
    private final FailureActions failureActions;
    private final Sparkline trend = new Sparkline();
    private final Label count = Labels.of("", "cause-count", "strong");
    private final Label title = Labels.of("", "strong");
    private final Badge cameBack = new Badge(Tone.WARNING, Feather.ROTATE_CCW, "Came back");
    private final Label times = Labels.of("", "small-print");
    private final HBox values = new HBox(4);
    private final Button actionButton = Buttons.small("", () -> {});
    private final HBox line;

    CauseCell(CausesViewModel model, FailureActions failureActions) {
        this.model = model;
        this.failureActions = failureActions;
        VBox texts = Layouts.lines(0, Layouts.row(title, cameBack), times);
        values.setAlignment(Pos.CENTER_RIGHT);
        values.setMinWidth(USE_PREF_SIZE);
        actionButton.getStyleClass().add("cause-action");
        // The bar below has the same actions for the chosen cause, so Tab need not pass through every row.
        actionButton.setFocusTraversable(false);
        title.setTooltip(new Tooltip());
        times.setTooltip(new Tooltip());
        cameBack.setTooltip(new Tooltip());
        line = Layouts.styled(new HBox(trend, count, texts, values, actionButton), "cause");
        setPrefWidth(0);
        addEventFilter(MouseEvent.MOUSE_PRESSED, this::deselectOnClick);
    }

    @Override
    protected void updateItem(Cause cause, boolean empty) {
        super.updateItem(cause, empty);
        Optional<Causes> all = model.loader.value();
        if (empty || cause == null || all.isEmpty()) {
            setGraphic(null);
            setAccessibleText(null);
            return;
        }
        trend.show(
                cause.trend(),
                all.get().trendStart(),
                Duration.ofSeconds(all.get().barSeconds()));
        count.setText(Formats.count(cause.count()) + (all.get().complete() ? "" : "+"));
        title.setText(cause.title());
        title.getTooltip().setText(cause.title());
        showTimes(cause);
        showValues(cause.values());
        showAction(cause);
        setAccessibleText(count.getText() + ": " + cause.title());
        setGraphic(line);
    }

    private void showTimes(Cause cause) {
        times.setText(cause.step() + " · first " + Formats.time(cause.firstSeen()) + " · last "
                + Formats.time(cause.lastSeen()));
        times.getTooltip()
                .setText("First " + Formats.fullTime(cause.firstSeen()) + "\nLast "
                        + Formats.fullTime(cause.lastSeen()));
        Instant back = cause.cameBackAt();
        Layouts.show(cameBack, back != null);
        if (back != null) {
            cameBack.getTooltip().setText("It had been resolved, and came back on " + Formats.fullTime(back) + ".");
        }
    }

    private void showValues(List<ValueCount> commonest) {
        String all = commonest.stream()
                .map(value -> Formats.count(value.count()) + " × " + value.value())
                .collect(Collectors.joining("\n", "Commonest values\n", ""));
        values.getChildren().clear();
        for (ValueCount value : commonest.stream().limit(SHOWN_VALUES).toList()) {
            Label chip = Labels.of(Values.truncate(value.value(), SHOWN_LENGTH), "value-chip", "mono");
            chip.setGraphic(Labels.of("×" + Formats.count(value.count()), "times"));
            chip.setTooltip(new Tooltip(all));
            values.getChildren().add(chip);
        }
    }

    private void showAction(Cause cause) {
        Layouts.show(actionButton, model.canReplay());
        if (cause.stage() == Stage.READ || (cause.field() != null && !failureActions.mayRepair())) {
            offer("Correct", cause, failureActions::edit);
        } else if (cause.field() != null) {
            offer("Repair", cause, failureActions::repair);
        } else {
            offer("Replay", cause, failureActions::replay);
        }
    }

    private void offer(String verb, Cause cause, Consumer<ActionScope> action) {
        actionButton.setText(verb + "…");
        actionButton.setAccessibleText(verb + ": " + cause.title());
        actionButton.setOnAction(_ -> action.accept(model.scopeOf(cause)));
    }

    /** A click on the selected cause deselects it, so the table shows all causes again. */
    private void deselectOnClick(MouseEvent press) {
        boolean onButton = actionButton.isVisible()
                && actionButton.contains(actionButton.sceneToLocal(press.getSceneX(), press.getSceneY()));
        if (isSelected() && !onButton && press.getClickCount() == 1) {
            press.consume();
            model.choose(null);
        }
    }
}
