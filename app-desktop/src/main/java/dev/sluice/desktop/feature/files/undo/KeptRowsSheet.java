package dev.sluice.desktop.feature.files.undo;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Inputs;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.domain.api.UndoApi.TargetUndo;
import dev.sluice.domain.api.UndoApi.Undo;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Lists every row that an undo has kept, with the reason. */
final class KeptRowsSheet {
    private KeptRowsSheet() {}

    static void open(Workspace workspace, Undo undo) {
        var model = new KeptRowsViewModel(workspace, undo);
        ComboBox<TargetUndo> target = Inputs.choice(model.targets, TargetUndo::target);
        target.setAccessibleText("Target");
        target.valueProperty().addListener((_, _, chosen) -> model.choose(chosen));
        Layouts.show(target, model.targets.size() > 1);
        Button more = Buttons.small("Show more rows", model::showMore);
        more.visibleProperty().bind(model.observe(model::hasMore));

        var table = new UndoRowsTable("Kept rows");
        model.rows.onValue(table::show);
        var states = new StatePane(table);
        states.setPrefHeight(380);
        states.watch(
                model.rows,
                "the kept rows",
                rows -> rows.isEmpty()
                        ? new Placeholder(
                                Feather.EYE_OFF,
                                "These rows cannot be listed",
                                "Either you may not see this target, and an admin can, or the list has expired.")
                        : null);
        var content = new VBox(
                10,
                Labels.paragraph("The undo left these rows as they were. Change or remove them in the target itself."),
                Layouts.row(target, Labels.of(model.observe(model::summary), "muted"), Layouts.spacer(), more),
                states);
        var sheet = new Sheet("Kept rows", content);
        sheet.setPrefWidth(920);
        sheet.whenClosed(model.rows::release);
        workspace.dialogs().open(sheet);
    }
}
