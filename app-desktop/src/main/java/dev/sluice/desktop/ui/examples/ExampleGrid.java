package dev.sluice.desktop.ui.examples;

import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.examples.GridCell.Position;
import dev.sluice.desktop.ui.examples.GridCell.State;
import dev.sluice.domain.model.record.FieldKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * Shows an {@link ExamplesViewModel} as a spreadsheet would: typing replaces the selected cell, and Enter, F2 or a double
 * click edits it. Rows to check move up, but never past the selected row or the one under the pointer.
 */
public final class ExampleGrid extends VBox {
    private static final int MEASURED_ROWS = 50;

    private final ExamplesViewModel model;
    private final TableView<String> table = new TableView<>();
    private final TextField editor = new TextField();
    private final ObjectProperty<@Nullable Position> editing = new SimpleObjectProperty<>();
    private final Label status = Labels.of("", "toned");
    private final Label note = Labels.of("", "cell-note");
    private final Button next = Buttons.small("Next to check", this::selectNext);
    private final Button confirm;
    private final Button keepToRow;
    private final Button takeBack;
    private List<FieldKey> fields = List.of();
    private int hovered = -1;

    /** {@code rowTitle} heads the rows' labels, as "Line" does. */
    public ExampleGrid(ExamplesViewModel model, String rowTitle) {
        this.model = model;
        Fxml.style(this, ExampleGrid.class, "examples.css");
        getStyleClass().addAll("example-grid", "card");
        setMinSize(0, 0);
        confirm = cellButton("This is right", model::confirm);
        keepToRow = cellButton("Only this row", model::keepToItsRow);
        takeBack = cellButton("Take back", model::takeBack);
        setUpTable(rowTitle);
        setUpEditor();
        setVgrow(table, Priority.ALWAYS);
        getChildren()
                .addAll(bar("grid-head", status, next), table, bar("grid-foot", note, confirm, keepToRow, takeBack));
        model.onChange(this::show);
    }

    /** Gives the keyboard to the first cell. */
    public void startTyping() {
        select(new Position(table.getItems().getFirst(), model.columns().getFirst()));
        table.requestFocus();
    }

    private void setUpTable(String rowTitle) {
        table.setAccessibleText("Rows");
        table.setPlaceholder(new Region());
        table.setMinHeight(0);
        table.getSelectionModel().setCellSelectionEnabled(true);
        table.getSelectionModel().getSelectedCells().subscribe(this::showSelected);
        TableColumn<String, String> labels = Layouts.styled(column(rowTitle, 56), "muted", "row-label");
        labels.setCellValueFactory(
                row -> new ReadOnlyObjectWrapper<>(model.has(row.getValue()) ? model.label(row.getValue()) : ""));
        table.getColumns().add(labels);
        table.setRowFactory(_ -> {
            var row = new TableRow<String>();
            row.hoverProperty().subscribe(over -> hovered = over && !row.isEmpty() ? row.getIndex() : -1);
            return row;
        });
        table.addEventHandler(KeyEvent.KEY_TYPED, key -> {
            String typed = key.getCharacter();
            boolean shortcut = key.isShortcutDown() && !key.isAltDown();
            if (editing.get() == null && !shortcut && !typed.isEmpty() && !Character.isISOControl(typed.charAt(0))) {
                selected().ifPresent(cell -> edit(cell, typed));
            }
        });
        table.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (editing.get() == null) {
                selected().ifPresent(cell -> pressed(key, cell));
            }
        });
    }

    private void pressed(KeyEvent key, Position cell) {
        switch (key.getCode()) {
            case ENTER, F2 -> edit(cell);
            case DELETE, BACK_SPACE -> {
                if (model.isCorrected(cell)) {
                    model.takeBack(cell);
                } else {
                    edit(cell, "");
                }
            }
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void setUpEditor() {
        editor.setAccessibleText("The right value");
        editor.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (List.of(KeyCode.ENTER, KeyCode.TAB, KeyCode.ESCAPE).contains(key.getCode())) {
                key.consume();
                finishEditing(key.getCode() != KeyCode.ESCAPE);
                table.requestFocus();
                if (key.getCode() == KeyCode.TAB) {
                    table.getSelectionModel().selectRightCell();
                }
            }
        });
        editor.focusedProperty().addListener((_, _, focused) -> {
            if (!focused) {
                finishEditing(true);
            }
        });
    }

    private void edit(Position cell) {
        edit(cell, model.cell(cell).value());
    }

    private void edit(Position cell, String text) {
        if (model.isEditable(cell)) {
            editing.set(cell);
            editor.setText(text);
            editor.applyCss();
            editor.requestFocus();
            editor.end();
        }
    }

    private void finishEditing(boolean keep) {
        Position cell = editing.get();
        if (cell != null) {
            editing.set(null);
            if (keep
                    && model.has(cell.rowId())
                    && !editor.getText().equals(model.cell(cell).value())) {
                model.correct(cell, editor.getText());
            }
            show();
        }
    }

    private void show() {
        Message message = model.status();
        message.tone().applyTo(status);
        status.setGraphic(new FontIcon(
                message.tone() == Tone.NEUTRAL ? Feather.EDIT_3 : message.tone().icon()));
        status.setText(message.text());
        next.setVisible(!toCheck().isEmpty());
        if (editing.get() == null) {
            arrangeRows();
            arrangeColumns();
        }
        showSelected();
    }

    private void arrangeRows() {
        List<String> shown = table.getItems();
        int fixed = Math.min(
                shown.size(), 1 + Math.max(hovered, table.getSelectionModel().getSelectedIndex()));
        List<String> order = Stream.concat(shown.stream().limit(fixed).filter(model::has), model.order().stream())
                .distinct()
                .toList();
        if (!order.equals(shown)) {
            Optional<Position> selected = selected();
            if (shown.isEmpty()) {
                int longest = order.stream()
                        .mapToInt(id -> model.label(id).length())
                        .max()
                        .orElse(0);
                table.getColumns().getFirst().setPrefWidth(Math.clamp(24 + 7.5 * longest, 56, 160));
            }
            table.getItems().setAll(order);
            selected.ifPresent(this::select);
        }
    }

    private void arrangeColumns() {
        if (!fields.equals(model.columns())) {
            Optional<Position> selected = selected();
            table.getColumns().remove(1, table.getColumns().size());
            fields = model.columns();
            fields.forEach(this::addColumn);
            selected.filter(cell -> fields.contains(cell.field())).ifPresent(this::select);
        }
        // Columns never narrow, and one that a person has resized is left alone until its values grow.
        for (int i = 0; i < fields.size(); i++) {
            TableColumn<String, ?> column = table.getColumns().get(i + 1);
            double needed = widthOf(fields.get(i));
            if (needed > Math.max(column.getPrefWidth(), column.getWidth())) {
                column.setPrefWidth(needed);
            }
        }
    }

    private double widthOf(FieldKey field) {
        int longest = table.getItems().stream()
                .filter(model::has)
                .limit(MEASURED_ROWS)
                .map(id -> model.cell(new Position(id, field)))
                .mapToInt(cell -> cell.state() == State.PLAIN
                        ? cell.value().length()
                        : Math.max(
                                Math.max(cell.value().length(), ExampleCell.EMPTY.length()) + 3,
                                cell.before() == null ? 0 : cell.before().length()))
                .max()
                .orElse(0);
        return Math.clamp(22 + 7.7 * Math.max(longest, field.toString().length()), longest == 0 ? 120 : 56, 170);
    }

    private void addColumn(FieldKey field) {
        TableColumn<String, String> column = column(field.toString(), widthOf(field));
        column.setCellValueFactory(row -> new ReadOnlyObjectWrapper<>(row.getValue()));
        column.setCellFactory(_ -> new ExampleCell(model, field, editing, editor, this::edit));
        table.getColumns().add(column);
    }

    private void showSelected() {
        Position cell = selected().orElse(null);
        GridCell shown = cell == null ? null : model.cell(cell);
        note.setText(shown == null ? "Select a marked cell to see why it is marked." : shown.note());
        Layouts.show(confirm, shown != null && (shown.state() == State.UNSURE || shown.state() == State.PROPOSED));
        Layouts.show(keepToRow, cell != null && model.canKeepToItsRow(cell));
        Layouts.show(takeBack, cell != null && model.isCorrected(cell));
    }

    private List<Position> toCheck() {
        List<Position> cells = new ArrayList<>(model.unsure());
        cells.addAll(model.wrong());
        return cells;
    }

    private void selectNext() {
        List<Position> cells = toCheck();
        if (!cells.isEmpty()) {
            Position cell = cells.get((selected().map(cells::indexOf).orElse(-1) + 1) % cells.size());
            select(cell);
            table.scrollTo(Math.max(0, table.getSelectionModel().getSelectedIndex() - 2));
            table.scrollToColumnIndex(fields.indexOf(cell.field()));
            table.requestFocus();
        }
    }

    private void select(Position cell) {
        table.getSelectionModel()
                .clearAndSelect(
                        table.getItems().indexOf(cell.rowId()),
                        table.getColumns().get(1 + fields.indexOf(cell.field())));
    }

    private Optional<Position> selected() {
        return table.getSelectionModel().getSelectedCells().stream()
                .filter(at -> at.getRow() >= 0 && at.getRow() < table.getItems().size() && at.getColumn() > 0)
                .map(at -> new Position(table.getItems().get(at.getRow()), fields.get(at.getColumn() - 1)))
                .filter(cell -> model.has(cell.rowId()))
                .findFirst();
    }

    private Button cellButton(String text, Consumer<Position> action) {
        return Buttons.small(text, () -> {
            table.requestFocus();
            selected().ifPresent(action);
        });
    }

    private static TableColumn<String, String> column(String title, double width) {
        var column = new TableColumn<String, String>(title);
        column.setPrefWidth(width);
        column.setSortable(false);
        column.setReorderable(false);
        return column;
    }

    private static HBox bar(String style, Label text, Button... buttons) {
        text.setWrapText(true);
        text.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(text, Priority.ALWAYS);
        HBox bar = Layouts.styled(Layouts.row(text), style);
        bar.getChildren().addAll(buttons);
        return bar;
    }
}
