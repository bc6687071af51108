package dev.sluice.desktop.feature.failures.maintenance;

import dev.sluice.desktop.feature.failures.common.CountTile;
import dev.sluice.desktop.feature.failures.common.ProgressRow;
import dev.sluice.desktop.feature.failures.maintenance.ReindexViewModel.ReindexReport;
import dev.sluice.desktop.feature.failures.query.PagedTask;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.FailureApi.UnreadableObject;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The dialog that rebuilds the index of failures. */
public final class ReindexSheet {
    private static final int ROWS_IN_VIEW = 6;
    private static final double ROW_HEIGHT = 30;

    private ReindexSheet() {}

    public static Sheet of(ReindexViewModel model) {
        var read = new CountTile(Tone.NEUTRAL, "objects read");
        var added = new CountTile(Tone.SUCCESS, "logs added");
        var removed = new CountTile(Tone.WARNING, "logs no longer there");
        var unreadable = new CountTile(Tone.DANGER, "unreadable");
        var counts = new HBox(28, read, added, removed, unreadable);
        TableView<UnreadableObject> table = unreadableObjects();
        Label explanation = Labels.paragraph(
                "Reads every log in the failure bucket, those that Data Nadhi wrote too, and brings the index into line"
                        + " with it. Statuses and notes are kept, and no log is changed.");
        ProgressRow progress = new ProgressRow().bind(model.task.observe(model::progress));
        Callout message = new Callout().bind(model.task.observe(model::message));
        Button start = Buttons.primary("Rebuild the index", model::start);
        var sheet = new Sheet("Rebuild the index", new VBox(14, explanation, counts, progress, message, table), start);
        sheet.setPrefWidth(680);
        sheet.whenClosed(model::close);
        model.task.onChange(() -> {
            ReindexReport report = model.task.partialResult().orElse(ReindexReport.NONE);
            read.show(report.read());
            added.show(report.added());
            removed.show(report.removed());
            unreadable.show(report.unreadable());
            Lists.update(table, report.listed(), UnreadableObject::objectKey);
            boolean started = model.task.state() != PagedTask.State.IDLE;
            Layouts.show(counts, started);
            Layouts.show(table, !report.listed().isEmpty());
            Layouts.show(start, !started);
            start.setDisable(started);
            sheet.setCancelText(!started || model.isRunning() ? "Cancel" : "Close");
        });
        return sheet;
    }

    private static TableView<UnreadableObject> unreadableObjects() {
        TableView<UnreadableObject> table = Columns.table(
                "Unreadable objects",
                List.of(
                        Columns.text("Object", 280, UnreadableObject::objectKey),
                        Columns.text("Why it could not be read", 340, UnreadableObject::reason)));
        table.getColumns().getFirst().getStyleClass().addAll("source", "value");
        table.getStyleClass().add("dense-rows");
        var rows = Bindings.min(Bindings.size(table.getItems()), ROWS_IN_VIEW);
        table.prefHeightProperty().bind(rows.add(1).multiply(ROW_HEIGHT));
        return table;
    }
}
