package dev.sluice.desktop.feature.files.undo;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.CountsGrid;
import dev.sluice.desktop.ui.control.Inputs;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.UndoApi.TargetUndo;
import dev.sluice.domain.api.UndoApi.Undo;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** Shows what undoing a run would do, and asks. Enter does not agree. */
public final class UndoSheet {
    private final UndoViewModel model;
    private final Label summary = Labels.paragraph("");
    private final CountsGrid counts = new CountsGrid();
    private final ComboBox<TargetUndo> target = Inputs.choice(List.<TargetUndo>of(), TargetUndo::target);
    private final UndoRowsTable table = new UndoRowsTable("Some of the rows");
    private final VBox rows = new VBox(6, Layouts.row(Labels.of("Some of the rows", "section-title"), target), table);

    private UndoSheet(Workspace workspace, Receipt receipt, Runnable onStarted) {
        model = new UndoViewModel(workspace, receipt.runId());
        Button undo = Buttons.danger("Undo the run", () -> model.start(onStarted));
        undo.disableProperty().bind(model.observe(() -> !model.canStart()));
        target.setAccessibleText("Target");
        target.valueProperty()
                .subscribe(chosen -> table.show(chosen == null ? List.of() : UndoRows.variedFirst(chosen.rows())));
        table.setPrefHeight(270);
        VBox.setVgrow(table, Priority.ALWAYS);
        VBox.setVgrow(rows, Priority.ALWAYS);
        var states = new StatePane(new VBox(12, summary, counts, rows));
        states.setMinHeight(170);
        states.watch(model.preview, "what an undo would do");
        VBox.setVgrow(states, Priority.ALWAYS);
        model.preview.onValue(this::show);

        var sheet = new Sheet(
                "Undo " + receipt.name() + "?",
                new VBox(12, new Callout().bind(model.submission.message), states),
                undo);
        sheet.setPrefWidth(920);
        sheet.setNote(Labels.of("The file is kept, so you can load it again.", "muted"));
        sheet.whenClosed(model.preview::release);
        model.submission.onAccepted(sheet::close);
        workspace.dialogs().open(sheet);
    }

    public static void open(Workspace workspace, Receipt receipt, Runnable onStarted) {
        new UndoSheet(workspace, receipt, onStarted);
    }

    private void show(Undo undo) {
        summary.setText(UndoLabels.preview(undo));
        UndoLabels.show(undo, counts, one -> one.target() + " (" + one.place() + ")");
        target.getItems().setAll(model.withRows());
        target.getSelectionModel().selectFirst();
        Layouts.show(target, target.getItems().size() > 1);
        Layouts.show(rows, !target.getItems().isEmpty());
    }
}
