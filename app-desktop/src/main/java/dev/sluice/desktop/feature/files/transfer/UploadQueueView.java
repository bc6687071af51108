package dev.sluice.desktop.feature.files.transfer;

import dev.sluice.desktop.feature.files.transfer.UploadProgress.UploadPhase;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.ListCells;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.upload.Transfer;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The uploads under way, each with its progress and speed. It takes no room while there are none. */
public final class UploadQueueView extends VBox {
    private static final int ROW_HEIGHT = 34;
    private static final int ROWS_IN_VIEW = 4;

    private final UploadQueueViewModel model;

    public UploadQueueView(UploadQueueViewModel model) {
        this.model = model;
        var list = new ListView<>(model.tasks);
        list.setAccessibleText("Uploads");
        list.setFixedCellSize(ROW_HEIGHT);
        list.setCellFactory(_ -> ListCells.of(this::line));
        list.setMinHeight(Region.USE_PREF_SIZE);
        Label title = Labels.of("", "field-label");
        HBox header = Layouts.row(title, Layouts.spacer(), Buttons.small("Cancel all", model::cancelAll));
        header.getStyleClass().add("heading");
        getChildren().addAll(header, list);
        getStyleClass().add("transfers");
        Runnable fit = () -> {
            int count = model.tasks.size();
            title.setText(Formats.count(count, "upload"));
            list.setPrefHeight(Math.min(count, ROWS_IN_VIEW) * ROW_HEIGHT + 2);
            Layouts.show(this, count > 0);
        };
        model.tasks.subscribe(fit);
        fit.run();
    }

    private Node line(UploadTask task) {
        Transfer transfer = task.transfer();
        Label name = Labels.withTooltip(Labels.name(transfer.name()), transfer.key());

        name.setMinWidth(230);
        name.setPrefWidth(230);
        var bar = new ProgressBar(0);
        bar.setAccessibleText("Progress of " + transfer.name());
        bar.setMinWidth(150);
        Label state = Labels.of("", "toned");
        state.setTooltip(new Tooltip());
        state.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(state, Priority.ALWAYS);
        Button retry = Buttons.small("Retry", () -> model.retry(task));
        Button cancel = Buttons.icon(Feather.X, "Cancel " + transfer.name(), () -> model.cancel(List.of(task)));
        HBox line = Layouts.row(name, bar, state, retry, cancel);
        line.setSpacing(12);
        Consumer<UploadProgress> show = now -> {
            bar.setProgress(transfer.size() == 0 ? 0 : (double) now.sent() / transfer.size());
            state.setText(now.describe(transfer));
            state.getTooltip().setText(state.getText());
            tone(now.phase()).applyTo(state);
            Layouts.show(bar, now.phase() != UploadPhase.FAILED);
            Layouts.show(retry, now.phase() == UploadPhase.FAILED);
            cancel.setVisible(now.phase() != UploadPhase.ARRIVED);
        };
        // Scrolling discards lines, so each one listens only while it is in the scene.
        task.progress.when(Layouts.inScene(line)).subscribe(show);
        return line;
    }

    private static Tone tone(UploadPhase phase) {
        return switch (phase) {
            case QUEUED, SENDING, ARRIVED -> Tone.NEUTRAL;
            case WAITING -> Tone.WARNING;
            case FAILED -> Tone.DANGER;
        };
    }
}
