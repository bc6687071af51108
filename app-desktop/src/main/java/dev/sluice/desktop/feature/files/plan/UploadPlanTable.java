package dev.sluice.desktop.feature.files.plan;

import dev.sluice.desktop.ui.control.Badge;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Lists;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** The plan's files: what each is called here, what it will be called there, and what to know about it. */
final class UploadPlanTable {
    private static final int ROW_HEIGHT = 30;
    private static final int ROWS_IN_VIEW = 6;

    private final TableView<PlanRow> table = new TableView<>();
    private final UploadPlanViewModel model;
    private boolean updating;

    UploadPlanTable(UploadPlanViewModel model) {
        this.model = model;
        Columns.fill(
                table,
                List.of(
                        Columns.fixed(Columns.node("", 38, this::checkBox)),
                        Columns.node("File", 300, line -> name(line.name(), line.included())),
                        Columns.node("Uploaded as", 400, UploadPlanTable::destination),
                        Columns.number(
                                "Size",
                                84,
                                line -> line.transfer() == null
                                        ? ""
                                        : Formats.bytes(line.transfer().size())),
                        Columns.fixed(Columns.node("", 164, UploadPlanTable::badge))));
        table.setAccessibleText("Files in this upload");
        table.getStyleClass().addAll("card", "plan");
        table.setFixedCellSize(ROW_HEIGHT);
        table.setPlaceholder(Labels.of("There are no files in what you chose.", "muted"));
        table.getSelectionModel().selectedItemProperty().addListener((_, _, line) -> {
            if (!updating) {
                model.preview(line);
            }
        });
        table.setOnKeyPressed(key -> {
            PlanRow line = table.getSelectionModel().getSelectedItem();
            if (key.getCode() == KeyCode.SPACE && line != null && line.transfer() != null) {
                model.include(List.of(line.key()), !line.included());
            }
        });
        model.plan().addListener((_, _, plan) -> show(plan == null ? List.of() : plan.lines()));
    }

    Node view() {
        return table;
    }

    private void show(List<PlanRow> lines) {
        updating = true;
        Lists.update(table, lines, PlanRow::key);
        if (table.getSelectionModel().isEmpty()) {
            table.getSelectionModel().selectFirst();
        }
        updating = false;
        model.preview(table.getSelectionModel().getSelectedItem());
        table.setPrefHeight((Math.clamp(lines.size(), 1, ROWS_IN_VIEW) + 1) * ROW_HEIGHT + 2);
        table.setMinHeight(Region.USE_PREF_SIZE);
    }

    private @Nullable Node checkBox(PlanRow line) {
        if (line.transfer() == null || line.transfer().localFile().isEmpty()) {
            return null;
        }
        var tick = new CheckBox();
        tick.setAccessibleText("Include " + line.name());
        tick.setFocusTraversable(false);
        tick.setSelected(line.included());
        tick.setOnAction(_ -> model.include(List.of(line.key()), tick.isSelected()));
        return tick;
    }

    private static Node destination(PlanRow line) {
        if (line.transfer() == null) {
            return name(line.remark(), false);
        }
        Label path = name(line.transfer().path(), line.included());
        path.setTooltip(new Tooltip(line.transfer().key()));
        return path;
    }

    private static Label name(String text, boolean included) {
        Label label = included ? Labels.of(text) : Labels.of(text, "muted");
        label.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        label.setTooltip(new Tooltip(text));
        return label;
    }

    private static @Nullable Node badge(PlanRow line) {
        if (line.label().isEmpty()) {
            return null;
        }
        var badge = new Badge(line.tone(), line.label());
        badge.setMinWidth(0);
        badge.setTooltip(new Tooltip(line.remark().isEmpty() ? line.label() : line.remark()));
        return badge;
    }
}
