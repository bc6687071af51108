package dev.sluice.desktop.ui.control;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;

/** A list to pick one thing from, under headings. It narrows as a person types. */
public final class ChoicePicker {

    private static final int ROW_HEIGHT = 34;
    private static final int MOST_ROWS = 12;

    /**
     * One thing to pick.
     *
     * @param heading choices with the same heading are listed together; empty for none
     * @param keywords further words by which a search finds it
     */
    public record Choice(
            String heading, Ikon icon, Tone tone, String label, String hint, String keywords, Runnable action) {

        private boolean matches(String words) {
            String text = String.join(" ", heading, label, hint, keywords).toLowerCase(Locale.ROOT);
            return Stream.of(words.split("\\s+")).allMatch(text::contains);
        }

        /** Lower is better. */
        private int rank(String words) {
            String name = label.toLowerCase(Locale.ROOT);
            return name.startsWith(words) ? 0 : name.contains(words) ? 1 : 2;
        }
    }

    /** A choice, or with null, a heading. */
    private record Row(String heading, @Nullable Choice choice) {}

    private final ListView<Row> list = new ListView<>();
    private final Sheet sheet;

    public ChoicePicker(String title, List<Choice> choices) {
        var search = new TextField();
        search.setPromptText("Type to search");
        search.setAccessibleText("Search the choices");
        search.textProperty().subscribe(text -> narrow(choices, text.strip().toLowerCase(Locale.ROOT)));
        list.setAccessibleText("Choices");
        list.getStyleClass().add("picker");
        list.setFixedCellSize(ROW_HEIGHT);
        list.setPrefHeight(Math.clamp(list.getItems().size(), 3, MOST_ROWS) * ROW_HEIGHT + 4);
        list.setPlaceholder(Labels.of(choices.isEmpty() ? "There is nothing to choose." : "Nothing matches.", "muted"));
        list.setCellFactory(_ -> {
            ListCell<Row> cell = ListCells.of(ChoicePicker::line);
            cell.itemProperty().subscribe(row -> cell.setMouseTransparent(row != null && row.choice() == null));
            cell.setOnMouseClicked(_ -> pick(cell.isEmpty() ? null : cell.getItem()));
            return cell;
        });
        sheet = new Sheet(title, new VBox(10, search, list));
        sheet.setPrefWidth(640);
        sheet.addEventFilter(KeyEvent.KEY_PRESSED, this::press);
    }

    public Sheet sheet() {
        return sheet;
    }

    /** The group with the best match comes first. */
    private void narrow(List<Choice> choices, String words) {
        List<Row> rows = new ArrayList<>();
        choices.stream()
                .filter(choice -> choice.matches(words))
                .sorted(Comparator.comparingInt(choice -> choice.rank(words)))
                .collect(Collectors.groupingBy(Choice::heading, LinkedHashMap::new, Collectors.toList()))
                .forEach((heading, group) -> {
                    if (!heading.isEmpty()) {
                        rows.add(new Row(heading, null));
                    }
                    group.forEach(choice -> rows.add(new Row(heading, choice)));
                });
        list.getItems().setAll(rows);
        select(-1, 1);
    }

    private void press(KeyEvent key) {
        if (key.getCode() == KeyCode.ENTER && !(key.getTarget() instanceof Button)) {
            key.consume();
            pick(list.getSelectionModel().getSelectedItem());
        } else if (key.getCode() == KeyCode.DOWN || key.getCode() == KeyCode.UP) {
            key.consume();
            select(list.getSelectionModel().getSelectedIndex(), key.getCode() == KeyCode.UP ? -1 : 1);
        }
    }

    /** Selects the next choice in this direction, if there is one. */
    private void select(int from, int direction) {
        for (int row = from + direction; row >= 0 && row < list.getItems().size(); row += direction) {
            if (list.getItems().get(row).choice() != null) {
                list.getSelectionModel().select(row);
                list.scrollTo(Math.max(0, row - MOST_ROWS / 2));
                return;
            }
        }
    }

    private void pick(@Nullable Row row) {
        Choice choice = row == null ? null : row.choice();
        if (choice != null) {
            sheet.close();
            choice.action().run();
        }
    }

    private static Node line(Row row) {
        Choice choice = row.choice();
        if (choice == null) {
            return Labels.of(row.heading(), "section-title");
        }
        Node symbol = Layouts.symbol(choice.icon());
        choice.tone().applyTo(symbol);
        return Layouts.row(
                symbol, Labels.whole(choice.label()), Layouts.spacer(), Labels.of(choice.hint(), "small-print"));
    }
}
