package dev.sluice.desktop.ui.control;

import java.util.List;
import javafx.geometry.HPos;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** A small table of counts, with a named row for each thing that is counted. */
public final class CountsGrid extends VBox {
    private final GridPane grid = new GridPane(18, 5);
    private List<String> headings = List.of();

    public CountsGrid() {
        getStyleClass().addAll("card", "counts-grid");
        setMinHeight(USE_PREF_SIZE);
    }

    /** Empties the table. The first heading is that of the names. */
    public void reset(List<String> next) {
        headings = next;
        getChildren().setAll(grid);
        grid.getChildren().clear();
        grid.getColumnConstraints().clear();
        for (int column = 0; column < next.size(); column++) {
            var width = new ColumnConstraints();
            width.setHgrow(column == 0 ? Priority.ALWAYS : Priority.NEVER);
            width.setMinWidth(column == 0 ? 0 : USE_PREF_SIZE);
            width.setHalignment(column == 0 ? HPos.LEFT : HPos.RIGHT);
            grid.getColumnConstraints().add(width);
            grid.add(Labels.of(next.get(column), "small-print"), column, 0);
        }
    }

    public void addCounts(String name, long... counts) {
        int row = grid.getRowCount();
        grid.add(Labels.withTooltip(Labels.name(name), name), 0, row);
        for (int i = 0; i < counts.length; i++) {
            Label count = Labels.of(Formats.count(counts[i]), counts[i] == 0 ? "muted" : "strong");
            count.setAccessibleText(name + ", " + headings.get(i + 1) + ": " + count.getText());
            grid.add(count, i + 1, row);
        }
    }

    /** A remark under the table. */
    public void addRemark(String text) {
        getChildren().add(Labels.paragraph(text, "small-print"));
    }
}
