package dev.sluice.desktop.feature.files.undo;

import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.domain.api.UndoApi.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.Region;

/** Shows {@link UndoRows}. A restored value is in its cell, after the one that it takes the place of. */
final class UndoRowsTable extends TableView<Row> {
    private static final int MEASURED_ROWS = 50;
    private static final double CHARACTER_WIDTH = 7.5;

    UndoRowsTable(String name) {
        setAccessibleText(name);
        setPlaceholder(new Region());
    }

    void show(List<Row> rows) {
        List<TableColumn<Row, Row>> columns = new ArrayList<>();
        columns.add(Columns.node("Row is", 170, row -> UndoLabels.badge(row.action())));
        if (rows.stream().anyMatch(row -> row.detail() != null)) {
            columns.add(Columns.text("Why", 220, row -> Objects.toString(row.detail(), "")));
        }
        for (String field : UndoRows.of(rows).fields()) {
            columns.add(Columns.node(field, width(field, rows), row -> draw(UndoRows.cell(row, field))));
        }
        if (!titles(columns).equals(titles(getColumns()))) {
            getColumns().setAll(columns);
        }
        getItems().setAll(rows);
    }

    private static List<String> titles(List<? extends TableColumn<Row, ?>> columns) {
        return columns.stream().map(TableColumn::getText).toList();
    }

    private static double width(String field, List<Row> rows) {
        int longest = rows.stream()
                .limit(MEASURED_ROWS)
                .map(row -> UndoRows.cell(row, field))
                .mapToInt(cell -> cell.now().length()
                        + (cell.restored() == null ? 0 : cell.restored().length() + 10))
                .reduce(field.length(), Math::max);
        return Math.clamp(30 + longest * CHARACTER_WIDTH, 70, 380);
    }

    private static Node draw(UndoRows.Cell cell) {
        if (cell.restored() == null) {
            return label(cell.now());
        }
        return Layouts.row(
                label(cell.now().isEmpty() ? "empty" : cell.now(), "old-value"),
                Labels.whole("→", "muted"),
                label(cell.restored().isEmpty() ? "empty" : cell.restored(), "new-value"));
    }

    private static Label label(String text, String... styles) {
        Label label = Labels.of(text, styles);
        return text.isEmpty() ? label : Labels.withTooltip(label, text);
    }
}
