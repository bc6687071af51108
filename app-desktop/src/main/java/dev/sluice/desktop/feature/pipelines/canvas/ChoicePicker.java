package dev.sluice.desktop.feature.pipelines.canvas;

import dev.sluice.desktop.feature.pipelines.graph.GraphCard;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.ListCells;
import dev.sluice.desktop.ui.control.Sheet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A list to pick one thing from, which narrows as a person types. */
final class ChoicePicker {

    record Choice(GraphCard.Kind kind, String label, String hint, Runnable action) {}

    private final ListView<Choice> list = new ListView<>();
    private final Sheet sheet;

    ChoicePicker(String title, List<Choice> choices) {
        var search = new TextField();
        search.setPromptText("Type to search");
        search.setAccessibleText("Search the choices");
        search.textProperty().subscribe(text -> narrow(choices, text.strip().toLowerCase(Locale.ROOT)));
        list.setAccessibleText("Choices");
        list.getStyleClass().add("picker");
        list.setFixedCellSize(34);
        list.setPrefHeight(Math.clamp(choices.size(), 3, 11) * 34 + 4);
        list.setPlaceholder(Labels.of(choices.isEmpty() ? "There is nothing to choose." : "Nothing matches.", "muted"));
        list.setCellFactory(_ -> {
            ListCell<Choice> cell = ListCells.of(ChoicePicker::line);
            cell.setOnMouseClicked(_ -> pick(cell.isEmpty() ? null : cell.getItem()));
            return cell;
        });
        sheet = new Sheet(title, new VBox(10, search, list));
        sheet.setPrefWidth(520);
        Fxml.style(sheet, ChoicePicker.class, "canvas.css");
        sheet.addEventFilter(KeyEvent.KEY_PRESSED, this::press);
    }

    Sheet sheet() {
        return sheet;
    }

    private void narrow(List<Choice> choices, String words) {
        list.getItems()
                .setAll(choices.stream()
                        .filter(choice -> (choice.label() + " " + choice.hint())
                                .toLowerCase(Locale.ROOT)
                                .contains(words))
                        .sorted(Comparator.comparing(choice ->
                                !choice.label().toLowerCase(Locale.ROOT).startsWith(words)))
                        .toList());
        list.getSelectionModel().selectFirst();
    }

    private void press(KeyEvent key) {
        if (key.getCode() == KeyCode.ENTER && !(key.getTarget() instanceof Button)) {
            key.consume();
            pick(list.getSelectionModel().getSelectedItem());
        } else if (key.getCode() == KeyCode.DOWN || key.getCode() == KeyCode.UP) {
            key.consume();
            int row = Math.max(0, list.getSelectionModel().getSelectedIndex() + (key.getCode() == KeyCode.UP ? -1 : 1));
            list.getSelectionModel().select(Math.min(row, list.getItems().size() - 1));
            list.scrollTo(Math.max(0, row - 5));
        }
    }

    private void pick(@Nullable Choice choice) {
        if (choice != null) {
            sheet.close();
            choice.action().run();
        }
    }

    private static Node line(Choice choice) {
        Node symbol = Layouts.symbol(choice.kind().icon());
        Label label = Labels.whole(choice.label());
        HBox line = Layouts.row(symbol, label, Layouts.spacer(), Labels.of(choice.hint(), "small-print"));
        line.getStyleClass().add("kind-" + choice.kind().name().toLowerCase(Locale.ROOT));
        return line;
    }
}
