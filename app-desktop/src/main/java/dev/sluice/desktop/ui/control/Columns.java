package dev.sluice.desktop.ui.control;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.Node;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** Columns for tables of records. The runtime orders paged rows, so headers do not sort. */
public final class Columns {
    private static final int MOST_FIELDS = 30;
    private static final Set<String> OWN_FIELDS = Set.of("_id", "_arrived", "_meta");

    private Columns() {}

    /** The fields of a target's records that get a column. Sluice's own do not. */
    public static List<String> fieldsOf(List<JsonNode> records) {
        return records.stream()
                .flatMap(JsonNode::propertyStream)
                .map(Map.Entry::getKey)
                .filter(name -> !OWN_FIELDS.contains(name))
                .distinct()
                .limit(MOST_FIELDS)
                .toList();
    }

    /** Text that may be cut short; its tooltip has it whole. */
    public static <T> TableColumn<T, T> text(String title, double width, Function<T, String> text) {
        return column(title, width, (cell, row) -> {
            String shown = text.apply(row);
            cell.setText(shown.replace('\n', ' '));
            tip(cell, shown);
        });
    }

    /** A right-aligned column of fixed width. */
    public static <T> TableColumn<T, T> number(String title, double width, Function<T, String> text) {
        return fixed(Layouts.styled(column(title, width, (cell, row) -> cell.setText(text.apply(row))), "numeric"));
    }

    public static <T> TableColumn<T, T> time(String title, Function<T, Instant> time) {
        TableColumn<T, T> column = column(title, 108, (cell, row) -> {
            cell.setText(Formats.time(time.apply(row)));
            tip(cell, Formats.fullTime(time.apply(row)));
        });
        column.getStyleClass().add("muted");
        return fixed(column);
    }

    public static <T> TableColumn<T, T> node(String title, double width, Function<T, ? extends @Nullable Node> node) {
        return column(title, width, (cell, row) -> cell.setGraphic(node.apply(row)));
    }

    /** Keeps the column at its width while the others share what is left. */
    public static <T> TableColumn<T, T> fixed(TableColumn<T, T> column) {
        column.setMinWidth(column.getPrefWidth());
        column.setMaxWidth(column.getPrefWidth());
        return column;
    }

    /** A new table with these columns. A screen reader calls it by the name. */
    public static <T> TableView<T> table(String name, List<TableColumn<T, T>> columns) {
        var table = new TableView<T>();
        table.setAccessibleText(name);
        fill(table, columns);
        return table;
    }

    /** Enter or a double click opens the selected row. */
    public static <T> void onOpen(TableView<T> table, Consumer<T> open) {
        Runnable openSelected = () ->
                Optional.ofNullable(table.getSelectionModel().getSelectedItem()).ifPresent(open);
        table.setOnMouseClicked(click -> {
            if (click.getClickCount() == 2) {
                openSelected.run();
            }
        });
        Keys.onPressed(table, KeyCode.ENTER, openSelected);
    }

    /** Gives the table these columns, fitted to its width. */
    public static <T> void fill(TableView<T> table, List<TableColumn<T, T>> columns) {
        table.getColumns().setAll(columns);
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        table.setPlaceholder(new Region());
    }

    private static <T> TableColumn<T, T> column(String title, double width, BiConsumer<TableCell<T, T>, T> painter) {
        var column = new TableColumn<T, T>(title);
        column.setPrefWidth(width);
        column.setSortable(false);
        column.setReorderable(false);
        column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(cell.getValue()));
        column.setCellFactory(_ -> new TableCell<>() {
            @Override
            protected void updateItem(T row, boolean empty) {
                super.updateItem(row, empty);
                setText(null);
                setGraphic(null);
                if (empty || row == null) {
                    setTooltip(null);
                } else {
                    painter.accept(this, row);
                }
            }
        });
        return column;
    }

    private static void tip(TableCell<?, ?> cell, String text) {
        if (text.isEmpty()) {
            cell.setTooltip(null);
        } else if (cell.getTooltip() == null) {
            cell.setTooltip(new Tooltip(text));
        } else {
            cell.getTooltip().setText(text);
        }
    }
}
