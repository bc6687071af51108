package dev.sluice.desktop.ui.control;

import java.util.List;
import javafx.geometry.HPos;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;

/** A small table of counts, with a named row for each thing that is counted. */
public final class CountsGrid extends GridPane {
    private List<String> headings = List.of();

    public CountsGrid() {
        getStyleClass().addAll("card", "counts-grid");
    }

    /** Empties the table. The first heading is that of the names. */
    public void reset(List<String> next) {
        headings = next;
        getChildren().clear();
        getColumnConstraints().clear();
        for (int column = 0; column < next.size(); column++) {
            var width = new ColumnConstraints();
            width.setHgrow(column == 0 ? Priority.ALWAYS : Priority.NEVER);
            width.setMinWidth(column == 0 ? 0 : USE_PREF_SIZE);
            width.setHalignment(column == 0 ? HPos.LEFT : HPos.RIGHT);
            getColumnConstraints().add(width);
            add(Labels.of(next.get(column), "small-print"), column, 0);
        }
    }

    public void addCounts(String name, long... counts) {
        int row = getRowCount();
        add(Labels.withTooltip(Labels.name(name), name), 0, row);
        for (int i = 0; i < counts.length; i++) {
            Label count = Labels.of(Formats.count(counts[i]), counts[i] == 0 ? "muted" : "strong");
            count.setAccessibleText(name + ", " + headings.get(i + 1) + ": " + count.getText());
            add(count, i + 1, row);
        }
    }

    /** A remark across all columns, under the last row. */
    public void addRemark(String text) {
        Label remark = Labels.paragraph(text, "small-print");
        // Its preferred width would otherwise be shared out among the columns.
        remark.setPrefWidth(1);
        remark.setMaxWidth(Double.MAX_VALUE);
        add(remark, 0, getRowCount(), headings.size(), 1);
    }
}
